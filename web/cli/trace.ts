import { type Command, Option } from "commander";
import type { Form } from "../engine/crypto/catalogue";
import { traceToJson, traceToText } from "../engine/crypto/export";
import { CIPHER_NAMES, hexArgument } from "./arguments";
import { loadTracedCore } from "./cores";

interface TraceOptions {
  cipher: string;
  key: Uint8Array;
  form: Form;
  decrypt?: boolean;
  json?: boolean;
}

async function runTrace(block: Uint8Array, options: TraceOptions): Promise<void> {
  const core = await loadTracedCore();
  const { cipher, key, form } = options;
  const direction = options.decrypt ? "decrypt" : "encrypt";
  const trace = core.traceBlock({ cipher, key, block, form, direction });
  process.stdout.write(options.json ? traceToJson(trace) : traceToText(trace));
}

export function addTraceCommand(program: Command): void {
  program
    .command("trace")
    .description("print every intermediate value of one block")
    .argument("<hex>", "the block", hexArgument("The block"))
    .requiredOption("--cipher <name>", CIPHER_NAMES)
    .requiredOption("--key <hex>", "the key", hexArgument("--key"))
    .option("--decrypt", "decrypt instead")
    .addOption(
      new Option("--form <name>", "as the standard has it, or with merged tables")
        .choices(["textbook", "software"])
        .default("textbook"),
    )
    .option("--json", "print JSON, with each value's operation and operands")
    .action(runTrace);
}
