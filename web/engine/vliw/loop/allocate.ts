/** Gives real registers to a modulo schedule: colours the arcs that values make round the kernel. */

import { at } from "../../checked";
import { cheapest, largest, modulo } from "../collections";
import {
  numberOf,
  partnerOf,
  PRESERVED,
  registerAt,
  sideOf,
  type SideIndex,
} from "../machines/registers";
import type { Random } from "../../random";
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
}

/** One stay, or the two of a pair. */
interface Party {
  readonly stays: readonly Stay[];
  /** The numbers of the registers that the first may take, the best first. */
  readonly choices: readonly number[];
  readonly rivals: Party[];
  /** The choices that no rival has taken. */
  open: readonly number[];
  chosen: number;
}

export type Allocation = { readonly moves: number } & (
  { readonly registers: string[] } | { readonly registers?: undefined; readonly crowded: SideIndex }
);

const TRIES = 12;
const NONE = -1;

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
): number[] {
  const { usable, machine, procedure } = model;
  const suits = (stay: Stay, register: string): boolean =>
    usable.includes(register) &&
    !barred(stay, register) &&
    (!stay.holder.isPredicate || machine.predicates.includes(register));
  const [first, second] = [at(stays, 0), stays[1]];
  const { name } = first.holder;
  const argument = procedure.parameters.find((parameter) => parameter.name === name)?.register;
  const wanted = procedure.preferredRegisters.get(name) ?? argument ?? name;
  const spokenFor = [
    ...procedure.parameters.map(({ register }) => register),
    ...procedure.preferredRegisters.values(),
  ];
  const rank = (register: string): number => {
    if (register === wanted) return 0;
    return PRESERVED.includes(register) ? 3 : spokenFor.includes(register) ? 2 : 1;
  };
  return usable
    .filter((register) => sideOf(register) === side && suits(first, register))
    .filter(
      (register) => !second || (numberOf(register) % 2 === 0 && suits(second, partnerOf(register))),
    )
    .sort((a, b) => rank(a) - rank(b))
    .map(numberOf);
}

/**
 * One try of Brélaz's rule: always serve the party with the fewest registers left. A careless try
 * picks at random, which gets past arcs that do not meet up round the kernel.
 */
function colour(parties: readonly Party[], random: Random, careless: boolean): boolean {
  for (const party of parties) Object.assign(party, { open: party.choices, chosen: NONE });
  const urgency = ({ chosen, open, stays }: Party): number =>
    chosen === NONE
      ? open.length - at(stays, 0).length / 1000 + (careless ? random.fraction() / 2 : 0)
      : Infinity;
  for (let party; (party = cheapest(parties, urgency));) {
    const { open, rivals, stays } = party;
    const waiting = rivals.filter(({ chosen }) => chosen === NONE);
    // A register that its rivals have lost already costs them nothing.
    const harm = (number: number): number =>
      waiting.filter((rival) => rival.open.includes(number)).length + 2 * random.fraction();
    const number = careless ? cheapest(open, harm) : open[0];
    if (number === undefined) return false;
    party.chosen = number;
    for (const rival of waiting) {
      rival.open = rival.open.filter(
        (other) => other + rival.stays.length <= number || other >= number + stays.length,
      );
    }
  }
  return true;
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
  const clash = (a: Party, b: Party): boolean =>
    a.stays.some((first) =>
      b.stays.some((second) => disturbs(first, second, ii) || disturbs(second, first, ii)),
    );
  const registers = all.map(() => "");
  let moves = 0;
  for (const side of [0, 1]) {
    const parties = all.flatMap((stay): Party[] => {
      const { partner } = stay.holder;
      if (partner?.isHigh || sideOfHolder(stay.holder, sides) !== side) return [];
      const stays = partner ? [stay, at(all, partner.holder)] : [stay];
      return [
        {
          stays,
          choices: choicesFor(model, stays, side, barred),
          rivals: [],
          open: [],
          chosen: NONE,
        },
      ];
    });
    for (const party of parties)
      party.rivals.push(...parties.filter((other) => other !== party && clash(party, other)));
    for (let tries = 1; ; tries++) {
      // About what the same time would buy in moves of the search.
      moves += 10 * (1 + parties.length);
      if (colour(parties, random, tries > 1)) break;
      if (tries === TRIES) return { moves, crowded: side };
    }
    for (const { stays, chosen } of parties) {
      stays.forEach(({ id }, half) => (registers[id] = registerAt(side, chosen + half)));
    }
  }
  return { moves, registers };
}
