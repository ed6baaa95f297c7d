/**
 * Makes an exercise from its kind and seed. Links go out to classes, so what a seed means must
 * never change: each kind draws its numbers in a fixed order, and a test freezes the results.
 */
import type { TracedCore } from "../crypto/traced-core";
import { Random } from "../random";
import type { Exercise, Kind, Problem } from "./exercise";
import { mixColumn, tableColumn } from "./kinds/aes";
import { desRound, sBoxLookup } from "./kinds/des";
import { handSchedule, loopBounds } from "./kinds/loops";
import { cbcDamage, ocbOffset } from "./kinds/modes";

const MAKERS: Record<Kind, (core: TracedCore, random: Random) => Problem> = {
  sbox: sBoxLookup,
  "des-round": desRound,
  "mix-columns": mixColumn,
  "t-table": tableColumn,
  "cbc-damage": cbcDamage,
  "ocb-offset": ocbOffset,
  bounds: (_, random) => loopBounds(random),
  schedule: (_, random) => handSchedule(random),
};

/** FNV-1a, 32 bits. */
export function hashOf(text: string): number {
  const bytes = new TextEncoder().encode(text);
  return bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0;
}

export function generate(core: TracedCore, kind: Kind, seed: number): Exercise {
  // With the kind mixed in, one exercise of a student's set does not show the working of another.
  return { kind, seed, ...MAKERS[kind](core, new Random(hashOf(`${kind} ${seed}`))) };
}
