import { type ReactNode, useMemo } from "react";
import { at } from "../../engine/checked";
import type { FusingStage } from "../../engine/cryptomaniac/fusing";
import { criticalPath, type Round } from "../../engine/cryptomaniac/round";
import type { Dependence } from "../../engine/vliw";
import { DependenceGraph } from "../pipeline/DependenceGraph";
import type { GraphSubject } from "../pipeline/graph-layout";

/** A last node gives the last operations' latencies an edge to lie on. */
function subjectOf(round: Round): GraphSubject {
  const { operations } = round;
  const end = {
    ...at(operations, 0),
    id: operations.length,
    mnemonic: "done",
    text: "The end of the round",
    reads: [],
    writes: [],
  };
  const { length, operations: path } = criticalPath(round);
  const last = operations.filter(
    ({ id }) => id === path.at(-1) || round.edges.every(({ from }) => from !== id),
  );
  const edges = [
    ...round.edges,
    ...last.map(({ id, latency }): Dependence => ({
      from: id,
      to: end.id,
      kind: "flow",
      latency,
      distance: 0,
      value: "",
    })),
  ];
  const chain = [...path, end.id];
  const slowestBetween = (from: number, to: number): number =>
    edges.reduce(
      (best, edge, index) =>
        edge.from === from && edge.to === to && edge.latency > (edges[best]?.latency ?? -1)
          ? index
          : best,
      -1,
    );
  const criticalCycle = {
    operations: chain,
    edges: path.map((from, index) => slowestBetween(from, at(chain, index + 1))),
    latency: length,
    distance: 0,
  };
  return { operations: [...operations, end], edges, bounds: { criticalCycle } };
}

/** A round's graph with its fused pairs filled in, and the newest lit. */
export function FusingGraph({ stage }: { stage: FusingStage }): ReactNode {
  const subject = useMemo(() => subjectOf(stage.round), [stage]);
  return (
    <DependenceGraph
      loop={subject}
      channels={1}
      issuing={stage.fused}
      selected={stage.fused.at(-1)}
    />
  );
}
