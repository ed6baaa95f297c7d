import { lazy, type ReactNode, Suspense } from "react";
import { at } from "../../../../engine/checked";
import type { LoopReport } from "../../../../engine/vliw";

import { Explanation, Hint, Value } from "../../../../ui/text/Explanation";
import type { View } from "../bench";
import { aboutLoop, issuing, Limits } from "./parts";

// The layout library is large, and only this view needs it.
const DependenceGraph = lazy(async () => ({
  default: (await import("../../../../figures/pipeline/DependenceGraph")).DependenceGraph,
}));

/** A longer sum is grouped, as 120×1 + 2×5. */
const MOST_TERMS = 24;

function sumOf(terms: readonly number[]): string {
  if (terms.length <= MOST_TERMS) return terms.join("+");
  const countOf = (latency: number): number => terms.filter((term) => term === latency).length;
  return [...new Set(terms)].map((latency) => `${countOf(latency)}×${latency}`).join(" + ");
}

function CriticalSum({ loop }: { loop: LoopReport }): ReactNode {
  const { edges, latency, distance } = loop.bounds.criticalCycle;
  if (edges.length === 0) return <p>No iteration needs a result of an earlier one.</p>;
  const terms = edges.map((edge) => at(loop.edges, edge).latency);
  return (
    <>
      <p>
        The heavy path is the <strong>critical cycle</strong>: the slowest chain of results that
        leads back to its own start, {distance === 1 ? "one iteration" : `${distance} iterations`}{" "}
        later. No number of units can hurry it.
      </p>
      <p>
        <Value tone="changed">{`${sumOf(terms)} = ${latency}`}</Value>
        {distance > 1 && `, shared among ${distance} iterations`}
      </p>
    </>
  );
}

export const GRAPH_VIEW: View = {
  id: "graph",
  label: "Graph",
  scene: aboutLoop((bench, loop) => ({
    figure: (
      <Suspense>
        <DependenceGraph
          loop={loop}
          channels={bench.compilation.channels}
          issuing={issuing(bench)}
          selected={bench.selected?.operation}
          onSelect={bench.selectInLoop}
        />
      </Suspense>
    ),
    explanation: (
      <Explanation title="What waits for what">
        <CriticalSum loop={loop} />
        <Limits loop={loop} />
        <Hint>
          An arrow leads from a result to its use; a dashed one, to a later iteration. Boxes in
          stronger colour issue in this cycle.
          {loop.edges.some(({ kind }) => kind === "memory") &&
            " A green one joins two accesses that may touch the same address."}
          {bench.compilation.channels > 1 &&
            " One channel is drawn: the others are copies, and no arrow joins them."}{" "}
          Select an operation to see what holds it back.
        </Hint>
      </Explanation>
    ),
  })),
};
