/** XBOX: eight bits of any 64-bit permutation in one instruction. */
import { range } from "../lists";

const INDEX_BITS = 6n;

/** Byte `byte` of the result takes the eight bits of `source` that `map` lists. Bit 0 is the lowest. */
export function xbox(byte: number, source: bigint, map: bigint): bigint {
  return range(8).reduce((result, place) => {
    const index = (map >> (INDEX_BITS * BigInt(place))) & 63n;
    return result | (((source >> index) & 1n) << BigInt(8 * byte + place));
  }, 0n);
}

export interface XboxStep {
  /** Counted from the lowest. */
  readonly byte: number;
  readonly map: bigint;
  readonly result: bigint;
  /** The results so far, ored together. */
  readonly total: bigint;
}

/** A permutation as eight XBOXes, leftmost byte first. `table` counts bits from 1 at the left, as FIPS 46 does. */
export function permuteByXbox(source: bigint, table: readonly number[]): XboxStep[] {
  let total = 0n;
  return range(8).map((fromLeft) => {
    const map = table
      .slice(8 * fromLeft, 8 * fromLeft + 8)
      .reduce((packed, bit) => (packed << INDEX_BITS) | BigInt(64 - bit), 0n);
    const result = xbox(7 - fromLeft, source, map);
    total |= result;
    return { byte: 7 - fromLeft, map, result, total };
  });
}
