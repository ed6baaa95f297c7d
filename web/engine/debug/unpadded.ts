/**
 * Printing each byte with "%x" drops its leading zero, and once the bytes are joined nothing shows
 * where. So the values that we know are printed the same way, and the log's are looked up among them.
 */
import { greatest } from "d3-array";
import { type BitString, hexOf } from "../crypto/values";
import { type Shapes, usable } from "./readings";
import type { LogLine, Token } from "./tokens";

/** With digits missing, anything narrower matches by chance. */
const NARROWEST = 32;
/** A byte in sixteen loses a digit, so a value seldom loses more than this share of them. */
const MOST_MISSING = 1 / 4;

/** Bits and short decimal numbers are no evidence: "2000" is also the word 02000000. */
const TELLING = /^(?=.*[a-f]).{6}|^(?=.*[2-9]).{12}/;

const bytesOf = (hex: string): string[] => hex.match(/../g) ?? [];
const shortened = (byte: string): string => byte.replace(/^0/, "");
const significant = (digits: string): string => digits.replace(/^0+/, "");

/** In full hex, in each layout. */
function spellingsOf(values: readonly BitString[], shapes: Shapes): string[] {
  const readings = values
    .filter(({ width }) => width >= NARROWEST && width % 8 === 0)
    .map(({ width, value }) => ({ width, value, notation: "hex", layout: "as printed" }) as const);
  return [...new Set(usable(readings, shapes).map((reading) => hexOf(reading)))];
}

/** Takes bytes from both ends of `model` while the digits agree with them, and pads what is left. */
function paddedLike(digits: string, model: string): { hex: string; agreeing: number } {
  const bytes = bytesOf(model);
  let [head, rest, tail] = ["", digits, ""];
  const leavesRoom = (byte: string): boolean =>
    rest.length - shortened(byte).length <= model.length - head.length - tail.length - 2;
  for (const byte of bytes) {
    if (!rest.startsWith(shortened(byte)) || !leavesRoom(byte)) break;
    [head, rest] = [head + byte, rest.slice(shortened(byte).length)];
  }
  for (const byte of bytes.slice(head.length / 2).reverse()) {
    if (!rest.endsWith(shortened(byte)) || !leavesRoom(byte)) break;
    [rest, tail] = [rest.slice(0, -shortened(byte).length), byte + tail];
  }
  const agreeing = head.length + tail.length;
  return { hex: head + rest.padStart(model.length - agreeing, "0") + tail, agreeing };
}

/** Only the first wrong value is reported, so only the first few are worth a search. */
const MOST_SEARCHES = 50;

/** The log with its zeros put back, or undefined if nothing shows that it lost any. */
export function withZerosRestored(
  lines: readonly LogLine[],
  known: { readonly right: readonly BitString[]; readonly faulty: readonly BitString[] },
  shapes: Shapes,
): LogLine[] | undefined {
  const telling = lines
    .flatMap(({ runs }) => runs.flatMap(({ tokens }) => tokens.map(({ digits }) => digits)))
    .filter((digits) => TELLING.test(digits));
  const lengths = [...new Set(telling.map(({ length }) => length))];
  const mayBeShort = ({ width }: BitString): boolean =>
    lengths.some((length) => length >= width / 8 && length < width / 4);
  const right = spellingsOf(known.right.filter(mayBeShort), shapes);
  const all = [...spellingsOf(known.faulty.filter(mayBeShort), shapes), ...right];
  const byShort = new Map(all.map((hex) => [bytesOf(hex).map(shortened).join(""), hex]));
  const sizes = new Set(
    telling.flatMap((digits) => {
      const hex = byShort.get(digits);
      return hex && significant(hex) !== significant(digits) ? [hex.length] : [];
    }),
  );
  if (sizes.size === 0) return undefined;

  const whole = new Set([...all, ...known.right.map((value) => hexOf(value))].map(significant));
  let searches = 0;
  function restored({ digits }: Token): string {
    const exact = byShort.get(digits);
    if (exact && sizes.has(exact.length)) return exact;
    const size = [...sizes].find(
      (each) => digits.length < each && digits.length >= each * (1 - MOST_MISSING),
    );
    if (!size || !/[a-f]/.test(digits) || whole.has(significant(digits))) return digits;
    const models = searches++ < MOST_SEARCHES ? right.filter((hex) => hex.length === size) : [];
    const guesses = models.map((model) => paddedLike(digits, model));
    return greatest(guesses, ({ agreeing }) => agreeing)?.hex ?? digits.padStart(size, "0");
  }
  return lines.map((line) => ({
    ...line,
    runs: line.runs.map((run) => ({
      ...run,
      tokens: run.tokens.map((token) => ({ ...token, digits: restored(token) })),
    })),
  }));
}
