/**
 * Finds the round's values in a simulated run. An instruction counts as computing a value only if
 * it writes what the C's software form computed, so a lit value is also a checked one.
 */
import { type Call, recordOf } from "../../../engine/crypto/trace";
import { numberOf } from "../../../engine/crypto/values";
import { range } from "../../../engine/lists";
import type { CycleRecord } from "../../../engine/vliw";
import { type OperationRef, plainName } from "../../../figures/pipeline/naming";
import { ROUNDS } from "./run";

/** One instruction at work, from its issue until its result is written. */
export interface RoundEvent {
  readonly issued: number;
  readonly lands: number;
  readonly operation: OperationRef;
}

/** By the names of `RoundFlow`. A value that this version of the loop skips is absent. */
export type RoundEvents = ReadonlyMap<string, RoundEvent>;

interface Write extends RoundEvent {
  readonly name: string;
  readonly value: number;
  readonly iteration: number;
  readonly reads: readonly { readonly operation?: number; readonly iteration?: number }[];
}

const BOXES = range(8, 1);
const NAMES = [
  "k0",
  "k1",
  "u",
  "t",
  "w",
  "f",
  "l",
  "r",
  ...BOXES.flatMap((j) => [`i${j}`, `s${j}`]),
];

function writesOf(records: readonly CycleRecord[], channel: number): Write[] {
  return records.flatMap(({ issued: issues, loop }) =>
    issues.flatMap(({ writes: [result], operation, iteration = 0, reads }) => {
      if (!result || loop === undefined || operation === undefined) return [];
      if ((result.channel ?? 0) !== channel) return [];
      const { issued, lands, value } = result;
      const name = plainName(result.name, result.channel);
      return [{ issued, lands, value, name, iteration, reads, operation: { loop, operation } }];
    }),
  );
}

function eventsInRound(writes: readonly Write[], software: Call, round: number): RoundEvents {
  const events = new Map<string, Write>();
  for (const name of NAMES) {
    const value = numberOf(recordOf(software, name, round));
    const found = writes.find((write) => write.name === name && write.value === value);
    if (found) events.set(name, found);
  }
  for (const box of BOXES) {
    const load = events.get(`s${box}`);
    const user = writes.find(({ reads }) =>
      reads.some((read) => load && read.operation === load.operation.operation),
    );
    if (user) events.set(`x${box}`, user);
  }
  return events;
}

/** The events of one channel's rounds; round 1 comes first. */
export function roundEvents(
  records: readonly CycleRecord[],
  channel: number,
  software: Call,
): RoundEvents[] {
  const writes = writesOf(records, channel);
  return range(ROUNDS).map((index) => {
    const own = writes.filter(({ iteration }) => iteration === index);
    return eventsInRound(own, software, index + 1);
  });
}

/** A round begins when it first mixes the half with the key; its keys are fetched earlier. */
export function roundAt(rounds: readonly RoundEvents[], cycle: number): number {
  const begun = (events: RoundEvents): boolean =>
    ["u", "t"].some((name) => (events.get(name)?.issued ?? Infinity) <= cycle);
  return Math.max(1, rounds.findLastIndex(begun) + 1);
}
