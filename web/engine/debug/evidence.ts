/** An error spreads, so a right value vouches for all that it was made from. Only the rest can be wrong. */
import type { TraceRecord } from "../crypto/trace";
import type { Item, Match } from "./align";
import type { FaultyRun } from "./mistakes";
import { labelSuggests } from "./names";
import type { Placement } from "./place";
import type { Reference } from "./reference";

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

export class Evidence {
  /** The records whose values the log has. */
  readonly shown = new Set<TraceRecord>();
  readonly confirmed = new Set<TraceRecord>();
  /** The items that could be values, and match nothing. */
  readonly suspects: readonly number[];

  constructor(
    private readonly reference: Reference,
    private readonly items: readonly Item[],
    vouches: (match: Match) => boolean = () => true,
  ) {
    for (const { match } of items) {
      if (!match?.aliases[0] || !vouches(match)) continue;
      reference.confirm(match.aliases[0], this.confirmed);
      for (const alias of match.aliases) this.shown.add(alias);
    }
    // A copy of a right value is as right as its original.
    for (const record of reference.records) {
      if (reference.find(record).some((alias) => this.confirmed.has(alias)))
        this.confirmed.add(record);
    }
    this.suspects = items.flatMap(({ match, value }, index) =>
      !match && value.readings.length > 0 ? [index] : [],
    );
  }

  /**
   * Whether the item at `index` could be a wrong value of the record. The last round's state is the
   * output, but a program may yet spoil it on the way out.
   */
  isOpen(record: TraceRecord, index: number): boolean {
    if (!this.confirmed.has(record)) return true;
    const { output } = this.reference;
    const isFinalOutput = ({ match, value }: Item, other: number): boolean =>
      match?.aliases.includes(output) === true &&
      (other > index || labelSuggests(value.label, output) > 0);
    return record === output && !this.items.some(isFinalOutput);
  }
}
