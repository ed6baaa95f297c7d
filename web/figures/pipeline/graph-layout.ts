/** Places a loop's operations in layers, with the critical cycle as a straight spine. */
import dagre from "@dagrejs/dagre";
import { at } from "../../engine/checked";
import type { Dependence, LoopReport, Operation } from "../../engine/vliw";
import type { Point } from "../../ui/diagram/marks";
import { shortText } from "./naming";

export const NODE_HEIGHT = 24;
const CHARACTER_WIDTH = 9.1;
const MARGIN = 12;
/** Past this, a picture of everything is unreadable and slow to lay out. */
const MOST_NODES = 140;

/** What the graph needs of a loop. A single round can stand in for one. */
export type GraphSubject = Pick<LoopReport, "operations" | "edges"> & {
  readonly bounds: Pick<LoopReport["bounds"], "criticalCycle">;
};

export interface GraphNode {
  readonly operation: Operation;
  readonly x: number;
  readonly y: number;
  readonly width: number;
}

export interface GraphEdge {
  readonly edge: Dependence;
  readonly critical: boolean;
  /** From `edge.from` to `edge.to`. */
  readonly points: readonly Point[];
}

export interface GraphLayout {
  readonly width: number;
  readonly height: number;
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly GraphEdge[];
}

/** Channels are copies of one another, so one of them and the shared operations say it all. */
function operationsShown(loop: GraphSubject, channel: number): Operation[] {
  const critical = new Set(loop.bounds.criticalCycle.operations);
  const own = loop.operations.filter(
    (operation) => (operation.channel ?? channel) === channel || critical.has(operation.id),
  );
  if (own.length <= MOST_NODES) return own;
  return own.filter(({ id }) => critical.has(id)).slice(0, MOST_NODES);
}

function edgesShown(loop: GraphSubject, shown: ReadonlySet<number>): Omit<GraphEdge, "points">[] {
  const critical = new Set(loop.bounds.criticalCycle.edges);
  return loop.edges
    .map((edge, index) => ({ edge, critical: critical.has(index) }))
    .filter(({ edge }) => shown.has(edge.from) && shown.has(edge.to))
    .filter(
      ({ edge, critical }) =>
        critical || (edge.from !== edge.to && (edge.kind === "flow" || edge.kind === "memory")),
    );
}

function selfLoop({ x, y, width }: GraphNode): Point[] {
  const right = x + width / 2;
  return [
    [right, y + 6],
    [right + 22, y + 14],
    [right + 22, y - 14],
    [right, y - 6],
  ];
}

export function layOutGraph(loop: GraphSubject, channel: number): GraphLayout {
  const operations = operationsShown(loop, channel);
  const edges = edgesShown(loop, new Set(operations.map(({ id }) => id)));
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({ nodesep: 14, edgesep: 12, ranksep: 18, marginx: 2 * MARGIN, marginy: MARGIN });
  for (const operation of operations) {
    const width = shortText(operation).length * CHARACTER_WIDTH + 14;
    graph.setNode(String(operation.id), { width, height: NODE_HEIGHT });
  }
  // Every edge is laid out in program order, so an edge to the next iteration is the one that climbs.
  const keys = edges.map(({ edge: { from, to } }, index) => ({
    v: String(Math.min(from, to)),
    w: String(Math.max(from, to)),
    name: String(index),
  }));
  edges.forEach(({ edge, critical }, index) => {
    const weight = edge.distance > 0 ? 1 : critical ? 12 : 3;
    if (edge.from !== edge.to) graph.setEdge(at(keys, index), { weight });
  });
  dagre.layout(graph);

  const nodeOf = (operation: Operation): GraphNode => {
    const { x, y, width } = graph.node(String(operation.id)) as GraphNode;
    return { operation, x, y, width };
  };
  const routeOf = ({ from, to }: Dependence, index: number): Point[] => {
    if (from === to) return selfLoop(nodeOf(at(loop.operations, from)));
    const route = graph.edge(at(keys, index)) as { points: { x: number; y: number }[] };
    const points = route.points.map(({ x, y }): Point => [x, y]);
    return from < to ? points : points.reverse();
  };
  const { width = 0, height = 0 } = graph.graph() as { width?: number; height?: number };
  return {
    width,
    height,
    nodes: operations.map(nodeOf),
    edges: edges.map((shown, index) => ({ ...shown, points: routeOf(shown.edge, index) })),
  };
}
