/** What each instruction computes. Values are signed 32-bit numbers. */

import { MULTIPLIES, type Half } from "../machines/c62x";

type Compute = (a: number, b: number, c: number) => number;

const saturate = (value: number): number => Math.max(-(2 ** 31), Math.min(2 ** 31 - 1, value));
const low = (value: number): number => (value << 16) >> 16;
const high = (value: number): number => value >> 16;
const byte = (value: number, index: number): number => (value >>> (8 * index)) & 0xff;
const bytes = (b3: number, b2: number, b1: number, b0: number): number =>
  (b3 << 24) | (b2 << 16) | (b1 << 8) | b0;
const halves = (upper: number, lower: number): number => (upper << 16) | (lower & 0xffff);
const mask = (from: number, to: number): number => (-1 << from) & (-1 >>> (31 - to));

function half(value: number, which: Half): number {
  const signed = which.high ? high(value) : low(value);
  return which.signed ? signed : signed & 0xffff;
}

/** The polynomial is the one that the C64x has after a reset. */
function galoisProduct(a: number, b: number): number {
  let product = 0;
  for (let bit = 7; bit >= 0; bit--) {
    product = (product << 1) ^ (product & 0x80 ? 0x11d : 0) ^ ((b >> bit) & 1 ? a : 0);
  }
  return product;
}

const multiplies = [...MULTIPLIES].flatMap(([mnemonic, [first, second]]): [string, Compute][] => {
  const product = (a: number, b: number): number => half(a, first) * half(b, second);
  return [
    [mnemonic, product],
    [`S${mnemonic}`, (a, b) => saturate(2 * product(a, b))],
  ];
});

/**
 * The arguments are the sources in order, then the old destination if it is read. The result may
 * exceed 32 bits; the caller wraps it, or spreads it over a pair.
 */
export const COMPUTE: Readonly<Record<string, Compute>> = {
  ADD: (a, b) => a + b,
  SUB: (a, b) => a - b,
  ADDU: (a, b) => a + b,
  SUBU: (a, b) => a - b,
  ADDK: (k, old) => old + k,
  ADDAB: (a, b) => a + b,
  ADDAH: (a, b) => a + 2 * b,
  ADDAW: (a, b) => a + 4 * b,
  ADDAD: (a, b) => a + 8 * b,
  SUBAB: (a, b) => a - b,
  SUBAH: (a, b) => a - 2 * b,
  SUBAW: (a, b) => a - 4 * b,
  AND: (a, b) => a & b,
  ANDN: (a, b) => a & ~b,
  OR: (a, b) => a | b,
  XOR: (a, b) => a ^ b,
  NOT: (a) => ~a,
  NEG: (a) => -a,
  MV: (a) => a,
  MVD: (a) => a,
  ZERO: () => 0,
  MVK: low,
  MVKL: low,
  MVKH: (k, old) => halves(high(k), old),
  MVKLH: (k, old) => halves(k, old),
  // A shift count has six bits, so 32 to 63 shift everything out.
  SHL: (a, n) => (n & 32 ? 0 : a << n),
  SHR: (a, n) => (n & 32 ? a >> 31 : a >> n),
  SHRU: (a, n) => (n & 32 ? 0 : a >>> n),
  ROTL: (a, n) => (a << n) | (a >>> -n),
  EXT: (a, left, right) => (a << left) >> right,
  EXTU: (a, left, right) => (a << left) >>> right,
  SET: (a, from, to) => a | mask(from, to),
  CLR: (a, from, to) => a & ~mask(from, to),
  CMPEQ: (a, b) => Number(a === b),
  CMPGT: (a, b) => Number(a > b),
  CMPLT: (a, b) => Number(a < b),
  CMPGTU: (a, b) => Number(a >>> 0 > b >>> 0),
  CMPLTU: (a, b) => Number(a >>> 0 < b >>> 0),
  ABS: (a) => saturate(Math.abs(a)),
  SADD: (a, b) => saturate(a + b),
  ADD2: (a, b) => halves(high(a) + high(b), a + b),
  SUB2: (a, b) => halves(high(a) - high(b), a - b),
  ...Object.fromEntries(multiplies),
  DOTP2: (a, b) => high(a) * high(b) + low(a) * low(b),
  MPYHI: (a, b) => high(a) * b,
  MPYLI: (a, b) => low(a) * b,
  GMPY4: (a, b) =>
    [3, 2, 1, 0].reduce(
      (word, index) => (word << 8) | galoisProduct(byte(a, index), byte(b, index)),
      0,
    ),
  SWAP4: (a) => bytes(byte(a, 2), byte(a, 3), byte(a, 0), byte(a, 1)),
  PACK2: (a, b) => halves(a, b),
  PACKH2: (a, b) => halves(high(a), high(b)),
  PACKL4: (a, b) => bytes(byte(a, 2), byte(a, 0), byte(b, 2), byte(b, 0)),
  PACKH4: (a, b) => bytes(byte(a, 3), byte(a, 1), byte(b, 3), byte(b, 1)),
  UNPKLU4: (a) => halves(byte(a, 1), byte(a, 0)),
  UNPKHU4: (a) => halves(byte(a, 3), byte(a, 2)),
  SHLMB: (a, b) => (b << 8) | byte(a, 3),
  SHRMB: (a, b) => (a << 24) | (b >>> 8),
};

export const UNSIGNED_SOURCES: ReadonlySet<string> = new Set(["ADDU", "SUBU"]);
/** Given a register in place of two constants, these find them in its bits 9-5 and 4-0. */
export const BIT_FIELDS: ReadonlySet<string> = new Set(["EXT", "EXTU", "SET", "CLR"]);
