import { describe, expect, test } from "vitest";
import { exampleInput, findKernel, loadKernel } from "../../../web/engine/kernels";
import { type HandPlacement, HandScheduler, run, type Unit, UNITS } from "../../../web/engine/vliw";
import { Random } from "../../../web/engine/random";
import { bulk } from "../crypto/cores";
import { PUZZLES } from "../../../web/labs/by-hand/puzzles";

const handFor = (id: string, ii: number) => new HandScheduler(findKernel(id)!.source, { ii });
const put = (operation: number, cycle: number, unit: Unit): HandPlacement => ({
  operation,
  cycle,
  unit,
});

describe("an illegal slot is explained:", () => {
  // The starter is LDW, ADD, SUB, B. The dot product is LDW, LDW, MPY, MPYH, ADD, ADD, SUB, B.
  test.each<[string, string, number, HandPlacement[], HandPlacement, RegExp]>([
    ["unit", "starter", 1, [], put(0, 0, "L1"), /\.L1 cannot run this LDW, which needs \.D/],
    [
      "unit",
      "starter",
      2,
      [put(2, 1, "L1")],
      put(1, 5, "L1"),
      /taken by ".*SUB n, 1, n".*share row 1/,
    ],
    [
      "dependence",
      "starter",
      1,
      [put(0, 0, "D1")],
      put(1, 4, "L1"),
      /before cycle 5: .* reads x from .* 5 cycles/,
    ],
    [
      "dependence",
      "dot-product",
      2,
      [put(0, 0, "D1")],
      put(4, 6, "L1"),
      /before cycle 7: a chain through a_two and low/,
    ],
    [
      "live-too-long",
      "starter",
      1,
      [put(0, 0, "D1")],
      put(1, 6, "L1"),
      /after cycle 5: .* next iteration overwrites x/,
    ],
    ["branch", "starter", 4, [], put(3, 1, "S1"), /belongs in row 2/],
    [
      "cross-path",
      "dot-product",
      1,
      [put(2, 5, "M1"), put(3, 5, "M2"), put(0, 0, "D1"), put(1, 0, "D2")],
      put(4, 7, "L2"),
      /cross path would be needed twice/,
    ],
    ["side", "des", 16, [put(7, 9, "S1")], put(9, 10, "S2"), /"EXTU w, 2, 26, i1" placed/],
    ["range", "starter", 1, [], put(0, -1, "D1"), /cycles 0 to/],
  ])("%s in %s at ii = %d", (rule, id, ii, placed, candidate, explanation) => {
    expect(handFor(id, ii).objectTo(placed, candidate)).toMatchObject({
      rule,
      explanation: expect.stringMatching(explanation),
    });
  });
});

test("the legal slots are exactly those without an objection, and random legal tables run", async () => {
  const random = new Random(1);
  const hand = handFor("weighted-sum", 3);
  const input = await exampleInput("weighted-sum");
  let finished = 0;
  for (let game = 0; game < 10; game++) {
    const placed: HandPlacement[] = [];
    for (const { id } of hand.board.operations) {
      const all = Array.from({ length: hand.board.cycles }, (_, cycle) =>
        UNITS.map((unit) => ({ cycle, unit })),
      ).flat();
      const slots = hand.legalSlots(placed, id);
      expect(slots).toEqual(
        all.filter((slot) => !hand.objectTo(placed, { ...slot, operation: id })),
      );
      if (slots.length > 0) placed.push({ ...random.pick(slots.slice(0, 6)), operation: id });
    }
    if (placed.length < hand.board.operations.length) continue;
    finished++;
    expect(run(hand.build(placed), input).mismatch).toBeUndefined();
  }
  expect(finished).toBeGreaterThan(3);
});

test.each(PUZZLES)(
  "following the hints solves $kernel, with each operation where it was put",
  async ({ kernel }) => {
    const hand = handFor(kernel, loadKernel(kernel).loops[0]!.schedule.ii);
    const placed: HandPlacement[] = [];
    while (placed.length < hand.board.operations.length) {
      const { place, explanation } = hand.hint(placed);
      expect(place, explanation).toBeDefined();
      placed.push(place!);
    }
    const compilation = hand.build(placed);
    for (const placement of placed)
      expect(compilation.loops[0]!.schedule.placements[placement.operation]).toMatchObject(
        placement,
      );
    expect(compilation.loops[0]!.optimal).toBe(true);
    expect(run(compilation, await exampleInput(kernel, 1, bulk)).mismatch).toBeUndefined();
  },
);

test("the search's own schedule of DES is a legal table", () => {
  const { placements } = loadKernel("des").loops[0]!.schedule;
  expect(handFor("des", 16).build(placements).loops[0]!.schedule.ii).toBe(16);
});

test("a hint says what to take back when the table cannot be finished", () => {
  // With the counter and a sum on both .S units, the branch has none.
  const placed = [put(4, 7, "S1"), put(6, 0, "S2")];
  expect(handFor("dot-product", 1).hint(placed)).toMatchObject({ remove: 6 });
});

test("an ii below the bound can be tried, and is said to be impossible", () => {
  expect(handFor("des", 15).board.impossible).toMatch(/queue for one \.S unit/);
  const hand = handFor("iir", 3);
  expect(hand.hint([]).explanation).toMatch(/No schedule has ii = 3\. Limited by a dependence/);
  expect(hand.legalSlots([put(4, 0, "M1")], 7)).toEqual([]);
});

test("an unfinished table is not built", () => {
  expect(() => handFor("starter", 1).build([put(0, 0, "D1")])).toThrow(/leaves "ADD sum, x, sum"/);
});
