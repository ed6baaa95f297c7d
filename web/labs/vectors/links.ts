/** Where a result opens. */
import { MAX_TRACED_MESSAGE_SIZE } from "../../engine/crypto/crypt";
import { cipherTitle } from "../../engine/crypto/titles";
import type { Run } from "../../engine/vectors/rows";
import { linkTo } from "../../ui/link/link";

export interface LabLink {
  readonly title: string;
  readonly href: string;
}

const LONGEST_STREAM_BLOCK = 16;
/** Browsers differ in the longest address that they take, but all take this many digits. */
const LONGEST_LINKED_HEX = 60_000;

function labOf(run: Run, blockSize: number): LabLink | undefined {
  const { cipher, mode, direction, key, iv, ad, input, padding = "none" } = run;
  if (mode === "ecb" || mode === "stream") {
    const size = mode === "ecb" ? blockSize : LONGEST_STREAM_BLOCK;
    const block = input.slice(0, 2 * size);
    if (!block || (mode === "ecb" && block.length < 2 * size)) return undefined;
    const href = linkTo(`/cipher/${cipher}`, { key, block, direction });
    return { title: `the ${cipherTitle(cipher)} lab`, href };
  }
  // The labs of the modes start from the plaintext, whichever way they run.
  const message = direction === "encrypt" ? input : run.expected;
  const isTooLong = Math.max(message.length, ad?.length ?? 0) > 2 * MAX_TRACED_MESSAGE_SIZE;
  const isUnusual = (run.tagSize ?? blockSize) !== blockSize || run.counterSize !== undefined;
  if (isTooLong || isUnusual || (direction === "decrypt" && (run.detour ?? !message)))
    return undefined;
  const shared = { cipher, key, message, messageAs: "hex", direction };
  if (mode.startsWith("ocb")) {
    const href = linkTo("/ocb", { version: mode, ...shared, nonce: iv, ad, adAs: ad && "hex" });
    return { title: "the OCB lab", href };
  }
  return message
    ? { title: "the modes lab", href: linkTo("/modes", { modes: mode, ...shared, iv, padding }) }
    : undefined;
}

/** The lab that steps through it, if one can, and the calculator. */
export function linksFor(run: Run, blockSize: number): LabLink[] {
  const { cipher, mode, direction, key, iv, ad, input, padding } = run;
  const lab = labOf(run, blockSize);
  const calculator = linkTo("/calculator", {
    ...{ cipher, mode, direction, key, iv, ad, input, padding: padding ?? "none" },
    ...{ inputAs: "hex", adAs: ad && "hex", tagBytes: run.tagSize, counterBytes: run.counterSize },
  });
  return [
    ...(lab ? [lab] : []),
    ...(calculator.length < LONGEST_LINKED_HEX
      ? [{ title: "the calculator", href: calculator }]
      : []),
  ];
}
