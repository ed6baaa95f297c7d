/** One inner loop: how it is closed, its bounds, and its body and time windows at each ii. */

import { at, required } from "../../checked";
import { range } from "../../lists";
import { entry, largest, modulo } from "../collections";
import type { Block, LoopHeader } from "../flow/blocks";

import type { Machine } from "../types/machine";
import type { ScheduleMode } from "../types/program";
import type { Instruction, Procedure, Trip } from "../types/source";
import { constantTrip, findCounter, stoppingAtZero, type Counter } from "./counter";
import { modelOf, type LoopModel } from "./model";
import { pooledBound } from "./partition";
import {
  cycleLongerThan,
  distanceOf,
  latencyOf,
  longestRecurrence,
  pullEarlier,
  pushLater,
} from "./paths";
import { canSplit, split } from "./split";
import type { Windows } from "./state";
import type { Edge } from "./webs";

/** From this ii on, the source's own test is early enough, and no counter is added. */
const UNHURRIED = 10;

export function recurrenceOf({ operations, edges }: LoopModel): { cycle: Edge[]; bound: number } {
  const cycle = longestRecurrence(
    operations.length,
    edges.filter((edge) => edge.essential),
  );
  return { cycle, bound: Math.ceil(latencyOf(cycle) / (distanceOf(cycle) || 1)) };
}

export const lowerBoundOf = (model: LoopModel): number =>
  Math.max(recurrenceOf(model).bound, pooledBound(model).bound);

/** The body at one ii, or the value that lives too long for it. */
export type Variant =
  { readonly model: LoopModel } | { readonly model?: undefined; readonly tooLong: Edge };

export class Loop {
  readonly header: LoopHeader;
  readonly counter: Counter | undefined;
  readonly trip: Trip;
  /** Before any value is split. */
  readonly model: LoopModel;
  /** As the source has it, without any counter of ours. */
  readonly plain: LoopModel;
  private readonly variants = new Map<number, Variant>();

  constructor(
    readonly machine: Machine,
    readonly procedure: Procedure,
    readonly mode: ScheduleMode,
    /** Its instructions are numbered by `origin`. */
    readonly block: Block,
    before: readonly Instruction[],
    readonly liveOut: ReadonlySet<string>,
  ) {
    this.header = required(block.loop, "a loop");
    const body = [...block.instructions, required(block.branch, "a loop's branch")];
    this.plain = this.modelFor(body);
    const counter = findCounter(machine, body, liveOut);
    const count = counter && constantTrip(machine, counter, before);
    this.trip = count
      ? { minimum: count, maximum: count, factor: count }
      : (this.header.trip ?? { minimum: 1, factor: 1 });
    const isWorthIt = counter?.setup.length === 0 || lowerBoundOf(this.plain) < UNHURRIED;
    this.counter = mode === "overlapped" && isWorthIt ? counter : undefined;
    this.model =
      this.counter && this.counter.body !== body ? this.modelFor(this.counter.body) : this.plain;
  }

  variantAt(ii: number): Variant {
    return entry(this.variants, ii, () => {
      const sticks = this.counter && ii < this.machine.branchLatency;
      return this.splitUntilItFits(
        sticks ? this.modelFor(stoppingAtZero(this.machine, this.counter)) : this.model,
        ii,
      );
    });
  }

  /** Its branch takes effect at the end of a pass through the kernel: the first, without a counter. */
  branchCycle(ii: number): number {
    const { branchLatency, latencies } = this.machine;
    return this.counter
      ? latencies.alu + modulo(-branchLatency - latencies.alu, ii)
      : ii - branchLatency;
  }

  /** Undefined if the operations cannot fit. `length` limits the cycles of one iteration. */
  windowsAt(model: LoopModel, ii: number, length?: number): Windows | undefined {
    const { operations, edges } = model;
    const branch = operations.length - 1;
    const branchCycle = this.branchCycle(ii);
    const stages = this.trip.maximum ?? Infinity;
    if (
      branchCycle < 0 ||
      branchCycle >= (length ?? Infinity) ||
      branchCycle + this.machine.branchLatency > stages * ii
    )
      return undefined;
    const floor = this.mode === "serial" ? this.serialCycles(model) : operations.map(() => 0);
    const earliest = pushLater(floor.with(branch, branchCycle), edges, ii);
    const shortest = largest(operations.map(({ span }, id) => at(earliest, id) + span));
    const end = this.mode === "overlapped" ? (length ?? shortest + 2 * ii + 4) : ii;
    const ceiling =
      this.mode === "serial"
        ? floor
        : operations.map(({ span }) => Math.min(end - span, stages * ii - 1));
    const latest = pullEarlier(ceiling.with(branch, branchCycle), edges, ii);
    return earliest.every((cycle, id) => cycle <= at(latest, id))
      ? { earliest, latest }
      : undefined;
  }

  /** The least ii that the mode allows, by dependences alone. */
  shortestWithoutOverlap(): number {
    const { operations, edges } = this.plain;
    const forward = edges.filter(({ distance }) => distance === 0);
    const cycles =
      this.mode === "serial"
        ? this.serialCycles(this.plain)
        : pushLater(
            operations.map(() => 0),
            forward,
            0,
          );
    const ends = operations.map(({ span }, id) => at(cycles, id) + span);
    return largest(ends, at(cycles, operations.length - 1) + this.machine.branchLatency);
  }

  /** One instruction at a time, in order, each waiting for its operands. */
  private serialCycles({ operations, edges }: LoopModel): number[] {
    const inTurn = range(operations.length - 1).map(
      (from) => ({ from, to: from + 1, kind: "flow", latency: 1, distance: 0, value: "" }) as const,
    );
    const forward = [...edges.filter(({ distance }) => distance === 0), ...inTurn].sort(
      (a, b) => a.from - b.from,
    );
    return pushLater(
      operations.map(() => 0),
      forward,
      0,
    );
  }

  private modelFor(body: readonly Instruction[]): LoopModel {
    return modelOf(this.machine, this.procedure, body, this.liveOut);
  }

  private splitUntilItFits(start: LoopModel, ii: number): Variant {
    for (let model = start, splits = 0; ; splits++) {
      const body = model.operations.map(({ instruction }) => instruction);
      const cycle = cycleLongerThan(body.length, model.edges, ii);
      if (!cycle) return { model };
      const edge = cycle.find((each) => canSplit(this.machine, body, each));
      const tooLong = edge ?? cycle.find(({ essential }) => !essential) ?? at(cycle, 0);
      if (!edge || splits > body.length || this.mode !== "overlapped") return { tooLong };
      model = this.modelFor(split(this.machine, body, edge));
      if (lowerBoundOf(model) > ii) return { tooLong };
    }
  }
}
