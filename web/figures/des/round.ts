import { at } from "../../engine/checked";
import { type Call, recordOf, type TraceRecord } from "../../engine/crypto/trace";
import { range } from "../../engine/lists";

export const ROUNDS = 16;
export const BOXES = range(8, 1);

export interface SBoxLookup {
  readonly input: TraceRecord;
  readonly row: TraceRecord;
  readonly column: TraceRecord;
  readonly output: TraceRecord;
}

/** The records of one textbook round, under the names that the figures use. */
export interface DesRound {
  readonly number: number;
  readonly left: TraceRecord;
  readonly right: TraceRecord;
  readonly key: TraceRecord;
  /** Which round key `key` is: decryption takes them in reverse. */
  readonly keyNumber: number;
  readonly expanded: TraceRecord;
  readonly mixed: TraceRecord;
  readonly boxes: readonly SBoxLookup[];
  readonly substituted: TraceRecord;
  readonly f: TraceRecord;
  readonly newLeft: TraceRecord;
  readonly newRight: TraceRecord;
}

export function desRound(call: Call, number: number): DesRound {
  const own = (name: string): TraceRecord => recordOf(call, name, number);
  return {
    number,
    left: recordOf(call, `L${number - 1}`),
    right: recordOf(call, `R${number - 1}`),
    key: own("K"),
    keyNumber: at(own("K").operands, 0).round,
    expanded: own("E"),
    mixed: own("X"),
    boxes: BOXES.map((box) => ({
      input: own(`B${box}`),
      row: own(`row${box}`),
      column: own(`column${box}`),
      output: own(`S${box}`),
    })),
    substituted: own("S"),
    f: own("f"),
    newLeft: own(`L${number}`),
    newRight: own(`R${number}`),
  };
}
