// `npx tsx scripts/papers/find-circuits.ts`: finds a circuit of AND, OR, XOR and NOT for each of
// Serpent's S-boxes, as the C core has them, and writes them for the kernel's writer.
//
// A signal is its truth table: 16 bits, one for each input. Outputs are added one at a time, each
// by a small formula over the signals so far. Many randomised tries are made, and the best is kept.
import { readFileSync, writeFileSync } from "node:fs";

import { at } from "../../web/engine/checked";
import { createBulkCore } from "../../web/engine/crypto/core";
import { range } from "../../web/engine/lists";
import { Random } from "../../web/engine/random";

const TRIES = 250;
/** Formulas of two gates are listed, or of three over fewer signals than this. An output joins two. */
const FEW_SIGNALS = 9;
/** What a level of depth is worth in gates: four units do logic, but cannot hurry a chain. */
const DEPTH_COST = 1.5;
const ALL = 0xffff;

interface Formula {
  readonly table: number;
  /** Gates that are not in the circuit yet. */
  readonly size: number;
  readonly depth: number;
  readonly gate?: "AND" | "OR" | "XOR" | "NOT";
  readonly inputs: readonly Formula[];
}

const gateOn = (gate: Formula["gate"], table: number, ...inputs: Formula[]): Formula => ({
  gate,
  table,
  inputs,
  size: inputs.reduce((gates, { size }) => gates + size, 1),
  depth: 1 + Math.max(...inputs.map(({ depth }) => depth)),
});

const GATES = ["XOR", "AND", "OR", "NOT"] as const;
const UNKNOWN = 255;
// By truth table: the smallest formula found. Flat arrays, since the list is made thousands of times.
const sizes = new Uint8Array(ALL + 1);
const gateKinds = new Uint8Array(ALL + 1);
const lefts = new Uint16Array(ALL + 1);
const rights = new Uint16Array(ALL + 1);

/** Fills the arrays, and returns the tables that are within `most` gates of the signals. */
function listFormulas(signals: readonly Formula[], most: number): number[] {
  const bySize = [signals.map(({ table }) => table)];
  sizes.fill(UNKNOWN);
  for (const { table } of signals) sizes[table] = 0;
  for (let size = 1; size <= most; size++) {
    const found: number[] = [];
    const offer = (kind: number, table: number, a: number, b: number): void => {
      if (sizes[table] !== UNKNOWN) return;
      sizes[table] = size;
      gateKinds[table] = kind;
      lefts[table] = a;
      rights[table] = b;
      found.push(table);
    };
    for (const a of at(bySize, size - 1)) offer(3, a ^ ALL, a, a);
    for (let left = (size - 1) >> 1; left >= 0; left--) {
      for (const a of at(bySize, left)) {
        for (const b of at(bySize, size - 1 - left)) {
          offer(0, a ^ b, a, b);
          offer(1, a & b, a, b);
          offer(2, a | b, a, b);
        }
      }
    }
    bySize.push(found);
  }
  return ([] as number[]).concat(...bySize);
}

function nextOutput(signals: readonly Formula[], wanted: readonly number[], random: Random) {
  const formulaFor = (table: number): Formula => {
    const signal = signals.find((each) => each.table === table);
    if (signal) return signal;
    const gate = at(GATES, at(gateKinds, table));
    const inputs = gate === "NOT" ? [lefts] : [lefts, rights];
    return gateOn(gate, table, ...inputs.map((side) => formulaFor(at(side, table))));
  };
  const listed = listFormulas(signals, signals.length < FEW_SIGNALS ? 3 : 2);
  let best: Formula | undefined;
  let least = Infinity;
  const consider = (formula: Formula): void => {
    const cost = formula.size + 0.4 * formula.depth + 1.6 * random.fraction();
    if (cost < least) [best, least] = [formula, cost];
  };
  for (const table of wanted) {
    if (sizes[table] !== UNKNOWN) consider(formulaFor(table));
    for (const a of listed) {
      const small = sizes[a] ?? UNKNOWN;
      const large = sizes[table ^ a] ?? UNKNOWN;
      if (large === UNKNOWN || small > large || small + large + 2 > least) continue;
      consider(gateOn("XOR", table, formulaFor(a), formulaFor(table ^ a)));
    }
  }
  return best;
}

function tryCircuit(inputs: readonly number[], outputs: readonly number[], random: Random) {
  const signals: Formula[] = inputs.map((table) => ({ table, size: 0, depth: 0, inputs: [] }));
  const has = (table: number): boolean => signals.some((signal) => signal.table === table);
  const build = (formula: Formula): void => {
    if (has(formula.table)) return;
    formula.inputs.forEach(build);
    signals.push({ ...formula, size: 0 });
  };
  // A few gates at random lead the greedy choice somewhere new. Unused ones are dropped below.
  for (let extra = random.below(6); extra > 0; extra--) {
    const [a, b] = [random.pick(signals), random.pick(signals)];
    if (a !== b && a.depth + b.depth < 2) build(gateOn("XOR", a.table ^ b.table, a, b));
  }
  for (let wanted; (wanted = outputs.filter((table) => !has(table))).length > 0;) {
    const formula = nextOutput(signals, wanted, random);
    if (!formula) return undefined;
    build(formula);
  }
  const used = new Set(outputs);
  for (const signal of signals.toReversed())
    if (used.has(signal.table)) signal.inputs.forEach(({ table }) => used.add(table));
  const gates = signals.filter(({ gate, table }) => gate && used.has(table));
  const depth = Math.max(...gates.map((gate) => gate.depth));
  return { gates: gates.toSorted((a, b) => a.depth - b.depth), depth };
}

/** Instructions that read x0 to x3 and write y0 to y3. */
function circuitFor(name: string, box: readonly number[]): string[] {
  const tablesOf = (values: readonly number[]): number[] =>
    range(4).map((bit) => values.reduce((table, y, x) => table | (((y >> bit) & 1) << x), 0));
  const [inputs, outputs] = [tablesOf(range(16)), tablesOf(box)];
  const random = new Random(1);
  const costOf = ({ gates, depth }: { gates: Formula[]; depth: number }): number =>
    gates.length + DEPTH_COST * depth;
  const tries = range(TRIES).flatMap(() => tryCircuit(inputs, outputs, random) ?? []);
  const { gates, depth } = tries.reduce((a, b) => (costOf(b) < costOf(a) ? b : a));
  console.log(`${name}: ${gates.length} gates, ${depth} deep`);
  const inner = gates.map(({ table }) => table).filter((table) => !outputs.includes(table));
  const nameOf = ({ table }: Formula): string => {
    if (inputs.includes(table)) return `x${inputs.indexOf(table)}`;
    return outputs.includes(table) ? `y${outputs.indexOf(table)}` : `g${inner.indexOf(table)}`;
  };
  return gates.map((each) => `${each.gate} ${[...each.inputs, each].map(nameOf).join(", ")}`);
}

const root = new URL("../../", import.meta.url);
const core = await createBulkCore(readFileSync(new URL("wasm/prebuilt/bulk.wasm", root)));
const names = ["S", "INV_S"].flatMap((prefix) => range(8).map((box) => prefix + box));
const circuits = names.map((name) => [
  name,
  circuitFor(name, [...core.table("serpent", name).entries]),
]);
writeFileSync(
  new URL("content/kernels/writers/serpent-circuits.json", root),
  `${JSON.stringify(Object.fromEntries(circuits), undefined, 2)}\n`,
);
