/** A file of linear assembly to a `Module`. The first mistake throws a `SourceError`. */

import type { Machine } from "../types/machine";
import type { Diagnostic, Module, Procedure } from "../types/source";
import { DataBuilder } from "./data";
import { linesOf, type Line } from "./lines";
import { canonicalName, parseConstant, type Scope } from "./operands";
import { directiveOf, parseProcedure } from "./procedure";
import { fail, quoted, SourceError, splitAtCommas, type Piece } from "./text";

export const SOURCE_LENGTH_LIMIT = 1_000_000;

const OPENING = [".cproc", ".proc"];
const EXPORTS = [".global", ".globl", ".def", ".ref"];
const LAYOUT = [
  ".text",
  ".data",
  ".sect",
  ".title",
  ".list",
  ".nolist",
  ".page",
  ".width",
  ".length",
  ".tab",
  ".option",
  ".file",
  ".end",
];
const MACROS = [
  ".macro",
  ".endm",
  ".mlib",
  ".loop",
  ".endloop",
  ".if",
  ".else",
  ".elseif",
  ".endif",
  ".include",
  ".copy",
  ".eval",
];

/** Applies `.asg`, and takes out the directives that mean the same anywhere in the file. */
function readDefinitions(
  lines: readonly Line[],
  scope: Scope,
  constants: Map<string, number>,
  symbols: Set<string>,
): Line[] {
  const substitutions = new Map<string, string>();
  const substitute = (piece: Piece): Piece => {
    if (substitutions.size === 0) return piece;
    const text = piece.text.replace(/[\w$]+/g, (word) => substitutions.get(word) ?? word);
    return text.length > 4000
      ? fail(piece, "The .asg substitutions make this line too long.")
      : { ...piece, text };
  };
  return lines.flatMap((line) => {
    const directive = directiveOf(line);
    if (MACROS.includes(directive)) {
      fail(
        line.word ?? line.whole,
        `Macros, includes and conditional assembly (${directive}) are not supported. Write the lines out.`,
      );
    }
    if (directive === ".asg") {
      const [text, name] = splitAtCommas(line.operands);
      if (!text || !name) fail(line.operands, "Write .asg text, name.");
      substitutions.set(canonicalName(name), substitute(text).text.replace(/^"(.*)"$/, "$1"));
    } else if (directive === ".set" || directive === ".equ") {
      if (!line.label)
        fail(line.word ?? line.whole, `Write NAME ${directive} value, with the name in column 1.`);
      const value = substitute(line.operands);
      if (/^[AB]\d+$/i.test(value.text)) substitutions.set(line.label.text, value.text);
      else constants.set(line.label.text, parseConstant(value, scope));
    } else if (EXPORTS.includes(directive)) {
      for (const piece of splitAtCommas(line.operands)) symbols.add(canonicalName(piece));
    } else {
      const predicate = line.predicate && substitute(line.predicate);
      return [{ ...line, predicate, operands: substitute(line.operands) }];
    }
    return [];
  });
}

interface Region {
  readonly name: Piece;
  readonly lines: Line[];
}

/** After a bare `.proc` the author writes the return by hand; the tool emits its own. */
function isHandWrittenReturn(line: Line, previous: Region | undefined): boolean {
  const header = previous?.lines[0];
  const text = `${directiveOf(line)} ${line.operands.text}`;
  return header !== undefined && directiveOf(header) === ".proc" && /^(b b3$|nop )/i.test(text);
}

function readOutside(line: Line, word: Piece, data: DataBuilder): void {
  const directive = directiveOf(line);
  if (data.read(directive, line) || LAYOUT.includes(directive)) return;
  if (directive === ".endproc") fail(word, "This .endproc has no .cproc before it.");
  fail(
    word,
    directive.startsWith(".")
      ? `${quoted(word)} is not a directive that can be used outside a procedure.`
      : `${quoted(word)} is outside any procedure. Linear assembly goes between "name: .cproc" and ".endproc"; code that is already scheduled cannot be read.`,
  );
}

function findRegions(lines: readonly Line[], data: DataBuilder, symbols: Set<string>): Region[] {
  const regions: Region[] = [];
  const defined = new Set<string>();
  let open: Region | undefined;
  let lastLabel: Piece | undefined;
  for (const line of lines) {
    const { word } = line;
    const opens = OPENING.includes(directiveOf(line));
    if (open) {
      if (opens) break;
      open.lines.push(line);
      if (directiveOf(line) === ".endproc") open = undefined;
      continue;
    }
    if (line.label) {
      if (defined.has(line.label.text)) fail(line.label, `${quoted(line.label)} is defined twice.`);
      defined.add(canonicalName(line.label));
      symbols.add(line.label.text);
      if (lastLabel) data.label(lastLabel);
      lastLabel = line.label;
    }
    if (!word) continue;
    if (opens) {
      const name = lastLabel ?? fail(word, `A procedure needs a name: write "name: ${word.text}".`);
      regions.push((open = { name, lines: [line] }));
    } else if (!isHandWrittenReturn(line, regions.at(-1))) {
      if (lastLabel) data.label(lastLabel);
      readOutside(line, word, data);
    }
    lastLabel = undefined;
  }
  if (open) fail(open.name, `The procedure ${open.name.text} has no .endproc.`);
  return regions;
}

function checkCalls(procedures: readonly Procedure[], symbols: ReadonlySet<string>): void {
  for (const call of procedures.flatMap(({ body }) => body)) {
    if (call.kind !== "call") continue;
    if (!symbols.has(call.callee)) {
      throw new SourceError(
        call.line,
        1,
        `There is no procedure "${call.callee}". Define it, or import it with .ref.`,
      );
    }
    const callee = procedures.find(({ name }) => name === call.callee);
    const words = call.arguments.reduce((sum, { kind }) => sum + (kind === "pair" ? 2 : 1), 0);
    if (callee && callee.parameters.length !== words) {
      throw new SourceError(
        call.line,
        1,
        `${callee.name} takes ${callee.parameters.length} words of arguments, but this call passes ${words}.`,
      );
    }
  }
}

export function parse(source: string, machine: Machine): Module {
  if (source.length > SOURCE_LENGTH_LIMIT) {
    throw new SourceError(
      1,
      1,
      "The source is longer than a million characters. Split it into smaller files.",
    );
  }
  const constants = new Map<string, number>();
  const symbols = new Set<string>();
  const scope: Scope = { machine, constants, symbols, declared: new Set() };
  const data = new DataBuilder((piece) => parseConstant(piece, scope));
  const lines = readDefinitions(linesOf(source), scope, constants, symbols);
  const regions = findRegions(lines, data, symbols);
  if (regions.length === 0) {
    throw new SourceError(
      1,
      1,
      'There is no procedure. Put the code between "name: .cproc" and ".endproc".',
    );
  }
  const notes: Diagnostic[] = [];
  const procedures = regions.map((region) =>
    parseProcedure(region.name, region.lines, scope, notes),
  );
  checkCalls(procedures, symbols);
  return { procedures, data: data.finish(), notes };
}
