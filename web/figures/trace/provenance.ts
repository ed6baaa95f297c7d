import type { BitRef } from "../../engine/crypto/operations";
import type { TraceRecord } from "../../engine/crypto/trace";

/** The selected bit and everything that it came from, as a figure needs them. */
export interface Provenance {
  readonly selected?: BitRef;
  readonly lit: ReadonlyMap<TraceRecord, ReadonlySet<number>>;
  readonly onSelect?: (bit: BitRef) => void;
}

export const NO_PROVENANCE: Provenance = { lit: new Map() };
