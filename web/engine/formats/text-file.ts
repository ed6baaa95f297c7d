/** Text as editors, shells and word processors save it. */
import { InputError } from "../errors";

/** The first bytes, in hex, of files that people mistake for text. */
const SIGNATURES: readonly (readonly [RegExp, string])[] = [
  [/^504b0304/, "a zip archive or an Office document. Unpack it, or save it as plain text"],
  [/^(1f8b|425a683[1-9]|fd377a58)/, "compressed. Unpack it first"],
  [/^25504446/, "a PDF. Copy its text into a plain text file"],
  [/^7b5c727466/, "rich text (RTF). Save it as plain text"],
];

const SAMPLE_SIZE = 4096;

/** PowerShell's `>` writes UTF-16. Without a byte order mark, the zeros in ASCII give it away. */
function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const sample = bytes.subarray(0, SAMPLE_SIZE);
  const isMostlyZero = (parity: number): boolean =>
    sample.filter((byte, index) => byte === 0 && index % 2 === parity).length > sample.length / 3;
  if (isMostlyZero(1)) return "utf-16le";
  return isMostlyZero(0) ? "utf-16be" : "utf-8";
}

/** One kind of line break and of space, and none of the invisible marks that pasting brings. */
export function plainText(text: string): string {
  return (
    text
      // eslint-disable-next-line no-control-regex -- a terminal's colours begin with an escape
      .replace(/\x1b\[[\d;]*m|\0/g, "")
      .replace(/\r\r?\n|[\r\u0085\u2028\u2029]/g, "\n")
      .replace(/[\u00a0\u2000-\u200a\u202f\u3000]/g, " ")
      .replace(/[\u00ad\u200b-\u200f\u2060\ufeff]/g, "")
  );
}

export function decodeTextFile(bytes: Uint8Array): string {
  const start = Array.from(bytes.subarray(0, 5), (byte) => byte.toString(16).padStart(2, "0"));
  const [, kind] = SIGNATURES.find(([signature]) => signature.test(start.join(""))) ?? [];
  if (kind) throw new InputError(`This file is ${kind}.`);

  // DOS ended a file with Ctrl-Z, and some archives fill the last block with zeros.
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  let end = text.length;
  while (end > 0 && "\0\x1a".includes(text.charAt(end - 1))) end--;
  const sample = text.slice(0, Math.min(end, SAMPLE_SIZE));
  const unprintable = sample.match(/[^\P{Cc}\s]|\ufffd/gu)?.length ?? 0;
  if (unprintable > sample.length / 4 || (end === 0 && bytes.length > 3)) {
    throw new InputError("This file is not text. Save it as plain text, in UTF-8 or UTF-16.");
  }
  return plainText(text.slice(0, end));
}

/** Refuses a file by its size alone, so that it need not be read first. */
export function checkFileSize(size: number, limit: number): void {
  if (size <= limit) return;
  throw new InputError(
    `This file is ${size.toLocaleString("en")} bytes, and the limit is ${limit / 2 ** 20} MiB. Use a part of it.`,
  );
}

/** Enough of someone's text to recognise it by, and safe to print on a terminal. */
export function excerpt(text: string, length = 40): string {
  const shown = text.slice(0, length).replace(/\p{Cc}/gu, " ");
  return text.length > length ? `${shown}…` : shown;
}
