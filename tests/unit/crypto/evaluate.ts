// What each operation of a trace formula means, written apart from the C and from the engine.
import { range } from "../../../web/engine/lists";

const mask = (width) => (1n << BigInt(width)) - 1n;
const toBits = ({ value, width }) => (width ? value.toString(2).padStart(width, "0") : "");
const fromBits = (bits) => BigInt(`0b0${bits}`);
const toBytes = (operand) => toBits(operand).match(/.{8}/g).map(fromBits).map(Number);
const fromBytes = (bytes) => bytes.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
/** The `width` bits that start at `from`, with zeros past the end. */
const cut = (bits, from, width) => fromBits(bits.slice(from, from + width).padEnd(width, "0"));

const POLYNOMIALS = { 8: 0x11bn, 64: (1n << 64n) | 0x1bn, 128: (1n << 128n) | 0x87n };
const double = (value, width) =>
  (value << 1n) ^ (value >> BigInt(width - 1) ? POLYNOMIALS[width] : 0n);

function multiply(a, b) {
  let product = 0n;
  for (const bit of b.toString(2)) product = double(product, 8) ^ (bit === "1" ? BigInt(a) : 0n);
  return product;
}

function mix(bytes, matrix) {
  const term = (i, k) => multiply(bytes[i - (i % 4) + k], matrix[4 * (i % 4) + k]);
  return fromBytes(bytes.map((_, i) => range(4).reduce((sum, k) => sum ^ term(i, k), 0n)));
}

/** A record's value from its operands' values; undefined if its operation has no such rule. */
export function evaluate({ operation, width, amount, table }, operands) {
  const [a, b] = operands;
  const bits = operands.map(toBits).join("");
  const aligned = () => operands.map((operand) => cut(toBits(operand), 0, width));
  const entries = table?.entries;
  return {
    argument: () => a.value,
    copy: () => a.value,
    xor: () => aligned().reduce((x, y) => x ^ y),
    or: () => aligned().reduce((x, y) => x | y),
    slice: () => cut(bits, amount, width),
    keep: () => cut(bits.slice(0, amount), 0, width),
    shl: () => (a.value << BigInt(amount)) & mask(width),
    shr: () => a.value >> BigInt(amount),
    rotl: () => cut(bits + bits, amount, width),
    rotr: () => cut(bits + bits, width - amount, width),
    join: () => fromBits(bits),
    shift_in: () => fromBits(bits.slice(amount)),
    permute: () => fromBits(entries.map((from) => `0${bits}`[from]).join("")),
    permute_bytes: () => fromBytes(entries.map((from) => toBytes(a)[from])),
    lookup: () => BigInt(entries[Number(fromBits(bits))]),
    substitute: () => fromBytes(toBytes(a).map((byte) => entries[byte])),
    mix: () => mix(toBytes(a), entries),
    multiply: () => multiply(a.value, b.value),
    invert: () => BigInt(range(256).find((byte) => multiply(a.value, byte) === 1n) ?? 0),
    double: () => double(a.value, width),
    halve: () => (a.value ^ (a.value & 1n ? POLYNOMIALS[width] : 0n)) >> 1n,
    increment: () => (a.value + 1n) & mask(width),
    ntz: () => BigInt(bits.length - 1 - bits.lastIndexOf("1")),
  }[operation]?.();
}
