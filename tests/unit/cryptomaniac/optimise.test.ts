import { expect, test } from "vitest";
import { COMBINATIONS } from "../../../web/engine/cryptomaniac/design";
import { maniacRound } from "../../../web/engine/cryptomaniac/kernels";
import { optimise } from "../../../web/engine/cryptomaniac/optimise";
import { Random } from "../../../web/engine/random";

function randomRound(random) {
  const operations = [];
  const edges = [];
  for (let id = 0, count = 4 + random.below(4); id < count; id++) {
    const size = random.pick(["tiny", "tiny", "tiny", "short", "short", "long", "memory"]);
    for (const from of new Set([random.below(id + 2), random.below(id + 4)])) {
      if (from < id) edges.push({ from, to: id, kind: "flow", latency: operations[from].latency });
    }
    const earlier = random.below(id + 1);
    if (size === "memory" && earlier < id)
      edges.push({ from: earlier, to: id, kind: "memory", latency: random.below(2) });
    operations.push({ id, size, latency: size === "long" ? 3 : 1, isKept: random.below(8) === 0 });
  }
  return { operations, edges };
}

/** The rules as the manual gives them, for operations placed so far. It shares nothing with the search. */
function isLegal({ operations, edges }, { width, combinations }, cycles) {
  const early = edges.filter(
    ({ from, to, latency }) => to < cycles.length && cycles[to] < cycles[from] + latency,
  );
  const pairs = new Map(early.map(({ from, to }) => [`${from} ${to}`, [from, to]]));
  const fused = [...pairs.values()].flat();
  const mayFuse = ({ from, to, kind }) =>
    kind === "flow" &&
    cycles[from] === cycles[to] &&
    !operations[from].isKept &&
    combinations.includes(`${operations[from].size}-${operations[to].size}`) &&
    edges.every((other) => other.from !== from || other.kind !== "flow" || other.to === to);
  if (!early.every(mayFuse) || new Set(fused).size < fused.length) return false;
  return cycles.every((cycle) => {
    const together = operations.filter(({ id }) => cycles[id] === cycle);
    const shared = [...pairs.values()].filter(([first]) => cycles[first] === cycle).length;
    return (
      together.length - shared <= width &&
      together.filter(({ size }) => size === "long").length <= 2
    );
  });
}

function fitsIn(length, round, design, cycles = []) {
  const operation = round.operations[cycles.length];
  if (!operation) return true;
  return Array.from({ length: Math.max(0, length - operation.latency + 1) }, (_, cycle) => [
    ...cycles,
    cycle,
  ]).some((next) => isLegal(round, design, next) && fitsIn(length, round, design, next));
}

test("on small graphs the search gives a legal schedule, and brute force finds none shorter", () => {
  const random = new Random(8);
  for (let trial = 0; trial < 400; trial++) {
    const round = randomRound(random);
    const design = {
      width: 1 + random.below(3),
      combinations: COMBINATIONS.filter(() => random.below(3) > 0),
    };
    const { length, words, isProven, bounds } = optimise(round, design);
    const cycles = round.operations.map(({ id }) =>
      words.findIndex((word) => word.flat().includes(id)),
    );
    expect({
      trial,
      isProven,
      legal: isLegal(round, design, cycles),
      shorter: fitsIn(length - 1, round, design),
    }).toEqual({ trial, isProven: true, legal: true, shorter: false });
    expect(Math.max(...round.operations.map(({ id, latency }) => cycles[id] + latency))).toBe(
      length,
    );
    expect(Math.max(bounds.path, bounds.slots)).toBeLessThanOrEqual(length);
  }
});

test("with no budget it still gives a schedule, and claims no proof", () => {
  const design = { width: 4, combinations: COMBINATIONS };
  const [hasty, patient] = [0, 100_000].map((budget) =>
    optimise(maniacRound("3des"), design, budget),
  );
  expect([hasty.isProven, patient.isProven]).toEqual([false, true]);
  expect(hasty.words.flat(2)).toHaveLength(21);
  expect(patient.length).toBeLessThanOrEqual(hasty.length);
});
