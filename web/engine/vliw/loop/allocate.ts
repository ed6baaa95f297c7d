/** Gives real registers to a modulo schedule: colours the arcs that values make round the kernel. */

import { at } from "../../checked";
import { cheapest, largest, modulo } from "../collections";
import { numberOf, partnerOf, sideOf, type SideIndex } from "../machines/registers";
import type { Random } from "../random";
import { sideOfHolder, type Holder, type LoopModel, type Moment } from "./model";
import type { Arrangement } from "./state";

/** A holder's cycles, all within the iteration that writes it. */
interface Stay {
  readonly id: number;
  readonly holder: Holder;
  readonly start: number;
  readonly length: number;
  readonly firstLanding: number;
  readonly lastLanding: number;
  /** The last cycle, in the first iteration, in which a value from before the loop is needed. */
  readonly initialUntil: number;
  readonly rivals: Stay[];
  register: string;
}

/** One stay, or the two of a pair, and the registers that the first may take. */
interface Party {
  readonly stays: readonly Stay[];
  readonly choices: readonly string[];
}

export type Allocation = { readonly moves: number } & (
  { readonly registers: string[] } | { readonly registers?: undefined; readonly crowded: SideIndex }
);

const REPAIRS_PER_VALUE = 12;

function stayOf(holder: Holder, id: number, ii: number, cycles: readonly number[]): Stay {
  const cycleOf = ({ operation, delay }: Moment): number => at(cycles, operation) + delay;
  const moments = [...holder.reads, ...holder.landings];
  const landings = holder.landings.map(cycleOf);
  const start = holder.birth ? cycleOf(holder.birth) : 0;
  const end = largest(moments.map((moment) => cycleOf(moment) + moment.lap * ii));
  return {
    ...{ id, holder, start, length: holder.birth ? end - start + 1 : ii },
    ...{ firstLanding: Math.min(...landings), lastLanding: largest(landings) },
    initialUntil: largest(moments.filter(({ lap }) => lap > 0).map(cycleOf)),
    rivals: [],
    register: "",
  };
}

/** In the kernel; or in the prologue, before `a` is first read; or in the epilogue, after its last write. */
function disturbs(a: Stay, b: Stay, ii: number): boolean {
  if (modulo(b.start - a.start, ii) < a.length) return true;
  if (a.holder.liveIn && (b.holder.liveIn || b.firstLanding <= a.initialUntil)) return true;
  return a.holder.liveOut && (b.holder.liveOut || b.lastLanding >= a.start);
}

/** Those that the source asks for come first, and registers that hold other arguments last. */
function choicesFor(
  model: LoopModel,
  stays: readonly Stay[],
  side: SideIndex,
  barred: (stay: Stay, register: string) => boolean,
): string[] {
  const { usable, machine, procedure } = model;
  const suits = (stay: Stay, register: string): boolean =>
    usable.includes(register) &&
    !barred(stay, register) &&
    (!stay.holder.isPredicate || machine.predicates.includes(register));
  const [first, second] = [at(stays, 0), stays[1]];
  const { name } = first.holder;
  const argument = procedure.parameters.find((parameter) => parameter.name === name)?.register;
  const wanted = procedure.preferredRegisters.get(name) ?? argument ?? name;
  const rank = (register: string): number => {
    if (register === wanted) return -1;
    const isSpokenFor =
      procedure.parameters.some((parameter) => parameter.register === register) ||
      [...procedure.preferredRegisters.values()].includes(register);
    return Math.max(usable.indexOf(register), isSpokenFor ? usable.indexOf("B3") - 0.5 : 0);
  };
  return usable
    .filter((register) => sideOf(register) === side && suits(first, register))
    .filter(
      (register) => !second || (numberOf(register) % 2 === 0 && suits(second, partnerOf(register))),
    )
    .sort((a, b) => rank(a) - rank(b));
}

function assign({ stays }: Party, register: string): void {
  stays.forEach((stay, index) => (stay.register = index === 0 ? register : partnerOf(register)));
}

/** How many rivals sit in each register that the party could start at. */
function clashesOf({ stays }: Party): Map<string, number> {
  const clashes = new Map<string, number>();
  stays.forEach(({ rivals }, index) => {
    for (const { register } of rivals) {
      const key = index === 0 || register === "" ? register : partnerOf(register);
      clashes.set(key, (clashes.get(key) ?? 0) + 1);
    }
  });
  return clashes;
}

const isClashing = ({ stays }: Party): boolean =>
  stays.some(({ register, rivals }) => rivals.some((rival) => rival.register === register));

/** First fit, the choosiest first; then clashes are moved on until none is left. Returns the repairs made. */
function colour(parties: Party[], random: Random): { repairs: number; coloured: boolean } {
  if (parties.some(({ choices }) => choices.length === 0)) return { repairs: 0, coloured: false };
  const lengthOf = ({ stays }: Party): number => at(stays, 0).length;
  parties.sort((a, b) => a.choices.length - b.choices.length || lengthOf(b) - lengthOf(a));
  for (const party of parties) {
    const clashes = clashesOf(party);
    assign(party, cheapest(party.choices, (register) => clashes.get(register) ?? 0) ?? "");
  }
  for (let repairs = 0; ; repairs++) {
    const clashing = parties.filter(isClashing);
    if (clashing.length === 0 || repairs === REPAIRS_PER_VALUE * parties.length) {
      return { repairs, coloured: clashing.length === 0 };
    }
    const party = random.pick(random.fraction() < 0.8 ? clashing : parties);
    const clashes = clashesOf(party);
    const costOf = (register: string): number =>
      (clashes.get(register) ?? 0) +
      1.1 * random.fraction() +
      (register === party.stays[0]?.register ? 0.5 : 0);
    assign(party, cheapest(party.choices, costOf) ?? "");
  }
}

export function allocate(
  model: LoopModel,
  ii: number,
  { cycles, sides }: Arrangement,
  random: Random,
): Allocation {
  const all = model.holders.map((holder, id) => stayOf(holder, id, ii, cycles));
  const zeroRows = model.operations.flatMap(({ instruction }, operation) =>
    instruction.mnemonic === "ZERO" && model.machine.zeroSubtracts
      ? [at(cycles, operation) % ii]
      : [],
  );
  const barred = ({ holder }: Stay, register: string): boolean =>
    numberOf(register) === 0 &&
    holder.reads.some(({ operation }) => zeroRows.includes(at(cycles, operation) % ii));
  let moves = 0;
  for (const side of [0, 1]) {
    const stays = all.filter(({ holder }) => sideOfHolder(holder, sides) === side);
    for (const stay of stays) {
      stay.rivals.push(
        ...stays.filter(
          (other) => other !== stay && (disturbs(stay, other, ii) || disturbs(other, stay, ii)),
        ),
      );
    }
    const parties = stays.flatMap((stay): Party[] => {
      const { partner } = stay.holder;
      const members = partner ? [stay, at(all, partner.holder)] : [stay];
      return partner?.isHigh
        ? []
        : [{ stays: members, choices: choicesFor(model, members, side, barred) }];
    });
    const { repairs, coloured } = colour(parties, random);
    // About what the same time would buy in moves of the search.
    moves += (40 + repairs) * (1 + stays.length);
    if (!coloured) return { moves, crowded: side };
  }
  return { moves, registers: all.map(({ register }) => register) };
}
