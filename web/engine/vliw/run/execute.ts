/** One instruction's effect, given its operands. When it takes effect is the caller's business. */

import { at, required } from "../../checked";
import { InputError } from "../../errors";
import { addressOf, namesIn, specOf } from "../instruction";
import type { Machine, MemoryAccess } from "../types/machine";
import type { Address, Instruction, Operand } from "../types/source";
import type { Access } from "../types/stalls";
import { hex, type Memory } from "./memory";
import { BIT_FIELDS, COMPUTE, UNSIGNED_SOURCES } from "./semantics";

export interface Environment {
  readonly machine: Machine;
  readonly memory: Memory;
  read(name: string): number;
  /** The address of a label, if the run knows it. */
  addressOf(symbol: string): number | undefined;
}

export interface Effect {
  /** In the order of `writesOf`. */
  readonly values: readonly number[];
  readonly access?: Access;
  /** Carries out a store. It is separate because a load in the same cycle sees the old data. */
  readonly store?: () => void;
}

const WORD = 2 ** 32;

export function isEnabled({ predicate }: Instruction, environment: Environment): boolean {
  return !predicate || (environment.read(predicate.name) !== 0) !== predicate.negated;
}

/** A pair is read as a 40-bit number. */
export function valueOf(
  operand: Operand,
  line: number,
  environment: Environment,
  unsigned = false,
): number {
  if (operand.kind === "name") {
    const value = environment.read(operand.name);
    return unsigned ? value >>> 0 : value;
  }
  if (operand.kind === "constant") {
    const base = operand.symbol === undefined ? 0 : environment.addressOf(operand.symbol);
    if (base !== undefined) return (base + operand.value) | 0;
    throw new InputError(
      `Line ${line} uses ${operand.symbol}, which is not data in this file, so it cannot be run here.`,
    );
  }
  const [low = 0, high = 0] = namesIn(operand).map((name) => environment.read(name));
  return (high & 0xff) * WORD + (low >>> 0);
}

function compute(instruction: Instruction, environment: Environment): number[] {
  const { mnemonic, operands, line } = instruction;
  const spec = specOf(environment.machine, instruction);
  // A message is millions of instructions, so this builds no list of the sources.
  const count = spec.readsDestination ? operands.length : operands.length - 1;
  const unsigned = UNSIGNED_SOURCES.has(mnemonic);
  const a = count > 0 ? valueOf(at(operands, 0), line, environment, unsigned) : 0;
  const b = count > 1 ? valueOf(at(operands, 1), line, environment, unsigned) : 0;
  const c = count > 2 ? valueOf(at(operands, 2), line, environment, unsigned) : 0;
  const apply = required(spec.compute ?? COMPUTE[mnemonic], mnemonic);
  const packed = count === 2 && BIT_FIELDS.has(mnemonic);
  const result = packed ? apply(a, (b >> 5) & 31, b & 31) : apply(a, b, c);
  if (operands.at(-1)?.kind !== "pair") return [result | 0];
  // The multiplier fills both words; a 40-bit result has zeros above it, even if it is negative.
  const high = Math.floor(result / WORD) | 0;
  return [result | 0, spec.latency === "alu" ? high & 0xff : high];
}

function transfer(
  instruction: Instruction,
  access: MemoryAccess,
  operand: Address,
  environment: Environment,
): Effect {
  const { kind, bytes } = access;
  const base = environment.read(operand.base);
  const index =
    typeof operand.offset === "number" ? operand.offset : environment.read(operand.offset);
  const offset = access.indexByte === undefined ? index : (index >>> (8 * access.indexByte)) & 0xff;
  const moved = (base + operand.sign * offset * bytes) | 0;
  const address = (operand.mode === "post" ? base : moved) >>> 0;
  if (!access.unaligned && address % bytes !== 0) {
    throw new InputError(
      `Line ${instruction.line} accesses ${hex(address)}, but ${instruction.mnemonic} needs a multiple of ${bytes}.`,
    );
  }
  const cell = environment.memory.at(address, bytes, instruction.line);
  const pointer = operand.mode === "offset" ? [] : [moved];
  if (kind === "store") {
    const data = at(instruction.operands, 0);
    const words =
      data.kind === "pair"
        ? namesIn(data).map((name) => environment.read(name))
        : [valueOf(data, instruction.line, environment)];
    const store = (): void =>
      cell.forEach((_, index) => (cell[index] = at(words, index >> 2) >> (8 * index)));
    return { values: pointer, access: { kind, address, bytes }, store };
  }
  const unused = access.signed ? 32 - 8 * bytes : 0;
  const words = (bytes === 8 ? [cell.subarray(0, 4), cell.subarray(4)] : [cell]).map(
    (part) => (part.reduceRight((word, byte) => (word << 8) | byte, 0) << unused) >> unused,
  );
  return { values: [...words, ...pointer], access: { kind, address, bytes } };
}

/** For anything but a branch. */
export function execute(instruction: Instruction, environment: Environment): Effect {
  const { access } = specOf(environment.machine, instruction);
  const address = addressOf(instruction);
  return access && address
    ? transfer(instruction, access, address, environment)
    : { values: compute(instruction, environment) };
}
