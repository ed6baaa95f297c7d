// A circuit of two-input gates, and two ways to get a first, wasteful one for a function.
import { at } from "../../web/engine/checked";
import { range } from "../../web/engine/lists";

/** The gates that wasm has as one vector instruction. AND_NOT is a & ~b. */
export const [XOR, AND, OR, AND_NOT] = [0, 1, 2, 3];

/** Signals are numbered: the inputs, then the constant one, then each gate's result. */
export interface Gate {
  readonly kind: number;
  readonly a: number;
  readonly b: number;
}

export interface Circuit {
  readonly inputs: number;
  /** Each reads only signals before its own. */
  readonly gates: readonly Gate[];
  readonly outputs: readonly number[];
}

/** Bit x is the signal's value when the circuit's input is x. */
export type TruthTable = bigint;

export class CircuitBuilder {
  readonly tables: TruthTable[];
  readonly one: number;
  private readonly gates: Gate[] = [];

  constructor(readonly inputs: number) {
    this.one = inputs;
    this.tables = range(inputs).map((bit) => this.tableOf((x) => x >> bit));
    this.tables.push(this.tableOf(() => 1));
  }

  /** The table of the lowest bit of `valueAt`. */
  tableOf(valueAt: (input: number) => number): TruthTable {
    return range(2 ** this.inputs).reduce(
      (table, x) => table | (BigInt(valueAt(x) & 1) << BigInt(x)),
      0n,
    );
  }

  /** Adds a gate, unless some signal has its value already. */
  gate(kind: number, a: number, b: number): number {
    const [x, y] = [at(this.tables, a), at(this.tables, b)];
    const table = at([x ^ y, x & y, x | y, x & ~y], kind);
    if (!this.tables.includes(table)) {
      this.gates.push({ kind, a, b });
      this.tables.push(table);
    }
    return this.tables.indexOf(table);
  }

  /** Any function of `signals`, given as its value for each setting of them, by Davio expansion. */
  anyFunction(signals: readonly number[], values: readonly number[]): number {
    if (!values.includes(0)) return this.one;
    if (!values.includes(1)) return this.gate(XOR, this.one, this.one);
    const [rest, half] = [signals.slice(0, -1), values.length / 2];
    const low = values.slice(0, half);
    const change = low.map((value, index) => value ^ at(values, half + index));
    const flip = this.gate(AND, at(signals, rest.length), this.anyFunction(rest, change));
    return this.gate(XOR, this.anyFunction(rest, low), flip);
  }

  /** The xor of some of `signals` that equals `target`, found by Gaussian elimination. */
  sumOf(signals: readonly number[], target: TruthTable): number {
    const basis: { table: TruthTable; used: bigint }[] = [];
    const reduce = (table: TruthTable, used: bigint) =>
      basis.reduce(
        (row, pivot) =>
          (row.table ^ pivot.table) < row.table
            ? { table: row.table ^ pivot.table, used: row.used ^ pivot.used }
            : row,
        { table, used },
      );
    signals.forEach((signal, index) => {
      basis.push(reduce(at(this.tables, signal), 1n << BigInt(index)));
    });
    const { table, used } = reduce(target, 0n);
    if (table !== 0n) throw new Error("The target is no sum of these signals.");
    return signals
      .filter((_, index) => (used >> BigInt(index)) & 1n)
      .reduce((sum, signal) => this.gate(XOR, sum, signal));
  }

  finish(outputs: readonly number[]): Circuit {
    return { inputs: this.inputs, gates: this.gates, outputs };
  }
}

/** A circuit for any small table. Input and output 0 are the lowest bits. */
export function circuitForTable(table: readonly number[], outputs: number): Circuit {
  const builder = new CircuitBuilder(Math.log2(table.length));
  const bitOfEach = (bit: number) => table.map((entry) => (entry >> bit) & 1);
  return builder.finish(
    range(outputs).map((bit) => builder.anyFunction(range(builder.inputs), bitOfEach(bit))),
  );
}

export function evaluate({ inputs, gates, outputs }: Circuit, input: number): number {
  const values = [...range(inputs).map((bit) => (input >> bit) & 1), 1];
  for (const { kind, a, b } of gates) {
    const [x, y] = [at(values, a), at(values, b)];
    values.push(at([x ^ y, x & y, x | y, x & ~y], kind));
  }
  return outputs.reduce((result, signal, bit) => result | (at(values, signal) << bit), 0);
}
