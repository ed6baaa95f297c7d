import type { Command } from "commander";
import {
  crypt,
  type ModeResult,
  type Padding,
  PADDINGS,
  parsePadding,
} from "../engine/crypto/crypt";
import { toHex } from "../engine/formats/bytes";
import { hexArgument, wholeNumberArgument } from "./arguments";
import { loadBulkCore } from "./cores";
import { EXIT_REJECTED } from "./exit-codes";

interface CryptOptions {
  cipher: string;
  mode: string;
  key: Uint8Array;
  iv?: Uint8Array;
  ad?: Uint8Array;
  padding?: Padding;
  tagBytes?: number;
  decrypt?: boolean;
}

function explainFailure({ status, output }: ModeResult, blockSize: number): string {
  if (status === "bad-tag") {
    return (
      "The tag does not match, so no plaintext is released. Either the message was changed, " +
      "or the key, nonce or associated data is not the sender's."
    );
  }
  if (output.length === 0) return "The padding is missing: the ciphertext is empty.";
  return (
    `The padding is wrong: the last block decrypts to ${toHex(output.subarray(-blockSize))}. ` +
    "Check the key, the IV and the padding, or use --padding none to see every byte."
  );
}

async function runCrypt(data: Uint8Array, options: CryptOptions): Promise<void> {
  const core = await loadBulkCore();
  const { decrypt, tagBytes, ...settings } = options;
  const direction = decrypt ? "decrypt" : "encrypt";
  const result = crypt(core, { ...settings, data, direction, tagSize: tagBytes });
  if (result.status === "ok") {
    console.log(toHex(result.output));
  } else {
    console.error(explainFailure(result, core.cipher(options.cipher).blockSize));
    process.exitCode = EXIT_REJECTED;
  }
}

export function addCryptCommand(program: Command): void {
  program
    .command("crypt")
    .description("encrypt or decrypt a message, and print the result in hex")
    .argument("<hex>", "the message; a tag follows its ciphertext", hexArgument("The message"))
    .requiredOption("--cipher <name>", "des, 3des or aes")
    .requiredOption("--mode <name>", "ecb, cbc, cfb, cfb8, cfb1, ofb, ctr, cbc-mac, ocb1 or ocb3")
    .requiredOption("--key <hex>", "the key", hexArgument("--key"))
    .option("--iv <hex>", "the IV or nonce", hexArgument("--iv"))
    .option("--ad <hex>", "associated data, for ocb3", hexArgument("--ad"))
    .option("--padding <name>", `${PADDINGS.join(", ")} (default: none)`, parsePadding)
    .option(
      "--tag-bytes <n>",
      "the size of the tag (default: one block)",
      wholeNumberArgument("--tag-bytes", 1, 16),
    )
    .option("--decrypt", "decrypt instead")
    .action(runCrypt);
}
