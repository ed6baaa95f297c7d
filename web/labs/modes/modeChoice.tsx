/** The modes being compared: what they are called, how a link names them, and their buttons. */
import { type ReactNode, useMemo } from "react";
import type { CipherInfo, ModeInfo } from "../../engine/crypto/catalogue";
import type { Core } from "../../engine/crypto/core";
import type { LabProps, LinkReader } from "../../ui/link/link";
import styles from "./lab.module.css";

export const MOST_MODES = 4;

const NOTES: Partial<Record<string, readonly [caption: string, idea: string]>> = {
  ecb: ["electronic codebook", "takes each block alone, so equal blocks stay equal."],
  cbc: ["cipher block chaining", "first mixes each block with the ciphertext before it."],
  cfb: ["cipher feedback", "encrypts the last ciphertext to make a pad for the next block."],
  cfb8: [
    "cipher feedback, a byte at a time",
    "shifts in each byte sent, and spends a call on each.",
  ],
  cfb1: ["cipher feedback, a bit at a time", "shifts in each bit sent, and spends a call on each."],
  ofb: ["output feedback", "makes its pad by encrypting the IV again and again."],
  ctr: ["counter", "makes its pad by encrypting the IV, then IV + 1, and so on."],
  "cbc-mac": [
    "only the tag is sent",
    "keeps just the last block of CBC, as a tag. It hides nothing.",
  ],
  ocb1: [
    "offset codebook, 2001",
    "masks each block with an offset, and encrypts their xor as a tag.",
  ],
  ocb3: ["offset codebook, RFC 7253", "is today’s OCB: offsets and a tag, for 128-bit blocks."],
};

export const titleOf = (mode: string): string => mode.toUpperCase();
export const captionOf = (mode: string): string => NOTES[mode]?.[0] ?? "";
/** The rest of a sentence that starts with the mode's name. */
export const ideaOf = (mode: string): string => NOTES[mode]?.[1] ?? "";

/** A stream cipher has no blocks for a mode to chain. */
export const blockCiphersOf = (core: Core): CipherInfo[] =>
  core.ciphers.filter(({ isStream }) => !isStream);

export const suits = (mode: ModeInfo, cipher: CipherInfo): boolean => mode.fits(cipher);

interface ModeChoiceOptions {
  readonly lab: LabProps;
  readonly link: LinkReader;
  readonly core: Core;
  readonly cipher: CipherInfo;
}

export interface ModeChoice {
  /** It keeps its identity until it changes, so it can key a memo. */
  readonly modes: readonly string[];
  readonly picker: ReactNode;
}

/** `usual` is the worked example's list. A MAC is offered only where no ciphertext is needed. */
export function useModeChoice(
  { lab, link, core, cipher }: ModeChoiceOptions,
  usual: string,
  offersMac = false,
): ModeChoice {
  const offered = core.modes.filter(
    (mode) =>
      (offersMac || !mode.tagOnly) && blockCiphersOf(core).some((each) => suits(mode, each)),
  );
  const names = offered.map(({ name }) => name);
  let asked = [...new Set((lab.params.modes ?? usual).toLowerCase().split(","))];
  if (asked.length > MOST_MODES || asked.some((name) => !names.includes(name))) {
    link.reject("modes", `one to four of ${names.join(", ")}`, usual);
    asked = usual.split(",");
  }
  const unsuited = asked.filter((name) => !suits(core.mode(name), cipher));
  const list = asked.filter((name) => !unsuited.includes(name)).join() || usual;
  const modes = useMemo(() => list.split(","), [list]);

  function toggle(mode: ModeInfo): void {
    // A fifth mode takes the place of the one that has been there longest.
    const next = modes.includes(mode.name)
      ? modes.filter((name) => name !== mode.name)
      : [...modes, mode.name].slice(-MOST_MODES);
    if (next.length === 0) return;
    const other = blockCiphersOf(core).find((each) => suits(mode, each));
    const change = suits(mode, cipher) ? {} : { cipher: other?.name };
    lab.setParams({ modes: next.join(), select: undefined, ...change });
  }

  const picker = (
    <div className={styles.picker} role="group" aria-label="Modes to compare, up to four">
      {offered.map((mode) => (
        <button
          key={mode.name}
          type="button"
          title={`${titleOf(mode.name)} ${ideaOf(mode.name)}`}
          aria-pressed={modes.includes(mode.name)}
          onClick={() => toggle(mode)}
        >
          {titleOf(mode.name)}
        </button>
      ))}
      {unsuited.map((name) => (
        <p key={name} role="note">
          {titleOf(name)} is left out: it is not defined for {8 * cipher.blockSize}-bit blocks.
        </p>
      ))}
    </div>
  );
  return { modes, picker };
}
