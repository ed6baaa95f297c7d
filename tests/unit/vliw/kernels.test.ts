import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import shipped from "../../../content/kernels/shipped.json";
import { exampleInput, findKernel, KERNELS, loadKernel } from "../../../web/engine/kernels";
import { compile, run, SCHEDULE_MODES, UNITS, whatIf } from "../../../web/engine/vliw";
import { bulk } from "../crypto/cores";

const shorts = ({ bytes }: { bytes: Uint8Array }) => [...new Int16Array(bytes.buffer)];

test("the shipped sources are the .sa files; if not, run npm run build:schedules", () => {
  const files = readdirSync("content/kernels").filter((file) => file.endsWith(".sa"));
  expect(Object.fromEntries(KERNELS.map(({ id, source }) => [`${id}.sa`, source]))).toEqual(
    Object.fromEntries(
      files.map((file) => [file, readFileSync(`content/kernels/${file}`, "utf8")]),
    ),
  );
});

describe.each(KERNELS)("$id", ({ id, maxChannels }) => {
  test("runs without a search in every mode, and each mode is faster than the last", async () => {
    for (const machine of ["c62x", "c64x"] as const) {
      for (let channels = 1; channels <= maxChannels; channels++) {
        const input = await exampleInput(id, channels, bulk);
        const cycles = SCHEDULE_MODES.map((mode) => {
          const kernel = loadKernel(id, { machine, channels, mode });
          const result = run(kernel, input);
          expect([kernel.moves, result.mismatch]).toEqual([0, undefined]);
          return result.cycles;
        });
        expect(cycles).toEqual(cycles.toSorted((a, b) => b - a));
      }
    }
  });
});

test.each(KERNELS.filter(({ publishedIi }) => publishedIi))(
  "a fresh search reaches TI's published ii for $id",
  ({ source, publishedIi }) => {
    expect(compile(source).loops[0]!.schedule.ii).toBe(publishedIi);
  },
);

test("the dot product fills all eight units, and gives the sum of the products", async () => {
  const kernel = loadKernel("dot-product");
  const input = await exampleInput("dot-product");
  const [a, b] = input.memory.map(shorts);
  expect(kernel.loops[0]!.schedule.placements.map(({ unit }) => unit).sort()).toEqual(
    UNITS.toSorted(),
  );
  expect(run(kernel, input).returned[0]! | 0).toBe(
    a!.reduce((sum, term, i) => sum + term * b![i]!, 0),
  );
});

test("the FIR filter gives the convolution", async () => {
  const [x, h, y] = run(loadKernel("fir"), await exampleInput("fir")).memory.map(shorts);
  const output = (j: number) => h!.reduce((sum, tap, i) => sum + tap * x![i + j]!, 0) >> 15;
  expect(y).toEqual(y!.map((_, j) => (output(j) << 16) >> 16));
});

test("a value that lives too long gets a move, which is marked", () => {
  const { operations } = loadKernel("live-too-long").loops[0]!;
  expect(
    operations
      .filter(({ added }) => added)
      .map(({ text }) => text)
      .sort(),
  ).toEqual(["MV p, p'", "MV q, q'"]);
});

test("a slower load moves the bound of the filter that reloads y, and not of the other", () => {
  const machine = whatIf("c62x", { latencies: { load: 8 } });
  const boundOf = (id: string) =>
    compile(findKernel(id)!.source, { machine }).loops[0]!.bounds.dependency;
  expect([boundOf("iir-reload"), boundOf("iir")]).toEqual([13, 4]);
});

test("source, seed and budget determine the code", () => {
  const code = (seed: number) =>
    compile(findKernel("des")!.source, { seed, budget: 50_000 }).listing.text;
  expect(code(7)).toBe(code(7));
  expect(code(7)).not.toBe(code(8));
});

test("a compilation survives being sent from a worker", async () => {
  const kernel = loadKernel("starter");
  expect(run(structuredClone(kernel), await exampleInput("starter")).mismatch).toBeUndefined();
});

test("a saved schedule is refused for an edited source, in another format, or if it is wrong", () => {
  const { source, schedules } = shipped.kernels.iir;
  const saved = schedules["c62x 1 overlapped"] as Parameters<typeof compile>[1]["saved"];
  const loops = saved.loops.map((loop) => ({
    ...loop,
    registers: loop.registers.replace(/\d+/g, "1"),
  }));
  expect(() => compile(source.replace("15, last", "14, last"), { saved })).toThrow(
    /another source/,
  );
  expect(() => compile(source, { saved: { ...saved, version: 0 } })).toThrow(/format 0/);
  expect(() => compile(source, { saved: { ...saved, loops } })).toThrow(/breaks the rule/);
});
