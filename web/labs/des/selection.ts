/** The selected bit as a link holds it: `bit=ROUND.NAME.NUMBER`, with bits numbered from 1. */
import { ancestorsOf, type BitRef } from "../../engine/crypto/operations";
import { findRecord, type TraceRecord } from "../../engine/crypto/trace";
import type { LinkReader } from "../../ui/link/link";
import type { Pass } from "./run";
import type { View } from "./views/view";

export function bitParam({ record, bit }: BitRef): string {
  return `${record.round}.${record.name}.${bit + 1}`;
}

export function readSelectedBit(
  text: string | undefined,
  link: LinkReader,
  view: View,
  pass: Pass,
): BitRef | undefined {
  if (text === undefined) return undefined;
  const [, round, name = "", number] = /^(\d+)\.(\w+)\.(\d+)$/.exec(text) ?? [];
  const record = findRecord(view.callOf(pass), name, Number(round));
  const bit = Number(number) - 1;
  if (record && bit >= 0 && bit < record.width) return { record, bit };
  link.reject("bit", "a round, a value and a bit number, such as 1.E.5", "no selection");
  return undefined;
}

/** The selected bit and its sources, back to the values that this round started from. */
export function sourcesInRound(
  selected: BitRef | undefined,
  view: View,
  round: number,
): Map<TraceRecord, Set<number>> {
  if (!selected) return new Map();
  const looksPast = (record: TraceRecord): boolean => view.looksPast(record, round);
  if (!looksPast(selected.record)) return new Map([[selected.record, new Set([selected.bit])]]);
  return ancestorsOf(selected.record, selected.bit, looksPast);
}
