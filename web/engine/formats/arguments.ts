/** A procedure's arguments as people type them: a number, memory, or an address within other memory. */
import { at } from "../checked";
import { InputError } from "../errors";
import { range } from "../lists";
import { layOut, type MemoryBlock, type Procedure, type RunInput } from "../vliw";

const ELEMENT_SIZES = { words: 4, halves: 2, bytes: 1 } as const;
type ElementKind = keyof typeof ELEMENT_SIZES;

export const MAX_ELEMENTS = 65536;

export type Argument =
  | { readonly kind: "number"; readonly value: number }
  | { readonly kind: ElementKind; readonly values: readonly number[] }
  | { readonly kind: "alias"; readonly of: string; readonly offset: number };

function parseNumber(text: string, bytes: number): number {
  const [, sign, digits] = /^([+-]?)(0x[\da-f]+|0b[01]+|\d+)$/i.exec(text) ?? [];
  if (!digits)
    throw new InputError(`“${text.slice(0, 24)}” is not a number. Write it like 12, -3 or 0x1f.`);
  const value = (sign === "-" ? -1 : 1) * Number(digits);
  const limit = 2 ** (8 * bytes);
  if (value < -limit / 2 || value >= limit)
    throw new InputError(`${text} does not fit in ${8 * bytes} bits.`);
  return value;
}

/** `7`, `1..12` for a run, or `0*64` for a repeat. */
function parseItem(item: string, bytes: number, room: number): number[] {
  const [, first = item, operator, second = ""] = /^(.+?)(\.\.|\*)(.+)$/.exec(item) ?? [];
  const start = parseNumber(first, bytes);
  const end = operator === ".." ? parseNumber(second, bytes) : start;
  const count = operator === "*" ? parseNumber(second, 4) : Math.abs(end - start) + 1;
  if (count < 1) throw new InputError(`${item} repeats nothing. Use a count of 1 or more.`);
  if (count > room) throw new InputError(`An argument holds at most ${MAX_ELEMENTS} values.`);
  return range(count).map((index) => start + index * Math.sign(end - start));
}

export function parseArgument(text: string): Argument {
  const alias = /^\s*@([\w$]+)\s*(?:([+-])\s*(\w+))?\s*$/.exec(text);
  if (alias)
    return {
      kind: "alias",
      of: at(alias, 1),
      offset: parseNumber(`${alias[2] ?? ""}${alias[3] ?? 0}`, 4),
    };

  const [head = "", ...items] = text
    .replace(/\s*(\.\.|\*)\s*/g, "$1")
    .split(/[\s,;{}[\]]+/)
    .filter(Boolean);
  const kind = head.toLowerCase();
  if (!Object.hasOwn(ELEMENT_SIZES, kind)) {
    if (items.length === 0 && head !== "" && !/\.\.|\*/.test(head))
      return { kind: "number", value: parseNumber(head, 4) };
    throw new InputError("Give one number, or start with words, halves or bytes to fill memory.");
  }
  const values: number[] = [];
  for (const item of items) {
    for (const value of parseItem(
      item,
      ELEMENT_SIZES[kind as ElementKind],
      MAX_ELEMENTS - values.length,
    ))
      values.push(value);
  }
  if (values.length === 0)
    throw new InputError(`Say what the ${kind} hold, as in “${kind} 1..16” or “${kind} 0*16”.`);
  return { kind: kind as ElementKind, values };
}

const ARRAYS = { words: Int32Array, halves: Int16Array, bytes: Int8Array };

/** The input for a run. Its memory blocks are in the order of the arguments that have memory. */
export function toRunInput(names: readonly string[], parsed: readonly Argument[]): RunInput {
  const laidOut = layOut(
    parsed.map((each) =>
      "values" in each
        ? ARRAYS[each.kind].from(each.values)
        : each.kind === "number"
          ? each.value >>> 0
          : 0,
    ),
  );
  const words = parsed.map((each, index) => {
    if (each.kind !== "alias") return at(laidOut.arguments, index);
    const target = names.indexOf(each.of);
    if (!("values" in (parsed[target] ?? {}))) {
      throw new InputError(
        `${at(names, index)} points into ${each.of}, which is not an argument with memory.`,
      );
    }
    return (at(laidOut.arguments, target) + each.offset) >>> 0;
  });
  return { ...laidOut, arguments: words };
}

/** A block of memory as signed elements of that kind. */
export function elementsOf({ bytes }: MemoryBlock, kind: ElementKind): number[] {
  return [...new ARRAYS[kind](new Uint8Array(bytes).buffer)];
}

/** The opposite of `parseArgument`, with repeats and runs written short. */
export function formatArgument(value: number | Int16Array | Int32Array | Uint32Array): string {
  if (typeof value === "number") return String(value);
  const kind = value instanceof Int16Array ? "halves" : "words";
  const first = at(value, 0);
  if (value.every((each) => each === first)) return `${kind} ${first}*${value.length}`;
  if (value.every((each, index) => each === first + index))
    return `${kind} ${first}..${first + value.length - 1}`;
  const items = [...value].map((each) =>
    value instanceof Uint32Array ? `0x${each.toString(16)}` : each,
  );
  return `${kind} ${items.join(" ")}`;
}

/** The names that end up as the base of an address, through any copies and additions. */
function pointersIn({ body }: Procedure): Set<string> {
  const instructions = body.filter((statement) => statement.kind === "instruction");
  const pointers = new Set(
    instructions.flatMap(({ operands }) =>
      operands.flatMap((operand) => (operand.kind === "address" ? operand.base : [])),
    ),
  );
  // A Set's iterator also visits what is added while it runs.
  for (const pointer of pointers) {
    for (const { mnemonic, operands } of instructions) {
      const names = operands.flatMap((operand) => (operand.kind === "name" ? operand.name : []));
      if (/^(MV|ADD|SUB|ADDA.|SUBA.)$/.test(mnemonic) && names.at(-1) === pointer)
        pointers.add(at(names, 0));
    }
  }
  return pointers;
}

/** Something to run on until the user says otherwise: memory for a pointer, and a count for the rest. */
export function suggestArguments(procedure: Procedure): Record<string, string> {
  const pointers = pointersIn(procedure);
  return Object.fromEntries(
    procedure.parameters.map(({ name }) => [name, pointers.has(name) ? "words 1..1024" : "16"]),
  );
}
