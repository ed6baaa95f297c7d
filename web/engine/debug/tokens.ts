/** Finds the runs of numbers in a program's output, and the words in front of each. */
import { toHex } from "../formats/bytes";

export interface Token {
  /** In lower case, without its prefix or sign. */
  readonly digits: string;
  readonly prefix: "" | "0x" | "0b" | "-";
  /** The words between it and the number before. */
  readonly label: string;
}

/** Numbers with nothing but punctuation between them. */
export interface Run {
  /** Counted from 1. An array may be wrapped over several. */
  readonly lines: readonly number[];
  readonly label: string;
  readonly tokens: readonly Token[];
  /** Whether it is written as an array of arrays. */
  readonly isNested: boolean;
}

export interface LogLine {
  readonly runs: readonly Run[];
  /** The words of the last line that had no value, which may be this one's title. */
  readonly heading: string;
  /** Whether such a line came directly before. */
  readonly followsProse: boolean;
}

const ESCAPES: Partial<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };
const hexOfText = (text: string): string =>
  toHex(Uint8Array.from(text, (each) => each.charCodeAt(0)));

function pythonBytes(body: string): string {
  return hexOfText(
    body.replace(/\\(?:x(..)|(.))/g, (_, hex?: string, other: string = "") =>
      hex ? String.fromCharCode(parseInt(hex, 16)) : (ESCAPES[other] ?? other),
    ),
  );
}

/** C and Java widen a byte with its top bit set to ffffffd4. Among other bytes, that is one too. */
function narrowBytes(line: string): string {
  const narrowed = line.replace(/\b(0x)?f{6}(?=[89a-f][\da-f]\b)/gi, "$1");
  return /(?:\b(?:0x)?[\da-f]{1,2}\b\W{0,4}){4}/i.test(narrowed) ? narrowed : line;
}

/** Rewrites what languages and people wrap around numbers. */
function tidy(line: string): string {
  return line
    .replace(/\bb(['"])((?:\\.|(?!\1)[^\\]){4,2048})\1/g, (_, __, body: string) =>
      /^([\da-f]{2}){8,}$/i.test(body) ? ` ${body} ` : ` ${pythonBytes(body)} `,
    )
    .replace(/(?<![\w+/])(?:[a-z\d+/]{22}==|[a-z\d+/]{11}=(?=\s*$))/gi, (text) =>
      hexOfText(atob(text)),
    )
    .replace(/\b\d{4}-\d\d-\d\d|(?<![\w:])\d\d?:\d\d:\d\d(?![\w:])|\b\d+\.\d+\b/g, " · ")
    .replace(/\b(?:np\.|numpy\.)?u?int\d+\((-?\d+)\)/g, "$1")
    .replace(/\(byte\)|\bdtype=\w+/g, " ")
    .replace(/(?<![\w-])[\da-f]{2}(?:[:-][\da-f]{2}){3,}\b/gi, (bytes) =>
      bytes.replace(/[:-]/g, " "),
    )
    .replace(/\\x/g, " 0x")
    .replace(/\b\d+'([hb])(?=[\da-f])/gi, (_, base: string) => (base === "h" ? "0x" : "0b"))
    .replace(/(?<=[a-z\]])\[\s*(-?\d{1,3})\s*\]/gi, "_$1")
    .replace(/−/g, "-");
}

const NUMBER =
  /^(0x|0b(?=[01_]{9,}$|[01]{8}$)|-(?=\d+$))?([\da-f]+(?:_[\da-f]{4,})*)(?:h|u?l{1,2})?$/;
/** Longer than any name that happens to be hex, such as "C16", "add" or "face". */
const LONGEST_NAME = 4;

function runsIn(text: string, lines: readonly number[]): Run[] {
  const runs: (Run & { tokens: Token[] })[] = [];
  const isNested = /[\]}]\s*,?\s*[[{]/.test(text);
  let [label, isOpen] = ["", false];
  for (const match of text.matchAll(/(?:(?<![\w-])-)?\w+|[:=·>^⊕(]/g)) {
    const word = match[0].toLowerCase();
    const end = match.index + word.length;
    const [, prefix = "", digits] = NUMBER.exec(word) ?? [];
    const isName =
      word.length <= LONGEST_NAME && !prefix && /^\s?\s?[:=]|^\.\s/.test(text.slice(end, end + 3));
    if (digits === undefined || (isName && !(isOpen && (runs.at(-1)?.tokens.length ?? 0) > 2))) {
      if (/\w/.test(word)) label = `${label} ${word}`.trim().slice(-80);
      isOpen = false;
      continue;
    }
    if (!isOpen) runs.push({ lines, label, tokens: [], isNested });
    runs.at(-1)?.tokens.push({
      digits: digits.replaceAll("_", ""),
      prefix: prefix as Token["prefix"],
      label,
    });
    [label, isOpen] = ["", true];
  }
  return withoutNames(runs, /,/.test(text));
}

const isShort = ({ digits, prefix }: Token): boolean => digits.length < LONGEST_NAME && !prefix;

/** Turns into labels the numbers that are really names: the 1 of "Round 1", the C0 of "C0 f0ccaaf". */
function withoutNames(runs: readonly Run[], hasCommas: boolean): Run[] {
  let carried = "";
  return runs.flatMap((run, index) => {
    const { tokens } = run;
    const long = tokens.filter((token) => token.digits.length >= LONGEST_NAME);
    const isList = hasCommas && tokens.length >= 4;
    const hasNames =
      !isList && (long.length > tokens.length / 2 || long.some(({ digits }) => digits.length > 6));
    // One more than a round number of bytes or bits is a row's or a round's number in front of them.
    const hasIndex = long.length === 0 && [5, 9, 17, 25, 33, 49, 65].includes(tokens.length);
    const isLone = tokens.length === 1 && index < runs.length - 1;

    const kept: Token[] = [];
    for (const [place, token] of tokens.entries()) {
      const label = `${carried} ${token.label}`.trim();
      const isName = isShort(token) && (hasNames || isLone || (hasIndex && place === 0));
      carried = isName ? `${label} ${token.digits}`.trim().slice(-80) : "";
      if (!isName) kept.push({ ...token, label });
    }
    return kept[0] ? [{ ...run, label: kept[0].label, tokens: kept }] : [];
  });
}

const MOST_WRAPPED_LINES = 300;
const depthOf = (text: string): number => text.split(/[[{]/).length - text.split(/[\]}]/).length;
const isOnlyNumbers = (text: string): boolean => /^[\s\da-fx,'"[\]{}()-]*$/i.test(text);

/** The lines that have numbers. Blank lines and a table's rules are as if they were not there. */
export function logLines(text: string): LogLine[] {
  const lines = text.split("\n").map(narrowBytes).map(tidy);
  const found: LogLine[] = [];
  let [heading, followsProse] = ["", false];
  for (let index = 0; index < lines.length; index++) {
    const numbers = [index + 1];
    let joined = lines[index] ?? "";
    for (let depth = depthOf(joined); depth > 0 && numbers.length < MOST_WRAPPED_LINES;) {
      const next = lines[index + 1];
      if (next === undefined || !isOnlyNumbers(next)) break;
      joined += ` ${next}`;
      depth += depthOf(next);
      numbers.push(++index + 1);
    }
    const runs = runsIn(joined, numbers);
    // A word or two that end in a small number, such as "Round 3", are a title.
    const isTitle = runs.every(
      ({ tokens, label }) => tokens.length === 1 && label && tokens.every(isShort),
    );
    if (runs.length > 0 && (!isTitle || /=|: *\w/.test(joined))) {
      found.push({ runs, heading, followsProse });
      followsProse = false;
    } else if (/\w/.test(joined)) {
      heading = joined.toLowerCase().replace(/\W+/g, " ").trim().slice(0, 80);
      followsProse = true;
    }
  }
  return found;
}
