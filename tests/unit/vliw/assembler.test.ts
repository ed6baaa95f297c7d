import { describe, test } from "vitest";
import { KERNELS, loadKernel } from "../../../web/engine/kernels";
import { compile } from "../../../web/engine/vliw";
import { assembler, expectAssembles } from "./gnu-as";
import { randomProgram } from "./random-programs";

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
