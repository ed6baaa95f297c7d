/** Which units can run an instruction once its operands have sides, and what it then occupies. */

import { at, required } from "../checked";
import { entry } from "./collections";
import { addressOf, destinationOf, formatInstruction, namesIn, specOf } from "./instruction";
import { sideName, sideOf, type SideIndex } from "./machines/registers";
import type { Machine, Slot, Unit, UnitKind } from "./types/machine";
import type { MachineInstruction } from "./types/program";
import type { Instruction, Operand } from "./types/source";

const CONSTANT_RANGES: Partial<Record<Slot, readonly [number, number]>> = {
  s5: [-16, 15],
  "-s5": [-15, 16],
  u4: [0, 15],
  u5: [0, 31],
  s16: [-32768, 32767],
};

/** Whether the operand is of the slot's kind, whatever its side. */
export function fitsSlot(operand: Operand, slot: Slot): boolean {
  switch (operand.kind) {
    case "name":
      return slot === "r" || slot === "x" || slot === "data";
    case "pair":
      return slot === "pair" || slot === "dataPair";
    case "constant": {
      const limits = CONSTANT_RANGES[slot];
      if (!limits || operand.symbol !== undefined) return slot === "k32";
      return operand.value >= limits[0] && operand.value <= limits[1];
    }
    default:
      return slot === operand.kind;
  }
}

/**
 * Which of an instruction's first two operands are on the other side from its unit, one bit each.
 * Later operands are constants or the destination, which is always on the unit's side.
 */
export type Remote = number;

export interface Encoding {
  readonly unit: UnitKind;
  readonly swapped: boolean;
}

function exchanged(instruction: Instruction, mnemonic: string): Instruction {
  const [first, second, ...rest] = instruction.operands;
  return first && second
    ? { ...instruction, mnemonic, operands: [second, first, ...rest] }
    : instruction;
}

function unitsAsWritten(machine: Machine, instruction: Instruction, remote: Remote): UnitKind[] {
  const { operands } = instruction;
  const fits = (slot: Slot, position: number): boolean =>
    fitsSlot(at(operands, position), slot) &&
    (((remote >> position) & 1) === 0 || slot === "x" || slot.startsWith("data"));
  const units: UnitKind[] = [];
  for (const form of specOf(machine, instruction).forms) {
    if (form.slots.length === operands.length && form.slots.every(fits)) units.push(...form.units);
  }
  return units;
}

/** All that decides which slots an operand fits. */
const shapeOf = (operand: Operand): string | number =>
  operand.kind === "constant" && operand.symbol === undefined ? operand.value : operand.kind;

const knownEncodings = new WeakMap<Machine, Map<string, readonly Encoding[]>>();

/** Empty if no unit can reach the operands where they are. A long kernel asks about few shapes. */
export function encodingsOf(
  machine: Machine,
  instruction: Instruction,
  remote: Remote,
): readonly Encoding[] {
  let known = knownEncodings.get(machine);
  if (!known) knownEncodings.set(machine, (known = new Map<string, readonly Encoding[]>()));
  let key = `${remote}${instruction.mnemonic}`;
  for (const operand of instruction.operands) key += ` ${shapeOf(operand)}`;
  return entry(known, key, () => findEncodings(machine, instruction, remote));
}

function findEncodings(machine: Machine, instruction: Instruction, remote: Remote): Encoding[] {
  const direct = unitsAsWritten(machine, instruction, remote);
  const mirror = specOf(machine, instruction).swapped;
  const mirroredRemote = (remote >> 1) | ((remote & 1) << 1);
  const mirrored = mirror
    ? unitsAsWritten(machine, exchanged(instruction, mirror), mirroredRemote)
    : [];
  return [...new Set([...direct, ...mirrored])].map((unit) => ({
    unit,
    swapped: !direct.includes(unit),
  }));
}

/** The settings that some unit can encode. */
export function remotesOf(machine: Machine, instruction: Instruction): Remote[] {
  return [0, 1, 2, 3].filter(
    (remote) =>
      remote >> instruction.operands.length === 0 &&
      encodingsOf(machine, instruction, remote).length > 0,
  );
}

/** The position of a load's or a store's data register, or -1. */
export function dataPosition(instruction: Instruction): number {
  if (!addressOf(instruction)) return -1;
  return destinationOf(instruction) === 1 ? 1 : 0;
}

/**
 * What one side offers in one cycle. `LS` and `LSD` are pools: an instruction draws on every pool
 * that holds all of its units, and then units can be found exactly if no pool is overdrawn.
 */
export const RESOURCES: readonly string[] = [
  ...["L", "S", "D", "M", "LS", "LSD"],
  ...["X", "T", "longRead", "longWrite", "multiplierPort"],
];
const POOLS = RESOURCES.slice(0, 6);
/** Resources are numbered with side A's first. */
export const RESOURCE_COUNT = 2 * RESOURCES.length;

export const resourceId = (resource: string, side: SideIndex): number =>
  side * RESOURCES.length + RESOURCES.indexOf(resource);
export const resourceName = (id: number): string => at(RESOURCES, id % RESOURCES.length);
export const resourceSide = (id: number): SideIndex => Math.floor(id / RESOURCES.length);

export function capacityOf(id: number): number {
  const resource = resourceName(id);
  return POOLS.includes(resource) ? resource.length : 1;
}

export interface Claim {
  readonly resource: number;
  /** Cycles after issue. */
  readonly delay: number;
}

/** Undefined if the instruction cannot be encoded with its operands on those sides. */
export function claimsOf(
  machine: Machine,
  instruction: Instruction,
  side: SideIndex,
  remote: Remote,
  units: readonly UnitKind[] = encodingsOf(machine, instruction, remote).map(({ unit }) => unit),
): Claim[] | undefined {
  if (units.length === 0) return undefined;
  const claims: Claim[] = [];
  const claim = (resource: string, onSide = side, delay = 0): void => {
    claims.push({ resource: resourceId(resource, onSide), delay });
  };
  for (const pool of POOLS) if (units.every((unit) => pool.includes(unit))) claim(pool);

  const { access, latency } = specOf(machine, instruction);
  if (access) {
    const dataSide = remote === 0 ? side : 1 - side;
    claim("T", dataSide);
    if (access.unaligned) claim("T", 1 - dataSide);
    if (access.kind === "store" && access.bytes >= machine.longPortStoreBytes) {
      claim("longRead", dataSide);
    }
    return claims;
  }
  if (remote !== 0) claim("X");
  if (units.includes("M")) {
    claim("multiplierPort", side, machine.latencies[latency]);
    return claims;
  }
  instruction.operands.forEach((operand, position) => {
    if (operand.kind !== "pair") return;
    claim(position === destinationOf(instruction) ? "longWrite" : "longRead");
  });
  return claims;
}

/** An instruction with its registers and its side, still without a unit. */
export interface Issue {
  readonly code: Instruction;
  readonly named: Instruction;
  readonly side: SideIndex;
  readonly operation?: number;
  /** The only kind of unit that it may have. */
  readonly unit?: UnitKind;
}

/** For code whose names are registers. */
export function remoteOf(code: Instruction, side: SideIndex): Remote {
  return code.operands.slice(0, 2).reduce((remote, operand, position) => {
    const [register] = namesIn(operand);
    return register !== undefined && sideOf(register) !== side ? remote | (1 << position) : remote;
  }, 0);
}

function encode(machine: Machine, issue: Issue, encoding: Encoding): MachineInstruction {
  const mirror = encoding.swapped ? specOf(machine, issue.code).swapped : undefined;
  const code = mirror ? exchanged(issue.code, mirror) : issue.code;
  const named = mirror ? exchanged(issue.named, mirror) : issue.named;
  const unit = `${encoding.unit}${issue.side + 1}` as Unit;
  const [data] = namesIn(code.operands[dataPosition(code)]);
  const crossPath = data === undefined && remoteOf(code, issue.side) !== 0;
  const path = data === undefined ? (crossPath ? "X" : "") : `T${sideOf(data) + 1}`;
  return {
    unit,
    crossPath,
    ...(data !== undefined && { dataSide: sideName(sideOf(data)) }),
    code,
    named,
    ...(issue.operation !== undefined && { operation: issue.operation }),
    text: formatInstruction(code, `.${unit}${path}`),
  };
}

/** Gives units to instructions whose claims fit in one cycle. The order is kept. */
export function assignUnits(machine: Machine, issues: readonly Issue[]): MachineInstruction[] {
  const choices = issues.map((issue, index) => ({
    issue,
    index,
    encodings: encodingsOf(machine, issue.code, remoteOf(issue.code, issue.side)).filter(
      ({ unit }) => unit === (issue.unit ?? unit),
    ),
  }));
  const taken = new Set<string>();
  const result: MachineInstruction[] = [];
  // The sets of units nest, so serving the choosiest first never strands another.
  choices.sort((a, b) => a.encodings.length - b.encodings.length);
  for (const { issue, index, encodings } of choices) {
    const free = encodings.find(({ unit }) => !taken.has(unit + issue.side));
    const encoding = required(free, `a unit for ${formatInstruction(issue.code)}`);
    taken.add(encoding.unit + issue.side);
    result[index] = encode(machine, issue, encoding);
  }
  return result;
}
