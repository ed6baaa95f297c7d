/** The damage to be done: read from the link, set in the toolbar, and put into words. */
import type { ReactNode } from "react";
import { at } from "../../../engine/checked";
import type { Damage } from "../../../engine/experiments/damage";
import { isPrintable, letterOf } from "../../../figures/modes/letters";
import { Segmented } from "../../../ui/controls/Segmented";
import { PlaceField, readPlace } from "../Frame";
import type { Experiment } from "../useExperiment";

const KINDS = [
  { value: "flip", label: "Flip a bit" },
  { value: "iv", label: "Flip an IV bit" },
  { value: "swap", label: "Swap blocks" },
  { value: "drop", label: "Drop a block" },
  { value: "forge", label: "Change a character" },
] as const;

/** In the worked example these turn the 1 of $100 into a 9. */
const USUAL = { byte: 10, bit: 5, block: 2, to: "9" };
const USUAL_IV_BYTE = 2;

const isCharacter = (text: string): boolean => text.length === 1 && isPrintable(text.charCodeAt(0));

function countOf(kind: Damage["kind"], { setup: { message, iv } }: Experiment): number {
  const wholeBlocks = Math.floor(message.length / iv.length);
  const counts = { iv: iv.length, swap: wholeBlocks - 1, drop: wholeBlocks };
  return kind === "flip" || kind === "forge" ? message.length : counts[kind];
}

export function readDamage(experiment: Experiment): Damage {
  const { lab, link } = experiment;
  const kind = link.choice("damage", ["flip", "iv", "swap", "drop", "forge"]);
  const count = countOf(kind, experiment);
  if (kind === "swap" || kind === "drop") {
    return { kind, block: readPlace(experiment, "block", USUAL.block, count) };
  }
  const byte = readPlace(experiment, "byte", kind === "iv" ? USUAL_IV_BYTE : USUAL.byte, count);
  if (kind !== "forge") return { kind, byte, bit: link.integer("bit", USUAL.bit, 1, 8) - 1 };
  const { to = USUAL.to } = lab.params;
  if (!isCharacter(to)) link.reject("to", "one ASCII character", USUAL.to);
  return { kind, byte, wanted: (isCharacter(to) ? to : USUAL.to).charCodeAt(0) };
}

export function describeDamage(damage: Damage, message: Uint8Array): string {
  if ("block" in damage) {
    const number = damage.block + 1;
    return damage.kind === "drop"
      ? `Block ${number} of the ciphertext is lost.`
      : `Blocks ${number} and ${number + 1} of the ciphertext change places.`;
  }
  if (damage.kind === "forge") {
    const [from, to] = [at(message, damage.byte), damage.wanted].map(letterOf);
    return `A forger with no key wants the “${from}” at byte ${damage.byte + 1} to read “${to}”, and flips the bits in which they differ.`;
  }
  const target = damage.kind === "iv" ? "IV" : "ciphertext";
  return `Bit ${damage.bit + 1}, from the left, of byte ${damage.byte + 1} of the ${target} is flipped.`;
}

export function DamageFields({
  experiment,
  damage,
}: {
  experiment: Experiment;
  damage: Damage;
}): ReactNode {
  const { setParams } = experiment.lab;
  const count = countOf(damage.kind, experiment);
  return (
    <>
      <Segmented
        label="Damage"
        options={KINDS}
        value={damage.kind}
        onChange={(kind) => setParams({ damage: kind, byte: undefined, step: undefined })}
      />
      {"block" in damage ? (
        <PlaceField
          label="Block"
          count={count}
          value={damage.block}
          onChange={(block) => setParams({ block })}
        />
      ) : (
        <PlaceField
          label="Byte"
          count={count}
          value={damage.byte}
          onChange={(byte) => setParams({ byte })}
        />
      )}
      {"bit" in damage && (
        <PlaceField
          label="Bit"
          count={8}
          value={damage.bit}
          onChange={(bit) => setParams({ bit })}
        />
      )}
      {damage.kind === "forge" && (
        <label>
          Make it{" "}
          <input
            value={letterOf(damage.wanted)}
            onFocus={({ target }) => target.select()}
            onChange={({ target }) => {
              const typed = target.value.replace(letterOf(damage.wanted), "");
              if (isCharacter(typed)) setParams({ to: typed });
            }}
          />
        </label>
      )}
    </>
  );
}
