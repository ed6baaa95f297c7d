/** Says what a register holds in the textbook's terms. Every value is read from the C's traces. */
import { findRecord, recordOf } from "../../../engine/crypto/trace";
import { binaryOf, hexOf, numberOf } from "../../../engine/crypto/values";

import type { Meaning } from "../../../figures/pipeline/Datapath";
import { plainName } from "../../../figures/pipeline/naming";
import { type DesChannel, type DesRun, ROUNDS } from "./run";

const FIXED: readonly (readonly [RegExp, string])[] = [
  [/^sp(\d)$/, "the table for S_$1"],
  [/^kp$/, "points to next key"],
  [/^n$/, "counts the rounds"],
];

function describe(name: string, round: number, key: number, { textbook }: DesChannel): string {
  const traced = (record: string) => recordOf(textbook.cipher, record, round);
  const box = name.charAt(1);
  if (name === "l") return `L_${round} = ${hexOf(traced(`L${round}`))}`;
  if (name === "r" || name === "f") return `R_${round} = ${hexOf(traced(`R${round}`))}`;
  if (name.startsWith("i")) return `${binaryOf(traced(`B${box}`))}, into S_${box}`;
  if (name.startsWith("s")) return `S_${box} = ${binaryOf(traced(`S${box}`))}, after P`;
  if (name.startsWith("k")) return `K_${key}, ${name === "k0" ? "even" : "odd"} groups`;
  return `E ⊕ K_${key}, ${name === "u" ? "even" : "odd"}`;
}

export function desMeaning({ channels, input }: DesRun): Meaning {
  return (tag, value) => {
    const name = plainName(tag.name, tag.channel);
    const fixed = FIXED.find(([pattern]) => pattern.test(name));
    if (fixed) return name.replace(...fixed);
    const channel = channels[tag.channel ?? 0];
    if (!channel) return undefined;

    const round = (tag.iteration ?? -1) + 1;
    const key = input.direction === "decrypt" ? ROUNDS + 1 - round : round;
    // Each version of the loop groups its XORs in its own way, so these have no traced twin.
    if (/^[eo]\d$/.test(name)) return `part of R_${round}`;
    if (/^t[lh]?$/.test(name)) return `towards E ⊕ K_${key}`;

    const { cipher } = channel.software;
    const traced = findRecord(cipher, name === "tmp" ? "r" : name, round);
    const agrees = traced?.call === cipher && traced.width <= 32 && numberOf(traced) === value;
    return agrees ? describe(traced.name, round, key, channel) : undefined;
  };
}
