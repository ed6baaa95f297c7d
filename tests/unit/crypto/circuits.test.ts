// The generator of wasm/fast/circuits/. What it wrote there is tested through the tuned cores.
import { expect, test } from "vitest";
import { circuitForTable, evaluate } from "../../../scripts/circuits/circuit";
import { inversionCircuit } from "../../../scripts/circuits/inversion";
import { shrink } from "../../../scripts/circuits/shrink";
import { Random } from "../../../web/engine/random";
import { traced } from "./cores";

const aes = traced.table("aes", "S").entries.map((entry) => entry ^ 0x63);
const des = traced.table("des", "S1").entries;
const serpent = traced.table("serpent", "S0").entries;
const times = (a, b) => traced.c.aes_work_product(a, b);

test.each([
  ["AES", aes, inversionCircuit({ times, operand: (x) => x, table: aes }, 1)],
  ["DES", des, circuitForTable(des, 4)],
  ["Serpent", serpent, circuitForTable(serpent, 4)],
])("a circuit for %s shrinks, the same way each time, and keeps its table", (_, table, start) => {
  const run = () => shrink(start, { moves: 600, warmth: [100, 0] }, new Random(1));
  const circuit = run();
  expect(circuit.gates.length).toBeLessThan(start.gates.length);
  expect(table.map((_, input) => evaluate(circuit, input))).toEqual(table);
  expect(run()).toEqual(circuit);
});
