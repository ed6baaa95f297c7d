/** A cipher's diagram as a grid of record names. Only the places are written down: the wires are the trace's. */
import { required } from "../../engine/checked";
import type { Call, TraceRecord } from "../../engine/crypto/trace";
import type { Point } from "../../ui/diagram/marks";
import { type Link, type Place, routeLinks } from "./route";

export interface Circuit {
  /**
   * A line for each row, and a word for each cell: a record of this round, `^name` for its value
   * before the round, or `.` for nothing. A repeated word is one wide box.
   */
  readonly grid: string;
  /** What to call a box, by its word. An operation's box has no name unless it gets one here. */
  readonly names?: Readonly<Record<string, string>>;
  /** Boxes that stand for a whole function, each with the word of its one input. They show their name alone. */
  readonly functions?: Readonly<Record<string, string>>;
}

export interface CircuitNode extends Place {
  readonly record: TraceRecord;
  /** Whether it comes from before this round. */
  readonly isGiven: boolean;
  readonly word: string;
  readonly name: string | undefined;
  readonly isFunction: boolean;
}

export interface CircuitWire {
  readonly from: CircuitNode;
  readonly to: CircuitNode;
  /** On the lattice of route.ts. */
  readonly path: readonly Point[];
}

export interface PlacedCircuit {
  readonly columns: number;
  readonly rows: number;
  readonly nodes: readonly CircuitNode[];
  readonly wires: readonly CircuitWire[];
}

/** The last value of that name up to the end of `round`, in this call or else in its key schedule. */
export function latestRecord(call: Call, name: string, round: number): TraceRecord | undefined {
  return (
    call.byName.get(name)?.findLast((record) => record.round <= round) ??
    call.keySchedule?.byName.get(name)?.at(-1)
  );
}

function nodesOf(
  { names = {}, functions = {} }: Circuit,
  cells: readonly string[][],
  call: Call,
  round: number,
): CircuitNode[] {
  return cells.flatMap((words, row) =>
    words.flatMap((word, firstColumn) => {
      if (word === "." || word === words[firstColumn - 1]) return [];
      const isGiven = word.startsWith("^");
      const record = required(
        latestRecord(call, word.replace("^", ""), isGiven ? round - 1 : round),
        `${word} in round ${round}`,
      );
      return [
        {
          record,
          isGiven,
          word,
          name: names[word],
          isFunction: word in functions,
          row,
          firstColumn,
          lastColumn: words.lastIndexOf(word),
        },
      ];
    }),
  );
}

/** The boxes that feed a record, looking through the values of this round that have no box. */
function feeders(record: TraceRecord, nodes: readonly CircuitNode[]): CircuitNode[] {
  const found = record.operands.flatMap((operand) => {
    const isLocal = operand.call === record.call && operand.round === record.round;
    return (
      nodes.find((node) => node.record === operand) ?? (isLocal ? feeders(operand, nodes) : [])
    );
  });
  return [...new Set(found)];
}

/** Most rounds of a cipher have the same wiring, so each is routed once. */
const routes = new Map<string, Point[][]>();

export function placeCircuit(circuit: Circuit, call: Call, round: number): PlacedCircuit {
  const cells = circuit.grid
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/));
  const [columns, rows] = [Math.max(...cells.map((words) => words.length)), cells.length];
  const nodes = nodesOf(circuit, cells, call, round);
  const links = nodes
    .filter(({ isGiven }) => !isGiven)
    .flatMap((to) =>
      (to.isFunction
        ? nodes.filter(({ word }) => word === circuit.functions?.[to.word])
        : feeders(to.record, nodes)
      ).map((from) => ({ from, to, slants: to.record.operation === "copy" }) satisfies Link),
    );

  const shape = ({ row, firstColumn, lastColumn }: Place): string =>
    `${row},${firstColumn},${lastColumn}`;
  const wiring = [
    columns,
    rows,
    ...nodes.map(shape),
    ...links.map(({ from, to, slants }) => `${shape(from)}>${shape(to)}${slants}`),
  ].join(" ");
  const paths = routes.get(wiring) ?? routeLinks(nodes, links, columns, rows);
  routes.set(wiring, paths);
  return {
    columns,
    rows,
    nodes,
    wires: links.map((link, index) => ({ ...link, path: paths[index] ?? [] })),
  };
}
