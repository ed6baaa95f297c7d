/** Longest paths in the dependence graph, where an edge is worth latency − ii × distance. */

import { at } from "../../checked";
import { sum } from "../collections";
import type { Dependence } from "../types/loop";

export const weightOf = (edge: Dependence, ii: number): number => edge.latency - ii * edge.distance;

/** Raises the cycles as little as the edges require. There must be no cycle that is too long. */
export function pushLater(
  cycles: readonly number[],
  edges: readonly Dependence[],
  ii: number,
): number[] {
  const result = [...cycles];
  for (let changed = true; changed;) {
    changed = false;
    for (const edge of edges) {
      const earliest = at(result, edge.from) + weightOf(edge, ii);
      if (earliest <= at(result, edge.to)) continue;
      result[edge.to] = earliest;
      changed = true;
    }
  }
  return result;
}

/** Lowers the cycles as little as the edges require. */
export function pullEarlier(
  cycles: readonly number[],
  edges: readonly Dependence[],
  ii: number,
): number[] {
  const mirrored = edges.map((edge) => ({ ...edge, from: edge.to, to: edge.from })).reverse();
  return pushLater(
    cycles.map((cycle) => -cycle),
    mirrored,
    ii,
  ).map((cycle) => 0 - cycle);
}

function cycleAmong<Edge extends Dependence>(
  parents: readonly (Edge | undefined)[],
): Edge[] | undefined {
  const visitedFrom: number[] = [];
  for (const start of parents.keys()) {
    const path: Edge[] = [];
    let node = start;
    for (let edge; visitedFrom[node] === undefined && (edge = parents[node]); node = edge.from) {
      visitedFrom[node] = start;
      path.push(edge);
    }
    if (visitedFrom[node] === start)
      return path.slice(path.findIndex((edge) => edge.to === node)).reverse();
  }
  return undefined;
}

/** Bellman-Ford: a cycle of edges that takes longer than `cycles` cycles for `iterations` iterations. */
export function cycleLongerThan<Edge extends Dependence>(
  count: number,
  edges: readonly Edge[],
  cycles: number,
  iterations = 1,
): Edge[] | undefined {
  const lengths = new Array<number>(count).fill(0);
  const parents = new Array<Edge | undefined>(count).fill(undefined);
  for (;;) {
    let changed = false;
    for (const edge of edges) {
      const length = at(lengths, edge.from) + edge.latency * iterations - cycles * edge.distance;
      if (length <= at(lengths, edge.to)) continue;
      lengths[edge.to] = length;
      parents[edge.to] = edge;
      changed = true;
    }
    const cycle = changed ? cycleAmong(parents) : undefined;
    if (cycle || !changed) return cycle;
  }
}

export const latencyOf = (edges: readonly Dependence[]): number =>
  sum(edges.map((edge) => edge.latency));
export const distanceOf = (edges: readonly Dependence[]): number =>
  sum(edges.map((edge) => edge.distance));

/** The cycle with the most latency for each iteration, from its first operation; empty if none. */
export function longestRecurrence<Edge extends Dependence>(
  count: number,
  edges: readonly Edge[],
): Edge[] {
  let longest: Edge[] = [];
  for (
    let cycle;
    (cycle = cycleLongerThan(count, edges, latencyOf(longest), distanceOf(longest) || 1));
  ) {
    longest = cycle;
  }
  const start = longest.findIndex(({ from }) => longest.every((edge) => edge.from >= from));
  return [...longest.slice(start), ...longest.slice(0, start)];
}
