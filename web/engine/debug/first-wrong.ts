/**
 * Tells a wrong value from one that is merely not in the trace, such as a timestamp. An error spreads,
 * so a right value vouches for everything that it was made from; only the rest can be wrong.
 */
import { greatest } from "d3-array";
import { at as itemAt } from "../checked";
import type { TraceRecord } from "../crypto/trace";
import { type Item, likelyReadings } from "./align";
import { countDifferingBytes } from "./likeness";
import { type LogValue, withoutDigits } from "./log";
import type { FaultyRun, Symptom } from "./mistakes";
import { labelSuggests } from "./names";
import { place, type Placement } from "./place";
import type { Reading } from "./readings";
import { isOfKeySchedule, keyOf, type Reference } from "./reference";

export interface Wrong extends Pick<Placement, "record" | "reading"> {
  /** Its place among the items. */
  readonly at: number;
  readonly lines: readonly number[];
  /** Whether nothing but its place in the log says which value it was meant to be. */
  readonly isGuess?: boolean;
  readonly isExtra?: boolean;
  /** Whether later values are right again, so that only the printing can be at fault. */
  readonly isIsolated?: boolean;
  /** The mistakes that give exactly this value, and as much of the rest as any does. */
  readonly mistakes: readonly FaultyRun[];
  /** The items from here on that the first of them gives too. */
  readonly explained: readonly number[];
}

/** How many values later the log may show that it was still right. */
const LOOK_AHEAD = 4;
/** A log that has this many strangers before anything is wrong is not a log of this cipher. */
const MOST_SUSPECTS = 300;
const NARROWEST_SYMPTOM = 24;

class Search {
  private readonly confirmed = new Set<TraceRecord>();
  private readonly shown = new Set<TraceRecord>();
  private readonly suspects: number[];

  constructor(
    private readonly reference: Reference,
    private readonly items: readonly Item[],
  ) {
    for (const { match } of items) {
      if (match?.aliases[0]) reference.confirm(match.aliases[0], this.confirmed);
      for (const alias of match?.aliases ?? []) this.shown.add(alias);
    }
    for (const record of this.shown) this.confirmed.add(record);
    // A copy of a right value is as right as its original.
    for (const record of reference.records) {
      if (reference.find(record).some((alias) => this.confirmed.has(alias))) this.confirmed.add(record);
    }
    this.suspects = items.flatMap(({ match, value }, index) => (!match && value.readings.length > 0 ? [index] : []));
  }

  /** The last state of a round is the output, but the program may yet spoil it on the way out. */
  private isOpen(record: TraceRecord, index: number): boolean {
    if (!this.confirmed.has(record)) return true;
    const { output } = this.reference;
    const isFinalOutput = ({ match, value }: Item, other: number): boolean =>
      match?.aliases.includes(output) === true && (other > index || labelSuggests(value.label, output) > 0);
    return record === output && !this.items.some(isFinalOutput);
  }

  private symptomsOf(value: LogValue, fault: FaultyRun): (Symptom & { reading: Reading })[] {
    return value.readings
      .filter(({ width }) => width >= NARROWEST_SYMPTOM)
      .flatMap((reading) => fault.symptoms.get(keyOf(reading))?.map((symptom) => ({ ...symptom, reading })) ?? []);
  }

  byMistake(faults: readonly FaultyRun[]): Wrong | undefined {
    const findings = faults.flatMap((fault) => {
      const hits = this.suspects.flatMap((at) => {
        const { value } = itemAt(this.items, at);
        const symptoms = this.symptomsOf(value, fault).filter(({ right, isExtra }) => isExtra || this.isOpen(right, at));
        const symptom = greatest(symptoms, ({ right }) => labelSuggests(value.label, right));
        return symptom ? [{ ...symptom, at, lines: value.lines }] : [];
      });
      // Within a line, values may be printed in any order.
      const first = greatest(hits.filter(({ lines }) => lines[0] === hits[0]?.lines[0]), ({ right }) => -right.index);
      const isAsPrinted = first?.reading.layout === "as printed";
      return first ? [{ fault, first, hits, score: 2 * hits.length + Number(isAsPrinted) }] : [];
    });
    const startOf = ({ first }: (typeof findings)[number]): number => first.lines[0] ?? 0;
    const earliest = findings.filter((finding) => findings.every((other) => startOf(finding) <= startOf(other)));
    const best = greatest(earliest, ({ score }) => score);
    if (!best) return undefined;

    const { right: record, ...first } = this.repeatBefore(best.fault, best.first) ?? best.first;
    const isTied = ({ score, hits }: typeof best): boolean =>
      this.items[first.at]?.value.isGrid ? hits.length === best.hits.length : score === best.score;
    const mistakes = [best, ...earliest.filter((other) => other !== best && isTied(other))].map(({ fault }) => fault);
    return { ...first, record, mistakes, explained: best.hits.map(({ at }) => at) };
  }

  /**
   * A skipped step prints the value before it again, and a misplaced subkey is another round's. Both
   * look right by value alone, until the mistake shows that something else should have stood there.
   */
  private repeatBefore<Hit extends Symptom & { at: number }>(fault: FaultyRun, hit: Hit) {
    let found: (Symptom & { reading: Reading; at: number; lines: readonly number[] }) | undefined;
    const line = this.items[hit.at]?.value.lines[0];
    const sameLine = this.items.flatMap(({ value }, at) => (at > hit.at && value.lines[0] === line ? [at] : []));
    const earlier = Array.from({ length: Math.min(hit.at, LOOK_AHEAD) }, (_, back) => hit.at - 1 - back);
    for (const at of [...sameLine, ...earlier]) {
      const { value, whole = value, match } = itemAt(this.items, at);
      if (!match) continue;
      const isStray = match.isNew && isOfKeySchedule(match.aliases[0] ?? match.record) && !this.isListed(at);
      if (match.isNew && !isStray && at < hit.at) break;
      const symptom = this.symptomsOf(whole, fault).concat(this.symptomsOf(value, fault)).find(
        ({ right }) =>
          !this.confirmed.has(right) &&
          right.index < (found ?? hit).right.index &&
          (isStray || (!match.isNew && labelSuggests(value.label, right) >= labelSuggests(value.label, match.record))),
      );
      if (symptom) found = { ...symptom, at: this.items.findIndex((item) => item.whole === whole), lines: whole.lines };
    }
    return found;
  }

  /** Whether it is one of a list of keys, printed before they are used. */
  private isListed(at: number): boolean {
    const [before, own] = [this.items[at - 1]?.match, this.items[at]?.match];
    return before?.reading.width === own?.reading.width && isOfKeySchedule(before?.aliases[0] ?? this.reference.output);
  }

  /** A value that is a slip away from one that the log never shows, though what follows is right. */
  private misprintAt(at: number): Placement | undefined {
    const { value } = itemAt(this.items, at);
    const isSlip = (reading: Reading, record: TraceRecord): boolean =>
      record.width === reading.width &&
      record.width >= 28 &&
      !this.shown.has(record) &&
      !["constant", "argument"].includes(this.reference.find(record)[0]?.operation ?? "") &&
      countDifferingBytes(reading, record) <= Math.ceil(record.width / 64);
    const slips = this.reference.records.filter((record) => likelyReadings(value).some((each) => isSlip(each, record)));
    const slip = place(this.reference, value, this.items.slice(0, at), slips, false);
    if (slip?.evidence === "likeness") return slip;

    // Or it stands between two right values, in a place where every other round has a right one.
    const [before, after] = [this.items[at - 1]?.match, this.items[at + 1]?.match];
    const namesakes = this.items.filter((item) => withoutDigits(item.value.label) === withoutDigits(value.label));
    const rightNamesakes = namesakes.filter(({ match }) => match).length;
    if (!before || !after || rightNamesakes < 5 || namesakes.length - rightNamesakes > 1) return undefined;
    const between = this.reference.records.filter(
      (record) => record.index > before.record.index && record.index < after.record.index && !this.shown.has(record),
    );
    const gap = place(this.reference, value, this.items, between, false);
    return gap?.evidence === "habit" ? gap : undefined;
  }

  /** A date or a count is a number too, and one in decimal needs some reason to be taken for a value. */
  private isCredible(at: number, { record, reading, evidence }: Placement): boolean {
    const { value } = itemAt(this.items, at);
    if (evidence === "likeness") return true;
    const isUndercut = this.items.slice(at + 1, at + 1 + LOOK_AHEAD).some(({ match, value: later }) => {
      const earliest = match?.isNew && later.lines[0] !== value.lines[0] ? match.aliases[0] : undefined;
      if (!earliest || isOfKeySchedule(earliest) !== isOfKeySchedule(record)) return false;
      const isGiven = earliest.operation === "argument";
      return earliest.index < record.index && (!isGiven || labelSuggests(value.label, record) === 0);
    });
    const hasReason = evidence === "habit" || labelSuggests(value.label, record) > 0;
    if (this.confirmed.has(record)) return labelSuggests(value.label, record) > 0 && !/decrypt|plain|block/.test(value.label);
    if (this.confirmed.has(this.reference.output)) return false;
    const looksLikeCount = reading.width <= 48 && (reading.notation === "decimal" || /^\d+$/.test(reading.value.toString(16)));
    return !isUndercut && (hasReason || !looksLikeCount);
  }

  /** `known` is what a mistake has explained: only better evidence than its own can come before it. */
  byPlace(known: Wrong | undefined): Wrong | undefined {
    const suspects = this.suspects.filter((at) => likelyReadings(itemAt(this.items, at).value).length > 0);
    const isBlock = (at: number): boolean => this.items[at]?.value.readings.some(({ width }) => width === this.reference.output.width) ?? false;
    const lastBlock = suspects.findLast(isBlock);
    const unconfirmed = this.reference.records.filter((record) => !this.confirmed.has(record));

    for (const at of suspects.slice(0, MOST_SUSPECTS)) {
      const { value } = itemAt(this.items, at);
      if (known && (value.lines[0] ?? 0) >= (known.lines[0] ?? 0)) break;
      const wrong = { at, lines: value.lines, mistakes: [], explained: [] };
      const { output } = this.reference;
      const open = this.confirmed.has(output) && this.isOpen(output, at) ? [...unconfirmed, output] : unconfirmed;
      const placement = place(this.reference, value, this.items.slice(0, at), open, at === lastBlock);
      const misprint = placement?.evidence === "likeness" ? undefined : this.misprintAt(at);
      if (misprint && this.confirmed.has(misprint.record)) return { ...wrong, ...misprint, isIsolated: true };
      if (placement && !known && this.isCredible(at, placement)) {
        return { ...wrong, ...placement, isGuess: placement.evidence === "order" };
      }
    }
    return known;
  }
}

export function findFirstWrong(
  reference: Reference,
  items: readonly Item[],
  faults: readonly FaultyRun[],
): Wrong | undefined {
  const search = new Search(reference, items);
  return search.byPlace(search.byMistake(faults));
}
