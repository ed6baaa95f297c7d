import { describe, expect, test } from "vitest";
import { BUILT_DESIGNS, THESIS_CIPHERS } from "../../../content/published/cryptomaniac";
import { recordOf } from "../../../web/engine/crypto/trace";
import {
  COMBINATIONS,
  designOf,
  megabytesPerSecond,
} from "../../../web/engine/cryptomaniac/design";
import { EXTENSIONS, plainFor, withExtensions } from "../../../web/engine/cryptomaniac/extensions";
import { CRYPTOMANIAC, GENERAL_PURPOSE } from "../../../web/engine/cryptomaniac/isa";
import { jobsFor } from "../../../web/engine/cryptomaniac/jobs";
import {
  kernelOf,
  maniacRound,
  PLAIN_DESIGN,
  standings,
} from "../../../web/engine/cryptomaniac/kernels";
import { optimise } from "../../../web/engine/cryptomaniac/optimise";
import { fusingStages } from "../../../web/engine/cryptomaniac/fusing";
import { criticalPath, roundOf, withoutAliasing } from "../../../web/engine/cryptomaniac/round";
import { agrees, inputOf, runInOrder, simulate } from "../../../web/engine/cryptomaniac/simulate";
import { permuteByXbox } from "../../../web/engine/cryptomaniac/xbox";
import { fromHex } from "../../../web/engine/formats/bytes";
import { Random } from "../../../web/engine/random";
import { interpret, wordsOf } from "../../../web/engine/vliw";
import { shortText } from "../../../web/figures/pipeline/naming";
import { traced } from "../crypto/cores";

function randomJobs(cipher, seed) {
  const random = new Random(seed);
  const bytes = (size) => Uint8Array.from({ length: size }, () => random.below(256));
  return jobsFor(
    traced,
    cipher,
    bytes(16),
    bytes(cipher === "rc4" ? 200 : traced.cipher(cipher).blockSize),
  );
}

describe.each(THESIS_CIPHERS)("$label", ({ cipher }) => {
  const kernel = kernelOf(cipher);
  const jobs = [1, 2, 3].flatMap((seed) => randomJobs(cipher, seed));
  const expectAgreement = (machine, changed, design) => {
    const round = roundOf(changed, machine);
    const schedule = optimise(round, design, 200);
    expect(
      jobs.filter((job) => !agrees(job, simulate(machine, changed, round, schedule, job))),
    ).toEqual([]);
  };

  test("no two operations of the round share a name in its graph", () => {
    const names = maniacRound(cipher).operations.map(shortText);
    expect(names).toEqual([...new Set(names)]);
  });

  test("the interpreter ends where the C core does", () => {
    for (const job of jobs) {
      const { memory } = interpret(
        { machine: CRYPTOMANIAC, module: kernel.module, name: kernel.module.procedures[0].name },
        inputOf(job),
      );
      expect([...wordsOf(memory[2])].map((word) => (word & (job.mask ?? -1)) >>> 0)).toEqual(
        job.expected.at(-1),
      );
    }
  });

  test("every round equals the C core's, on every kind of design", () => {
    const others = [
      { width: 8, combinations: COMBINATIONS },
      ...COMBINATIONS.map((one) => ({ width: 3, combinations: [one] })),
    ];
    for (const design of [...BUILT_DESIGNS.map(designOf), ...others])
      expectAgreement(CRYPTOMANIAC, kernel, design);
  });

  test("and with any one extension, with all, or with none", () => {
    for (const on of [[], EXTENSIONS, ...EXTENSIONS.map((one) => [one])])
      expectAgreement(GENERAL_PURPOSE, withExtensions(kernel, on), PLAIN_DESIGN);
  });
});

test("every 4WC round is proven shortest, and no longer than the thesis's", () => {
  for (const [index, { schedules }] of standings().entries()) {
    expect(schedules[0].isProven).toBe(true);
    expect(schedules[0].length).toBeLessThanOrEqual(THESIS_CIPHERS[index].cycles["4WC"]);
  }
});

test("only RC4 has alias edges, and they lengthen its round", () => {
  const aliased = THESIS_CIPHERS.filter(({ cipher }) =>
    maniacRound(cipher).edges.some(({ kind }) => kind === "memory"),
  );
  expect(aliased.map(({ cipher }) => cipher)).toEqual(["rc4"]);
  const [round, design] = [maniacRound("rc4"), designOf(BUILT_DESIGNS[0])];
  expect(optimise(withoutAliasing(round), design).length).toBeLessThan(
    optimise(round, design).length,
  );
});

test.each(THESIS_CIPHERS)(
  "fusing $label's pairs one by one never lengthens its critical path",
  ({ cipher }) => {
    const round = maniacRound(cipher);
    const { pairs, length } = optimise(round, designOf(BUILT_DESIGNS[0]));
    const paths = fusingStages(round, pairs).map((stage) => criticalPath(stage.round).length);
    expect(paths).toHaveLength(pairs.length + 1);
    expect(paths).toEqual(paths.toSorted((a, b) => b - a));
    expect(paths.at(-1)).toBeLessThanOrEqual(length);
  },
);

test("the simulator refuses a value that is not ready", () => {
  const round = maniacRound("rc6");
  const schedule = optimise(round, PLAIN_DESIGN);
  const hasty = { ...schedule, words: [schedule.words.flat()] };
  expect(() =>
    simulate(CRYPTOMANIAC, kernelOf("rc6"), round, hasty, randomJobs("rc6", 1)[0]),
  ).toThrow(/before it is ready/);
});

test.each([
  [0, 0, 1],
  [0, 1, 0],
  [0, 2, 65535],
  [65535, 65535, 4],
  [2, 32768, 0],
  [0x12340003, 5, 15],
])("MULMOD and its plain form take %i × %i to %i", (x1, z1, product) => {
  const mulmod = kernelOf("idea").body.find(({ mnemonic }) => mnemonic === "MULMOD");
  for (const instructions of [[mulmod], plainFor(mulmod)]) {
    expect(
      runInOrder(GENERAL_PURPOSE, instructions, new Map(Object.entries({ x1, z1 })), undefined).at(
        -1,
      ),
    ).toBe(product);
  }
});

test("eight XBOXes make DES's IP", () => {
  const { cipher } = traced.traceBlock({
    cipher: "des",
    key: new Uint8Array(8),
    block: fromHex("0123456789abcdef"),
  });
  const steps = permuteByXbox(recordOf(cipher, "input").value, traced.table("des", "IP").entries);
  expect(steps.at(-1).total).toBe(0xcc00ccfff0aaf0aan);
});

test("the thesis's own cycles give its 64 MB/s for Rijndael", () => {
  const rijndael = THESIS_CIPHERS.find(({ cipher }) => cipher === "aes");
  expect(megabytesPerSecond(rijndael, BUILT_DESIGNS[0], rijndael.cycles["4WC"])).toBeCloseTo(64, 0);
});
