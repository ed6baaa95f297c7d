/** A round's graph as its pairs are fused, one at a time. */
import { at } from "../checked";
import { cheapest } from "../vliw/collections";
import { criticalPath, type Pair, type Round } from "./round";

export interface FusingStage {
  /** A fused pair is one operation here, in its second's place. */
  readonly round: Round;
  /** The pair that this stage fuses, by the first stage's ids. */
  readonly pair?: Pair;
  /** The fused operations by this stage's ids, the newest last. */
  readonly fused: readonly number[];
}

function fuse({ operations, edges }: Round, pairs: readonly Pair[]): FusingStage {
  const secondOf = new Map(pairs);
  const kept = operations.filter(({ id }) => !secondOf.has(id));
  const idOf = (old: number): number =>
    kept.findIndex(({ id }) => id === (secondOf.get(old) ?? old));
  const merged = kept.map((operation, id) => {
    const first = operations[pairs.find(([, second]) => second === operation.id)?.[0] ?? -1];
    return first
      ? {
          ...operation,
          id,
          mnemonic: `${first.mnemonic}·${operation.mnemonic}`,
          text: `${first.text}; ${operation.text}`,
        }
      : { ...operation, id };
  });
  const moved = edges
    .map((edge) => ({ ...edge, from: idOf(edge.from), to: idOf(edge.to) }))
    .filter(({ from, to }) => from !== to);
  return {
    round: { operations: merged, edges: moved },
    pair: pairs.at(-1),
    fused: pairs.map(([, second]) => idOf(second)),
  };
}

/** From none of `pairs` to all of them. Those on the critical path go first. */
export function fusingStages(round: Round, pairs: readonly Pair[]): FusingStage[] {
  const stages = [fuse(round, [])];
  const done: Pair[] = [];
  while (done.length < pairs.length) {
    const before = at(stages, done.length).round;
    const critical = criticalPath(before).operations.map(
      (id) => at(before.operations, id).instruction,
    );
    const isCritical = (id: number): boolean =>
      critical.includes(at(round.operations, id).instruction);
    const next = cheapest(
      pairs.filter((pair) => !done.includes(pair)),
      (pair) =>
        2 * criticalPath(fuse(round, [...done, pair]).round).length -
        Number(pair.every(isCritical)),
    );
    if (!next) break;
    done.push(next);
    stages.push(fuse(round, done));
  }
  return stages;
}
