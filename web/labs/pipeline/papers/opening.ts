import { greatest, least } from "d3-array";
import { at } from "../../../engine/checked";
import type { Compilation, CycleRecord } from "../../../engine/vliw";
import { lengthOf, passesOf } from "../../../figures/pipeline/pages";

/**
 * Where OCB is best seen first. Its first passes are mostly cold misses, so this is the quickest
 * pass: of the interleaved loop if there is one, and else of the first loop, which the switches change.
 */
export function ocbOpening(
  compilation: Compilation,
  records: readonly CycleRecord[],
  isInterleaved: boolean,
): number | undefined {
  // The record stops short of the run, so its last pass may only look quick.
  const passes = passesOf(compilation, records)
    .slice(0, -1)
    .filter(({ first }) => at(records, first).section === "kernel");
  const loopOf = ({ first }: { first: number }): number => at(records, first).loop ?? 0;
  const wanted = isInterleaved
    ? greatest(passes, (pass) => at(compilation.loops, loopOf(pass)).operations.length)
    : passes[0];
  return (
    wanted &&
    least(
      passes.filter((pass) => loopOf(pass) === loopOf(wanted)),
      lengthOf,
    )?.first
  );
}
