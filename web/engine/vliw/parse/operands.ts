/** Names, pairs, constants and addresses, as one procedure sees them. */

import { registerNames, STACK_POINTER } from "../machines/registers";
import type { Machine } from "../types/machine";
import type { Address, Operand } from "../types/source";
import { evaluate } from "./expression";
import { fail, IDENTIFIER, part, quoted, type Piece } from "./text";
import { didYouMean } from "./spelling";

export interface Scope {
  readonly machine: Machine;
  /** From `.set` and `.equ`. */
  readonly constants: ReadonlyMap<string, number>;
  /** Labels of data, and names from other files: things with an address. */
  readonly symbols: ReadonlySet<string>;
  /** From `.cproc` and `.reg`. */
  readonly declared: ReadonlySet<string>;
}

const REGISTER = /^[AB]([12]?\d|3[01])$/i;

export const isRegister = (text: string): boolean => REGISTER.test(text);

/** Machine registers take either case; the user's names do not. */
export function canonicalName(piece: Piece): string {
  if (!IDENTIFIER.test(piece.text)) {
    fail(piece, `${quoted(piece)} is not a name. Use letters, digits and _, and no digit first.`);
  }
  return isRegister(piece.text) ? piece.text.toUpperCase() : piece.text;
}

export function parseRegister(piece: Piece, machine: Machine): string {
  const register = piece.text.toUpperCase();
  if (registerNames(machine).includes(register)) return register;
  return fail(piece, `${quoted(piece)} is not a register of the ${machine.name}.`);
}

function undeclared(piece: Piece, scope: Scope): never {
  const suggestion = didYouMean(piece.text, scope.declared);
  return fail(
    piece,
    `${quoted(piece)} is not declared. Check its spelling, or add it to a .reg line.${suggestion}`,
  );
}

export function parseName(piece: Piece, scope: Scope): string {
  const text = canonicalName(piece);
  if (scope.declared.has(text)) return text;
  if (text === STACK_POINTER || text === "SP") {
    fail(piece, "B15 is the stack pointer, which the tool manages. Pass a buffer as an argument.");
  }
  return isRegister(text) ? parseRegister(piece, scope.machine) : undeclared(piece, scope);
}

const isVariable = (text: string, scope: Scope): boolean =>
  scope.declared.has(text) || isRegister(text);

export function parseConstant(piece: Piece, scope: Scope): number {
  return evaluate(piece, (symbol) => {
    const value = scope.constants.get(symbol.text);
    if (value !== undefined) return value;
    if (!isVariable(symbol.text, scope) && !scope.symbols.has(symbol.text))
      undeclared(symbol, scope);
    const hint = /\w\s+[\w*]/.test(piece.text) ? " Is a comma missing?" : "";
    return fail(symbol, `${quoted(symbol)} is not a constant, as it must be here.${hint}`);
  });
}

function parseNameOrConstant(piece: Piece, scope: Scope): string | number {
  const isName = IDENTIFIER.test(piece.text) && !scope.constants.has(piece.text);
  return isName || isVariable(piece.text, scope)
    ? parseName(piece, scope)
    : parseConstant(piece, scope);
}

function parseOffset(piece: Piece, bytes: number, scope: Scope): string | number {
  const inner = part(piece, 1, -1);
  if (/^\[.*\]$/.test(piece.text)) return parseNameOrConstant(inner, scope);
  if (!/^\(.*\)$/.test(piece.text)) {
    const hint = IDENTIFIER.test(piece.text) ? " Is a comma missing?" : "";
    fail(piece, `${quoted(piece)} is not an offset. Write [elements] or (bytes).${hint}`);
  }
  const offset = parseConstant(inner, scope);
  if (offset % bytes === 0) return offset / bytes;
  return fail(inner, `An offset of ${offset} bytes is not a multiple of the ${bytes} accessed.`);
}

const ADDRESS = /^(\*\s*(\+\+|--|\+|-)?\s*)([\w$]+)\s*(\+\+|--)?/;

function parseAddress(piece: Piece, bytes: number, scope: Scope): Address {
  const [head, lead = "", before = "", baseText = "", after = ""] = ADDRESS.exec(piece.text) ?? [];
  if (head === undefined || (before && after)) {
    fail(piece, `${quoted(piece)} is not an address. Write *p, *+p[k], *p++[k] or *--p[k].`);
  }
  const base = parseName(part(piece, lead.length, lead.length + baseText.length), scope);
  const mode = after ? "post" : before.length === 2 ? "pre" : "offset";
  const sign = (before + after).startsWith("-") ? -1 : 1;
  const rest = part(piece, head.length);
  const implied = mode === "offset" ? 0 : 1;
  const offset = rest.text === "" ? implied : parseOffset(rest, bytes, scope);
  return typeof offset === "number" && offset < 0
    ? { kind: "address", base, mode, sign: sign > 0 ? -1 : 1, offset: -offset }
    : { kind: "address", base, mode, sign, offset };
}

/** The names of `low` or `high:low`, the low one first. */
export function halvesOf(piece: Piece): Piece[] {
  const colon = piece.text.indexOf(":");
  return colon < 0 ? [piece] : [part(piece, colon + 1), part(piece, 0, colon)];
}

/** `bytes` is the size of the instruction's memory access, which scales an offset. */
export function parseOperand(piece: Piece, scope: Scope, bytes = 1): Operand {
  if (piece.text.startsWith("*")) return parseAddress(piece, bytes, scope);
  if (/^[\w$]+\s*:/.test(piece.text)) {
    const [low = "", high = ""] = halvesOf(piece).map((half) => parseName(half, scope));
    if (low === high) fail(piece, "The two halves of a pair need different names.");
    return { kind: "pair", high, low };
  }
  const [, symbol = "", rest = ""] = /^([\w$]+)\s*([+-].*)?$/.exec(piece.text) ?? [];
  if (scope.symbols.has(symbol) && !isVariable(symbol, scope) && !scope.constants.has(symbol)) {
    const value = rest ? parseConstant(part(piece, symbol.length), scope) : 0;
    return { kind: "constant", value, symbol };
  }
  const value = parseNameOrConstant(piece, scope);
  return typeof value === "string" ? { kind: "name", name: value } : { kind: "constant", value };
}
