// GNU as is the outside judge of whether each emitted line can be encoded.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { KERNELS, loadKernel } from "../../../web/engine/kernels";
import { compile, type Compilation } from "../../../web/engine/vliw";
import { referencePath } from "../support/reference";
import { randomProgram } from "./random-programs";

const assembler = referencePath("tools/tic6x-as");
const folder = mkdtempSync(join(tmpdir(), "cipherscope-as-"));
afterAll(() => rmSync(folder, { recursive: true }));

function expectAssembles({ listing, machine }: Compilation) {
  const [input, output] = [join(folder, "in.s"), join(folder, "out.o")];
  writeFileSync(input, listing.text);
  execFileSync(assembler!, [`-march=${machine.id}`, "--fatal-warnings", "-o", output, input]);
  const dump = execFileSync(assembler!, ["--objdump", "-h", "-t", output], { encoding: "utf8" });
  // An unknown name would pass as an external symbol.
  expect(dump).not.toContain("*UND*");
  // The section is padded to a whole fetch packet.
  expect(parseInt(/\.text\s+(\w+)/.exec(dump)![1]!, 16)).toBe(
    32 * Math.ceil(listing.codeBytes / 32),
  );
}

describe.runIf(assembler).each(["c62x", "c64x"] as const)("GNU as for the %s", (machine) => {
  test.each(KERNELS)("accepts $id, at the size that we state", ({ id, maxChannels }) => {
    for (let channels = 1; channels <= maxChannels; channels++)
      expectAssembles(loadKernel(id, { machine, channels }));
  });

  test("accepts the code for random procedures", () => {
    for (let seed = 1; seed <= 40; seed++) {
      expectAssembles(compile(randomProgram(seed, machine).source, { machine, budget: 0 }));
    }
  });
});
