/** The lines from `.cproc` or `.proc` to `.endproc`. */

import { at, required } from "../../checked";
import { branchTarget, writesOf } from "../instruction";
import { ARGUMENT_REGISTERS, partnerOf, sideName, sideOf } from "../machines/registers";
import type { Side } from "../types/machine";
import type { Binding, Call, Diagnostic, Procedure, Statement, Trip } from "../types/source";
import { parseInstruction } from "./instructions";
import type { Line } from "./lines";
import {
  canonicalName,
  halvesOf,
  isRegister,
  parseConstant,
  parseName,
  parseOperand,
  parseRegister,
  type Scope,
} from "./operands";
import { fail, part, quoted, splitAtCommas, type Piece } from "./text";
import { didYouMean } from "./spelling";

export const directiveOf = (line: Line): string => line.word?.text.toLowerCase() ?? "";

const DECLARING = [".cproc", ".proc", ".reg", ".rega", ".regb"];
const OTHER_DIRECTIVES = [
  ".no_mdep",
  ".mdep",
  ".trip",
  ".return",
  ".call",
  ".endproc",
  ".volatile",
  ".reserve",
];
/** Advice about memory banks and the like, which does not change what the code computes. */
const IGNORED = [".mptr", ".align", ".text", ".sect"];

const namesListed = (line: Line): Piece[] => splitAtCommas(line.operands).flatMap(halvesOf);
const slashed = (piece: Piece): Piece[] =>
  splitAtCommas({ ...piece, text: piece.text.replaceAll("/", ",") });

function declaredNames(lines: readonly Line[]): Set<string> {
  const pieces = lines.flatMap((line) => {
    if (DECLARING.includes(directiveOf(line))) return namesListed(line);
    const mapped = [".map", ".pref"].includes(directiveOf(line));
    return mapped ? splitAtCommas(line.operands).map((item) => at(slashed(item), 0)) : [];
  });
  return new Set(pieces.map(canonicalName));
}

function parseParameters(header: Line, scope: Scope): Binding[] {
  const bare = directiveOf(header) === ".proc";
  const seen = new Set<string>();
  return splitAtCommas(header.operands).flatMap((piece, index) =>
    halvesOf(piece).map((half, isHigh) => {
      const name = canonicalName(half);
      if (seen.has(name)) fail(half, `There are two arguments named ${quoted(half)}.`);
      seen.add(name);
      if (bare) return { name, register: parseRegister(half, scope.machine) };
      const register =
        ARGUMENT_REGISTERS[index] ??
        fail(piece, "A procedure takes at most ten arguments. Pass the rest in memory.");
      return { name, register: isHigh ? partnerOf(register) : register };
    }),
  );
}

class ProcedureParser {
  private readonly body: Statement[] = [];
  private readonly labels = new Set<string>();
  private readonly targets: Piece[] = [];
  private readonly sides = new Map<string, Side>();
  private readonly preferredRegisters = new Map<string, string>();
  private readonly reservedRegisters: string[] = [];
  private readonly orderedAccesses: [string, string][] = [];
  private readonly volatile: string[] = [];
  private readonly channelStrides: { name: string; stride: number }[] = [];
  private readonly parameters: Binding[];
  private noAliasing = false;

  constructor(
    private readonly header: Line,
    private readonly scope: Scope,
    private readonly notes: Diagnostic[],
  ) {
    this.parameters = parseParameters(header, scope);
  }

  read(line: Line): void {
    if (line.comment?.text.startsWith("@channel")) this.channels(part(line.comment, 8));
    if (line === this.header) return;
    if (line.label) this.label(line.label);
    const { word } = line;
    if (!word) return;
    if (word.text.startsWith(".")) return this.directive(line, word);
    if (word.text.toUpperCase() === "NOP") {
      return this.note(word, "Linear assembly has no delay slots, so this NOP is left out.");
    }
    for (const instruction of parseInstruction(line, word, this.scope)) {
      const target = branchTarget(instruction);
      if (target !== undefined) this.targets.push({ ...line.operands, text: target });
      this.body.push(instruction);
    }
  }

  finish(name: Piece, footer: Line): Procedure {
    const lost = this.targets.find((target) => !this.labels.has(target.text));
    if (lost)
      fail(
        lost,
        `There is no label ${quoted(lost)} in ${name.text} to branch to.${didYouMean(lost.text, this.labels)}`,
      );
    if (this.body.at(-1)?.kind !== "return")
      this.body.push({ kind: "return", line: footer.whole.line });
    this.dropAmbiguousTrips();
    const { body, parameters, channelStrides, noAliasing, orderedAccesses, volatile } = this;
    const { sides, preferredRegisters, reservedRegisters } = this;
    return {
      ...{ name: name.text, line: name.line, parameters, outputs: this.outputs(footer), body },
      ...{ channelStrides, noAliasing, orderedAccesses, volatile },
      ...{ sides, preferredRegisters, reservedRegisters },
    };
  }

  /** If two branches go back to one label, nothing says which loop its `.trip` describes. */
  private dropAmbiguousTrips(): void {
    this.body.forEach((statement, index) => {
      if (statement.kind !== "label" || !statement.trip) return;
      const { label, line } = statement;
      const back = this.targets.filter((target) => target.text === label && target.line >= line);
      if (back.length > 1) this.body[index] = { kind: "label", line, label };
    });
  }

  /** What `.endproc` lists; or A4, if the source writes it and returns nothing else. */
  private outputs(footer: Line): Binding[] {
    const listed = namesListed(footer).map((piece) => {
      parseName(piece, { ...this.scope, declared: new Set() });
      return parseRegister(piece, this.scope.machine);
    });
    const returnsValue = this.body.some(
      (statement) => statement.kind === "return" && statement.value,
    );
    const writesA4 = this.body.some(
      (statement) =>
        statement.kind === "instruction" &&
        writesOf(this.scope.machine, statement).some((write) => write.name === "A4"),
    );
    if (returnsValue && listed.length > 0) {
      fail(footer.operands, "Name the result in .return or in .endproc, not in both.");
    }
    if (listed.includes("B3")) fail(footer.operands, "B3 holds the return address, not a result.");
    const registers = listed.length === 0 && writesA4 && !returnsValue ? ["A4"] : listed;
    return [...new Set(registers)].map((register) => ({ name: register, register }));
  }

  private note({ line, column }: Piece, message: string): void {
    this.notes.push({ severity: "note", line, column, message });
  }

  private label(piece: Piece): void {
    if (Object.hasOwn(this.scope.machine.instructions, piece.text.toUpperCase())) {
      this.note(piece, `${quoted(piece)} is in column 1, so it is a label and not an instruction.`);
    }
    if (this.labels.has(piece.text)) fail(piece, `The label ${quoted(piece)} is used twice.`);
    this.labels.add(piece.text);
    this.body.push({ kind: "label", line: piece.line, label: piece.text });
  }

  private directive(line: Line, word: Piece): void {
    const directive = directiveOf(line);
    if (line.predicate)
      fail(line.predicate, `${directive} cannot have a predicate. Branch round it.`);
    const items = (): Piece[] => splitAtCommas(line.operands);
    switch (directive) {
      case ".reg":
      case ".endproc":
        return;
      case ".rega":
      case ".regb":
        for (const piece of namesListed(line)) {
          this.sides.set(canonicalName(piece), directive === ".rega" ? "A" : "B");
        }
        return;
      case ".map":
      case ".pref":
        return items().forEach((item) => this.prefer(item));
      case ".reserve":
        return items().forEach((item) => this.reserve(item));
      case ".no_mdep":
        this.noAliasing = true;
        return;
      case ".mdep": {
        const [first, second, extra] = items();
        if (!first || !second || extra) fail(word, "Write .mdep first, second, with two {tags}.");
        this.orderedAccesses.push([first.text, second.text]);
        return;
      }
      case ".volatile":
        this.volatile.push(...items().map((item) => item.text));
        return;
      case ".trip":
        return this.trip(word, items());
      case ".return":
        return this.return(word, items());
      case ".call":
        this.body.push(this.call(line.operands));
        return;
      case ".circ":
        return fail(word, "Circular addressing is not modelled. Wrap the index with AND or CLR.");
      default:
        if (!IGNORED.includes(directive))
          fail(
            word,
            `${quoted(word)} is not a directive that can be used in a procedure.${didYouMean(word.text, [...DECLARING, ...OTHER_DIRECTIVES])}`,
          );
    }
  }

  private prefer(item: Piece): void {
    const [name, first] = slashed(item);
    if (!name || !first) fail(item, "Write name/register, as in x/A6.");
    const register = parseRegister(first, this.scope.machine);
    this.preferredRegisters.set(canonicalName(name), register);
    this.sides.set(canonicalName(name), sideName(sideOf(register)));
  }

  private reserve(item: Piece): void {
    this.reservedRegisters.push(parseRegister(item, this.scope.machine));
  }

  private trip(word: Piece, items: Piece[]): void {
    const last = this.body.at(-1);
    if (last?.kind !== "label") fail(word, ".trip belongs on the label that starts a loop.");
    if (items.some((item) => this.scope.declared.has(item.text) || isRegister(item.text))) {
      return this.note(word, ".trip takes constants, so this one is ignored.");
    }
    const [minimum = -1, maximum, factor = 1] = items.map((item) =>
      parseConstant(item, this.scope),
    );
    if (
      items.length > 3 ||
      minimum < 0 ||
      factor < 1 ||
      (maximum ?? Infinity) < Math.max(1, minimum)
    ) {
      fail(word, "Write .trip minimum, maximum, factor: positive, and the maximum no smaller.");
    }
    const trip: Trip = { minimum: Math.max(1, minimum), ...(maximum && { maximum }), factor };
    this.body[this.body.length - 1] = { ...last, trip };
  }

  private return(word: Piece, [piece, extra]: Piece[]): void {
    const value = piece && parseOperand(piece, this.scope);
    if (extra || value?.kind === "address") fail(word, ".return takes one name, pair or constant.");
    this.body.push({ kind: "return", line: word.line, ...(value && { value }) });
  }

  private call(piece: Piece): Call {
    const match = /^(?:([^=(]+)=)?\s*([\w$]+)\s*\(/.exec(piece.text);
    if (!match || !piece.text.endsWith(")")) fail(piece, "Write .call result = name(a, b).");
    const [head, resultText, callee = ""] = match;
    if (this.scope.declared.has(callee) || isRegister(callee)) {
      fail(piece, "A call through a register is not supported. Name the procedure.");
    }
    const values = splitAtCommas(part(piece, head.length, -1)).map((item) =>
      parseOperand(item, this.scope),
    );
    if (
      values.length > ARGUMENT_REGISTERS.length ||
      values.some(({ kind }) => kind === "address")
    ) {
      fail(piece, "A call takes at most ten arguments, each a name, a pair or a constant.");
    }
    const result = resultText
      ? parseOperand(part(piece, 0, resultText.length), this.scope)
      : undefined;
    if (result && result.kind !== "name" && result.kind !== "pair") {
      fail(piece, "The result of a call goes to a name or a pair.");
    }
    return { kind: "call", line: piece.line, callee, arguments: values, ...(result && { result }) };
  }

  private channels(piece: Piece): void {
    const usage = "Write ;@channel state 8, keys 128: arguments, each with a stride in bytes.";
    if (piece.text === "") fail(piece, usage);
    for (const item of splitAtCommas(piece)) {
      const [name = ""] = item.text.split(/\s/);
      const stride = part(item, name.length);
      if (stride.text === "") fail(item, usage);
      if (!this.parameters.some((parameter) => parameter.name === name)) {
        fail(item, `${quoted({ text: name })} is not an argument. ${usage}`);
      }
      this.channelStrides.push({ name, stride: parseConstant(stride, this.scope) });
    }
  }
}

/** `lines` runs from the line with `.cproc` to the one with `.endproc`. */
export function parseProcedure(
  name: Piece,
  lines: readonly Line[],
  outer: Omit<Scope, "declared">,
  notes: Diagnostic[],
): Procedure {
  const parser = new ProcedureParser(
    at(lines, 0),
    { ...outer, declared: declaredNames(lines) },
    notes,
  );
  for (const line of lines) parser.read(line);
  return parser.finish(name, required(lines.at(-1), ".endproc"));
}
