/**
 * The super optimizer: branch and bound over what to issue in each cycle.
 *
 * Two choices are never worth trying. A slot is not left empty while an operation could fill it,
 * and an operation does not go alone if its partner could go with it: in either case, moving the
 * later operation up cannot delay anything. So the only choice is which ready operations wait.
 */
import { at } from "../checked";
import { type Design, MULTIPLIERS, partnersOf } from "./design";
import type { Pair, Round } from "./round";

export interface Schedule {
  /** Cycles until every result is ready. */
  readonly length: number;
  /** For each cycle, its filled slots, each of one operation or a fused pair. */
  readonly words: readonly (readonly (readonly number[])[])[];
  readonly pairs: readonly Pair[];
  /** No schedule is shorter than either: the longest chain with the best fusing, and the slots needed over the width. */
  readonly bounds: { readonly path: number; readonly slots: number };
  /** False if the budget ran out first. */
  readonly isProven: boolean;
  /** How many instruction words were tried. */
  readonly tried: number;
}

export const USUAL_BUDGET = 20_000;
const UNPLACED = Infinity;

class Search {
  private readonly partners: (number | undefined)[];
  private readonly inputs: Round["edges"][];
  /** The fewest cycles from each operation's issue to the end of the round. */
  private readonly tails: number[] = [];
  /** Most urgent first. An operation comes after any that it may share a cycle with. */
  private readonly order: number[];
  private readonly cycles: number[];
  private readonly words: number[][][] = [];
  /** The earliest cycle in which each state has been reached. */
  private readonly seen = new Map<string, number>();
  private best: Pick<Schedule, "length" | "words"> = { length: Infinity, words: [] };
  private tried = 0;
  private ranOut = false;

  constructor(
    private readonly round: Round,
    private readonly design: Design,
    private readonly budget: number,
  ) {
    const { operations, edges } = round;
    this.partners = partnersOf(round, design);
    this.inputs = operations.map(({ id }) => edges.filter(({ to }) => to === id));
    this.cycles = operations.map(() => UNPLACED);

    // An operation that is the second of a pair cannot also be the first of one.
    const alone: number[] = [];
    for (const { id, latency } of operations.toReversed()) {
      const partner = this.partners[id];
      const onward = edges.filter(({ from }) => from === id);
      const through = (each: Round["edges"]): number =>
        Math.max(latency, ...each.map((edge) => edge.latency + at(this.tails, edge.to)));
      alone[id] = through(onward);
      this.tails[id] =
        partner === undefined
          ? through(onward)
          : Math.min(
              through(onward),
              Math.max(at(alone, partner), through(onward.filter(({ to }) => to !== partner))),
            );
    }
    this.order = operations
      .map(({ id }) => id)
      .sort((a, b) => at(this.tails, b) - at(this.tails, a) || a - b);
  }

  run(): Schedule {
    const bounds = {
      path: Math.max(0, ...this.tails),
      slots: Math.ceil(this.slotsFor(() => true) / this.design.width),
    };
    this.startCycle(0);
    const pairs = this.best.words
      .flat()
      .flatMap(([first = 0, second]): Pair[] => (second === undefined ? [] : [[first, second]]));
    return { ...this.best, pairs, bounds, isProven: !this.ranOut, tried: this.tried };
  }

  private isOpen = (id: number): boolean => this.cycles[id] === UNPLACED;

  /** The fewest slots that can hold these operations. Pairs form a forest, so matching from the leaves is best. */
  private slotsFor(includes: (id: number) => boolean): number {
    const isTaken = new Uint8Array(this.cycles.length);
    let slots = 0;
    this.partners.forEach((partner, id) => {
      if (!includes(id) || isTaken[id]) return;
      slots++;
      if (partner !== undefined) isTaken[partner] = 1;
    });
    return slots;
  }

  /** Whether the operations that are left could still end before the best so far does. */
  private isPromising(cycle: number): boolean {
    const deadlines = new Set(this.order.filter(this.isOpen).map((id) => at(this.tails, id)));
    return [...deadlines].every((tail) => {
      const urgent = this.slotsFor((id) => this.isOpen(id) && at(this.tails, id) >= tail);
      return cycle + Math.ceil(urgent / this.design.width) - 1 + tail < this.best.length;
    });
  }

  private isReady(id: number, cycle: number, fedBy?: number): boolean {
    return (
      this.isOpen(id) &&
      at(this.inputs, id).every(
        ({ from, latency }) => from === fedBy || at(this.cycles, from) + latency <= cycle,
      )
    );
  }

  private startCycle(cycle: number): void {
    const { operations } = this.round;
    const waits = operations.map(({ id, latency }) =>
      Math.max(0, at(this.cycles, id) + latency - cycle),
    );
    if (!waits.includes(UNPLACED)) {
      const length = cycle + Math.max(0, ...waits);
      if (length < this.best.length)
        this.best = { length, words: structuredClone(this.words.slice(0, cycle)) };
      return;
    }
    if (!this.isPromising(cycle)) return;
    const state = waits.map((wait) => (wait === UNPLACED ? "-" : wait)).join("");
    if ((this.seen.get(state) ?? Infinity) <= cycle) return;
    this.seen.set(state, cycle);
    this.words[cycle] = [];
    this.fill(cycle, 0, MULTIPLIERS);
  }

  /** Tries every way to fill the rest of this cycle's word from `order`, starting at `place`. */
  private fill(cycle: number, place: number, multipliers: number): void {
    const word = at(this.words, cycle);
    const fits = (id: number): boolean =>
      word.length < this.design.width &&
      this.isReady(id, cycle) &&
      (multipliers > 0 || !this.multiplies(id));
    const next = this.order.findIndex((id, index) => index >= place && fits(id));
    if (next < 0) {
      if (this.order.some(fits)) return;
      this.tried++;
      this.startCycle(cycle + 1);
      return;
    }

    const id = at(this.order, next);
    const partner = this.partners[id];
    const slot = partner !== undefined && this.isReady(partner, cycle, id) ? [id, partner] : [id];
    word.push(slot);
    for (const each of slot) this.cycles[each] = cycle;
    this.fill(cycle, next + 1, multipliers - Number(this.multiplies(id)));
    for (const each of slot) this.cycles[each] = UNPLACED;
    word.pop();

    const canWait = cycle + 1 + at(this.tails, id) < this.best.length;
    if (!canWait || !this.couldStillWin(cycle)) return;
    if (this.tried >= this.budget) this.ranOut = true;
    else this.fill(cycle, next + 1, multipliers);
  }

  /** The bound at the start of this cycle, again, since the best may have improved. */
  private couldStillWin(cycle: number): boolean {
    const issued = at(this.words, cycle).flat();
    for (const id of issued) this.cycles[id] = UNPLACED;
    const isPromising = this.isPromising(cycle);
    for (const id of issued) this.cycles[id] = cycle;
    return isPromising;
  }

  private multiplies(id: number): boolean {
    return at(this.round.operations, id).size === "long";
  }
}

/** The shortest round that `budget` instruction words find. The first schedule always completes. */
export function optimise(round: Round, design: Design, budget = USUAL_BUDGET): Schedule {
  return new Search(round, design, budget).run();
}
