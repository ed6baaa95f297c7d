/** The limits within one cycle. This reads only the machine's description and the emitted code. */

import { at } from "../../checked";
import { namesIn, PREDICATE, readsOf } from "../instruction";
import type { Machine, Slot } from "../types/machine";
import type { MachineInstruction, Rule } from "../types/program";
import type { Address, Operand } from "../types/source";

export type Complain = (rule: Rule, message: string) => void;

const sideOfUnit = ({ unit }: MachineInstruction): string => (unit.endsWith("1") ? "A" : "B");
const isPair = (operand: Operand | undefined): boolean => operand?.kind === "pair";
const within = (value: number, least: number, most: number): boolean =>
  value >= least && value <= most;

function addressFits({ base, offset, mode }: Address, side: string): boolean {
  if (typeof offset === "string") return base.startsWith(side) && offset.startsWith(side);
  const isLong = mode === "offset" && (base === "B14" || base === "B15");
  return base.startsWith(side) && within(offset, 0, isLong ? 32767 : 31);
}

function operandFits(operand: Operand, slot: Slot, instruction: MachineInstruction): boolean {
  const side = sideOfUnit(instruction);
  const number = operand.kind === "constant" && !operand.symbol ? operand.value : NaN;
  const isName = (on?: string): boolean => operand.kind === "name" && operand.name[0] === on;
  const isPairOn = (on?: string): boolean => {
    const low = operand.kind === "pair" ? Number(operand.low.slice(1)) : NaN;
    return low % 2 === 0 && namesIn(operand).join() === `${on}${low},${on}${low + 1}`;
  };
  const fits: Record<Slot, () => boolean> = {
    r: () => isName(side),
    x: () => isName(instruction.crossPath ? (side === "A" ? "B" : "A") : side),
    pair: () => isPairOn(side),
    data: () => isName(instruction.dataSide),
    dataPair: () => isPairOn(instruction.dataSide),
    address: () => operand.kind === "address" && addressFits(operand, side),
    label: () => operand.kind === "label",
    s5: () => within(number, -16, 15),
    "-s5": () => within(number, -15, 16),
    u4: () => within(number, 0, 15),
    u5: () => within(number, 0, 31),
    s16: () => within(number, -32768, 32767),
    k32: () => operand.kind === "constant",
  };
  return fits[slot]();
}

function checkInstruction(
  machine: Machine,
  instruction: MachineInstruction,
  complain: Complain,
): void {
  const { code, unit, crossPath, text } = instruction;
  const isEncodable = machine.instructions[code.mnemonic]?.forms.some(
    ({ units, slots }) =>
      units.some((kind) => unit.startsWith(kind)) &&
      (!crossPath || slots.includes("x")) &&
      slots.length === code.operands.length &&
      slots.every((slot, position) => operandFits(at(code.operands, position), slot, instruction)),
  );
  const branchesToRegister = code.mnemonic === "B" && code.operands[0]?.kind === "name";
  if (!isEncodable || (branchesToRegister && unit !== "S2"))
    complain("form", `.${unit} cannot encode ${text}.`);
  for (const register of code.operands.flatMap(namesIn)) {
    const exists =
      /^[AB]\d+$/.test(register) &&
      Number(register.slice(1)) < Math.max(16, machine.registersPerSide);
    if (!exists) complain("register", `The ${machine.name} has no register ${register}.`);
  }
  if (code.predicate && !machine.predicates.includes(code.predicate.name)) {
    complain("predicate", `${code.predicate.name} cannot be a predicate.`);
  }
}

function checkPaths(
  machine: Machine,
  packet: readonly MachineInstruction[],
  side: string,
  complain: Complain,
): void {
  const crossing = packet.filter((each) => each.crossPath && sideOfUnit(each) === side);
  const crossed = new Set(
    crossing
      .flatMap(({ code }) => code.operands.flatMap(namesIn))
      .filter((register) => register[0] !== side),
  );
  if (crossing.length > machine.crossPathReaders || crossed.size > 1) {
    complain(
      "cross-path",
      `${crossing.length} instructions need the one cross path into side ${side}.`,
    );
  }
  if (packet.filter(({ dataSide }) => dataSide === side).length > 1) {
    complain("data-path", `Two accesses have their data on side ${side}, which has one data path.`);
  }
  const onL = packet.filter((each) => /^[LS]/.test(each.unit) && sideOfUnit(each) === side);
  const longResults = onL.filter(({ code }) => isPair(code.operands.at(-1))).length;
  const longSources = onL.filter(({ code }) => code.operands.slice(0, -1).some(isPair)).length;
  const stores = packet.filter(({ code, dataSide }) => {
    const access = machine.instructions[code.mnemonic]?.access;
    return (
      dataSide === side && access?.kind === "store" && access.bytes >= machine.longPortStoreBytes
    );
  });
  if (longResults > 1 || longSources > 1 || (longSources > 0 && stores.length > 0)) {
    complain(
      "long-ports",
      `Side ${side} has one port for a 40-bit result, and one for a 40-bit source or a store.`,
    );
  }
}

function checkReads(
  machine: Machine,
  packet: readonly MachineInstruction[],
  complain: Complain,
): void {
  const reads = packet.flatMap((instruction) => {
    const { code, unit } = instruction;
    if (code.mnemonic === "ZERO" && machine.zeroSubtracts && !unit.startsWith("S")) {
      return [`${sideOfUnit(instruction)}0`, `${sideOfUnit(instruction)}0`];
    }
    return readsOf(machine, code).flatMap(({ name, position }) =>
      position === PREDICATE ? [] : name,
    );
  });
  for (const register of new Set(reads)) {
    const count = reads.filter((read) => read === register).length;
    if (count > machine.readsPerRegister)
      complain("reads", `${register} is read ${count} times in one cycle.`);
  }
}

export function checkPacket(
  machine: Machine,
  packet: readonly MachineInstruction[],
  complain: Complain,
): void {
  for (const instruction of packet) checkInstruction(machine, instruction, complain);
  const units = packet.map(({ unit }) => unit);
  for (const unit of new Set(units.filter((each, index) => units.indexOf(each) < index))) {
    complain("unit", `.${unit} is given two instructions in one cycle.`);
  }
  for (const side of ["A", "B"]) checkPaths(machine, packet, side, complain);
  checkReads(machine, packet, complain);

  const accesses = packet.flatMap(({ code }) => machine.instructions[code.mnemonic]?.access ?? []);
  if (accesses.length > 1 && accesses.some(({ unaligned }) => unaligned)) {
    complain(
      "unaligned",
      "A non-aligned access takes both data paths, so no other can share its cycle.",
    );
  }
  const [first, second] = packet
    .filter(({ code }) => code.mnemonic === "B")
    .map(({ code }) => code);
  if (
    first &&
    second &&
    !(first.predicate && second.predicate && first.operands[0]?.kind !== second.operands[0]?.kind)
  ) {
    complain(
      "branches",
      "Two branches can share a cycle only if both are conditional and one goes to a register.",
    );
  }
}
