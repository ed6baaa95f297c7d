import type { Call } from "../../engine/crypto/trace";
import { numberOf } from "../../engine/crypto/values";
import { range } from "../../engine/lists";
import { lookupsOf } from "./round";

/** The line size of most desktop processors, and of the C6416. Tables start on a line. */
export const LINE_BYTES = 64;

export interface TableRead {
  readonly round: number;
  readonly tableName: string;
  readonly index: number;
  readonly line: number;
  readonly entriesPerLine: number;
  /** Whether it is the block's first read of its line, and so a miss in an empty cache. */
  readonly isFirst: boolean;
}

/** Every table read of rounds 1 to `lastRound`, in order. */
export function tableReads(software: Call, lastRound: number): TableRead[] {
  const seen = new Set<string>();
  return range(lastRound, 1).flatMap((round) =>
    lookupsOf(software, round).map(({ tableName, index, entry }) => {
      const entriesPerLine = LINE_BYTES / (entry.width / 8);
      const line = Math.floor(numberOf(index) / entriesPerLine);
      const isFirst = !seen.has(`${tableName} ${line}`);
      seen.add(`${tableName} ${line}`);
      return { round, tableName, index: numberOf(index), line, entriesPerLine, isFirst };
    }),
  );
}
