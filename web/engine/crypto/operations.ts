// The closed set of operations that a trace formula may name, each with its provenance rule.
import { at, required } from "../checked";
import { range } from "../lists";
import { recordOf, type TraceRecord } from "./trace";

/** One bit of one record. Bit 0 is the leftmost. */
export interface BitRef {
  readonly record: TraceRecord;
  readonly bit: number;
}

/** The operand bits that one bit of a record was computed from. */
type Rule = (record: TraceRecord, bit: number) => BitRef[];

/** These bits of `record`, leaving out any that it does not have. */
function pick(record: TraceRecord, bits: readonly number[]): BitRef[] {
  return bits.filter((bit) => bit >= 0 && bit < record.width).map((bit) => ({ record, bit }));
}

const amountOf = (record: TraceRecord) => required(record.amount, `amount in ${record.formula}`);
const entriesOf = (record: TraceRecord) =>
  required(record.table, `table in ${record.formula}`).entries;

/** The rule of an operation that reads these bits of each operand. */
function reads(bitsFor: (record: TraceRecord, bit: number) => number[]): Rule {
  return (record, bit) => record.operands.flatMap((operand) => pick(operand, bitsFor(record, bit)));
}

const nothing: Rule = () => [];
const sameBit = reads((_, bit) => [bit]);
const furtherRight = reads((record, bit) => [bit + amountOf(record)]);
const everyBit: Rule = ({ operands }) =>
  operands.flatMap((operand) => pick(operand, range(operand.width)));

const throughCipher: Rule = (record, bit) =>
  record.callee ? [{ record: recordOf(record.callee, "output"), bit }] : everyBit(record, bit);

const joined: Rule = ({ operands }, bit) => {
  let start = 0;
  return operands.flatMap((operand) => {
    const source = pick(operand, [bit - start]);
    start += operand.width;
    return source;
  });
};

/**
 * The bits that a reduction flips, counted from the right: the low terms of the field's polynomial.
 * They say which wires the carry feeds; the values themselves come from the C.
 */
const FIELD_TAPS: Readonly<Record<number, readonly number[]>> = {
  8: [0, 1, 3, 4],
  64: [0, 1, 3, 4],
  128: [0, 1, 2, 7],
};

function isTap({ width }: TraceRecord, bit: number): boolean {
  return required(FIELD_TAPS[width], `field of ${width} bits`).includes(width - 1 - bit);
}

const RULES = {
  input: nothing,
  constant: nothing,
  /** Stands for any operation whose operands the chosen depth left out. */
  omitted: nothing,
  argument: sameBit,
  copy: sameBit,
  xor: sameBit,
  or: sameBit,
  slice: furtherRight,
  shl: furtherRight,
  shr: reads((record, bit) => [bit - amountOf(record)]),
  rotl: reads((record, bit) => [(bit + amountOf(record)) % record.width]),
  rotr: reads((record, bit) => [(bit - amountOf(record) + record.width) % record.width]),
  keep: reads((record, bit) => (bit < amountOf(record) ? [bit] : [])),
  join: joined,
  shift_in: (record, bit) => joined(record, bit + amountOf(record)),
  permute: reads((record, bit) => [at(entriesOf(record), bit) - 1]),
  permute_bytes: reads((record, bit) => [8 * at(entriesOf(record), bit >> 3) + (bit & 7)]),
  lookup: everyBit,
  substitute: reads((_, bit) => range(8, bit - (bit % 8))),
  mix: reads((_, bit) => range(32, bit - (bit % 32))),
  multiply: everyBit,
  invert: everyBit,
  double: reads((record, bit) => (isTap(record, bit) ? [bit + 1, 0] : [bit + 1])),
  halve: reads((record, bit) =>
    bit === 0 || isTap(record, bit - 1) ? [bit - 1, record.width - 1] : [bit - 1],
  ),
  increment: reads((record, bit) => range(record.width - bit, bit)),
  ntz: everyBit,
  encrypt: throughCipher,
  decrypt: throughCipher,
} satisfies Record<string, Rule>;

export type Operation = keyof typeof RULES;

export function isOperation(name: string): name is Operation {
  return Object.hasOwn(RULES, name);
}

/** The bits that this one was computed from, one operation back. */
export function sourcesOf(record: TraceRecord, bit: number): BitRef[] {
  return RULES[record.operation](record, bit);
}

/**
 * Every bit that this one depends on, as a set of bits for each record, the bit itself included.
 * The search goes on past a record only while `goesOn` says so.
 */
export function ancestorsOf(
  record: TraceRecord,
  bit: number,
  goesOn: (record: TraceRecord) => boolean = () => true,
): Map<TraceRecord, Set<number>> {
  const found = new Map([[record, new Set([bit])]]);
  const pending = sourcesOf(record, bit);
  for (let next = pending.pop(); next; next = pending.pop()) {
    const bits = found.get(next.record) ?? new Set();
    if (bits.has(next.bit)) continue;
    found.set(next.record, bits.add(next.bit));
    if (goesOn(next.record)) pending.push(...sourcesOf(next.record, next.bit));
  }
  return found;
}
