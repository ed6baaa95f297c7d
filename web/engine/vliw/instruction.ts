/** Reading, building and printing instructions. */

import { required } from "../checked";
import type { InstructionSpec, Machine } from "./types/machine";
import type { AddedReason, Address, Instruction, Operand } from "./types/source";

/** The operand position given to a predicate. */
export const PREDICATE = -1;

export interface Read {
  readonly name: string;
  readonly position: number;
}

export const name = (text: string): Operand => ({ kind: "name", name: text });
export const constant = (value: number): Operand => ({ kind: "constant", value: value | 0 });
export const label = (text: string): Operand => ({ kind: "label", label: text });

/** An instruction that the tool adds on behalf of the source line `line`. */
export function added(
  reason: AddedReason,
  line: number,
  mnemonic: string,
  ...operands: Operand[]
): Instruction {
  return { kind: "instruction", line, mnemonic, operands, added: reason };
}

export function specOf(machine: Machine, { mnemonic }: Instruction): InstructionSpec {
  return required(machine.instructions[mnemonic], mnemonic);
}

export const isBranch = (instruction: Instruction): boolean => instruction.mnemonic === "B";

export function branchTarget(instruction: Instruction): string | undefined {
  const [target] = instruction.operands;
  return target?.kind === "label" ? target.label : undefined;
}

export function addressOf(instruction: Instruction): Address | undefined {
  return instruction.operands.find((operand) => operand.kind === "address");
}

/** The low half of a pair comes first, and so does the base of an address. */
export function namesIn(operand: Operand | undefined): string[] {
  switch (operand?.kind) {
    case "name":
      return [operand.name];
    case "pair":
      return [operand.low, operand.high];
    case "address":
      return typeof operand.offset === "string" ? [operand.base, operand.offset] : [operand.base];
    default:
      return [];
  }
}

/** The position of the operand that takes the result, or -1 for a store or a branch. */
export function destinationOf(instruction: Instruction): number {
  const last = instruction.operands.length - 1;
  return isBranch(instruction) || instruction.operands[last]?.kind === "address" ? -1 : last;
}

/** In operand order, with the predicate last. */
export function readsOf(machine: Machine, instruction: Instruction): Read[] {
  const skipped = specOf(machine, instruction).readsDestination ? -1 : destinationOf(instruction);
  const reads: Read[] = [];
  instruction.operands.forEach((operand, position) => {
    if (position !== skipped)
      for (const text of namesIn(operand)) reads.push({ name: text, position });
  });
  if (instruction.predicate) reads.push({ name: instruction.predicate.name, position: PREDICATE });
  return reads;
}

export interface Write {
  readonly name: string;
  readonly position: number;
  readonly latency: number;
  /** It must use the register that the instruction reads the same name from. */
  readonly inPlace: boolean;
  /** It comes from memory, which spares its readers the cross-path stall. */
  readonly loaded: boolean;
}

/** The result first, then any pointer update. */
export function writesOf(machine: Machine, instruction: Instruction): Write[] {
  const spec = specOf(machine, instruction);
  const position = destinationOf(instruction);
  const writes = namesIn(instruction.operands[position]).map((text) => ({
    name: text,
    position,
    latency: machine.latencies[spec.latency],
    inPlace: spec.readsDestination === true,
    loaded: spec.access !== undefined,
  }));
  const address = addressOf(instruction);
  if (address && address.mode !== "offset") {
    writes.push({
      name: address.base,
      position: instruction.operands.indexOf(address),
      latency: machine.latencies.alu,
      inPlace: true,
      loaded: false,
    });
  }
  return writes;
}

/** Cycles until everything that the instruction writes is readable. A branch counts as 1. */
export function spanOf(machine: Machine, instruction: Instruction): number {
  return Math.max(1, ...writesOf(machine, instruction).map((write) => write.latency));
}

export function renameOperand(operand: Operand, rename: (text: string) => string): Operand {
  switch (operand.kind) {
    case "name":
      return name(rename(operand.name));
    case "pair":
      return { kind: "pair", high: rename(operand.high), low: rename(operand.low) };
    case "address": {
      const { base, offset } = operand;
      const renamed = typeof offset === "string" ? rename(offset) : offset;
      return { ...operand, base: rename(base), offset: renamed };
    }
    default:
      return operand;
  }
}

export function renamed(
  instruction: Instruction,
  rename: (text: string, position: number) => string,
): Instruction {
  const { operands, predicate } = instruction;
  return {
    ...instruction,
    operands: operands.map((operand, position) =>
      renameOperand(operand, (text) => rename(text, position)),
    ),
    ...(predicate && { predicate: { ...predicate, name: rename(predicate.name, PREDICATE) } }),
  };
}

function formatAddress({ base, mode, sign, offset }: Address): string {
  const symbol = sign > 0 ? "+" : "-";
  if (mode === "offset") return offset === 0 ? `*${base}` : `*${symbol}${base}[${offset}]`;
  const moved = mode === "pre" ? symbol + symbol + base : base + symbol + symbol;
  return offset === 1 ? `*${moved}` : `*${moved}[${offset}]`;
}

function formatConstant(value: number, symbol?: string): string {
  if (symbol !== undefined)
    return value === 0 ? symbol : `${symbol}${value > 0 ? "+" : ""}${value}`;
  return Math.abs(value) <= 0x8000 ? String(value) : `0x${(value >>> 0).toString(16)}`;
}

export function formatOperand(operand: Operand): string {
  switch (operand.kind) {
    case "name":
      return operand.name;
    case "pair":
      return `${operand.high}:${operand.low}`;
    case "constant":
      return formatConstant(operand.value, operand.symbol);
    case "label":
      return operand.label;
    case "address":
      return formatAddress(operand);
  }
}

export function formatPredicate({ predicate }: Instruction): string {
  return predicate ? `[${predicate.negated ? "!" : ""}${predicate.name}]` : "";
}

/** As in the source, or with `unit` as in a listing. */
export function formatInstruction(instruction: Instruction, unit?: string): string {
  const operands = instruction.operands.map(formatOperand).join(unit ? "," : ", ");
  return [formatPredicate(instruction), instruction.mnemonic, unit, operands]
    .filter(Boolean)
    .join(" ");
}
