// `npm run build:circuits [-- des aes serpent]`: finds small circuits for the S-boxes that the C
// exports, and writes them to wasm/fast/circuits/. Seeds and move counts fix the result.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { at } from "../web/engine/checked";
import { createBulkCore } from "../web/engine/crypto/core";
import { range } from "../web/engine/lists";
import { Random } from "../web/engine/random";
import { type Circuit, circuitForTable, evaluate } from "./circuits/circuit";
import { inversionCircuit } from "./circuits/inversion";
import { printCircuit, printHeader, printTable } from "./circuits/print";
import { type Schedule, shrink } from "./circuits/shrink";
import { PREBUILT_FOLDER, WASM_FOLDER } from "./wasm-sources.mjs";

// The traced module, because the bulk one is built from what this script writes.
const core = await createBulkCore(readFileSync(join(PREBUILT_FOLDER, "traced.wasm")));
const tableOf = (cipher: string, name: string) => core.table(cipher, name).entries;

interface Effort {
  /** Each start is shrunk briefly, and the smallest goes on for longer. */
  readonly starts: number;
  readonly brief: Schedule;
  readonly long: Schedule;
}

const EFFORTS = {
  des: {
    starts: 3,
    brief: { moves: 40_000, warmth: [60, 20] },
    long: { moves: 200_000, warmth: [50, 10] },
  },
  aes: {
    starts: 4,
    brief: { moves: 25_000, warmth: [50, 0] },
    long: { moves: 150_000, warmth: [40, 0] },
  },
  serpent: {
    starts: 3,
    brief: { moves: 20_000, warmth: [250, 100] },
    long: { moves: 40_000, warmth: [200, 100] },
  },
} satisfies Record<string, Effort>;

function find(
  name: string,
  table: readonly number[],
  { starts, brief, long }: Effort,
  startAt: (seed: number) => Circuit,
): string {
  const tries = range(starts, 1).map((seed) => shrink(startAt(seed), brief, new Random(seed)));
  const smallest = tries.reduce((a, b) => (b.gates.length < a.gates.length ? b : a));
  const circuit = shrink(smallest, long, new Random(0));
  if (table.some((entry, input) => evaluate(circuit, input) !== entry))
    throw new Error(`The circuit for ${name} differs from its table.`);
  console.log(`${name}: ${circuit.gates.length} gates`);
  return printCircuit(name, circuit);
}

function des(): string[] {
  const [ip, e, p] = [tableOf("des", "IP"), tableOf("des", "E"), tableOf("des", "P")];
  /** Where bit `index` of the right half is before IP. The left half's is always one later. */
  const place = (index: number) => at(ip, 32 + index) - 1;
  const reads = range(8).map((box) => range(6).map((bit) => place(at(e, 6 * box + 5 - bit) - 1)));
  const writes = range(8).map((box) => range(4).map((bit) => place(p.indexOf(4 * box + 4 - bit))));
  const circuits = range(8, 1).map((box) => {
    const rows = tableOf("des", `S${box}`);
    const table = range(64).map((x) => at(rows, (x & 32) | ((x & 1) << 4) | ((x >> 1) & 15)));
    return find(`s${box}`, table, EFFORTS.des, () => circuitForTable(table, 4));
  });
  return [
    printTable("BOX_READS", "IP and E: where in a half each S-box finds its inputs.", reads),
    printTable("BOX_WRITES", "P and FP: where in a half its outputs go.", writes),
    ...circuits,
  ];
}

/** Both circuits leave out the affine map's constant, which is S(0). */
function aes(): string[] {
  const [forward, backward] = [tableOf("aes", "S"), tableOf("aes", "INV_S")];
  const constant = at(forward, 0);
  const times = (a: number, b: number) => core.c.aes_work_product(a, b);
  const inverses = range(256).map((a) => range(256).find((b) => times(a, b) === 1) ?? 0);
  const undone = range(256).map((x) => at(backward, x ^ constant));
  return [
    { name: "s_box", table: forward.map((entry) => entry ^ constant), operand: (x: number) => x },
    { name: "inverse_s_box", table: undone, operand: (x: number) => at(inverses, at(undone, x)) },
  ].map(({ name, table, operand }) =>
    find(name, table, EFFORTS.aes, (seed) => inversionCircuit({ times, operand, table }, seed)),
  );
}

function serpent(): string[] {
  return range(8).flatMap((box) =>
    [`S${box}`, `INV_S${box}`].map((source) => {
      const table = tableOf("serpent", source);
      const name = source.toLowerCase().replace("inv", "inverse");
      return find(name, table, EFFORTS.serpent, () => circuitForTable(table, 4));
    }),
  );
}

const GENERATORS: Record<string, () => string[]> = { des, aes, serpent };
const folder = join(WASM_FOLDER, "fast", "circuits");
const asked = process.argv.slice(2);
mkdirSync(folder, { recursive: true });
for (const cipher of asked.length > 0 ? asked : Object.keys(GENERATORS)) {
  const generate = GENERATORS[cipher];
  if (!generate) throw new Error(`${cipher} has no circuits. Choose des, aes or serpent.`);
  writeFileSync(join(folder, `${cipher}.h`), printHeader(generate()));
}
