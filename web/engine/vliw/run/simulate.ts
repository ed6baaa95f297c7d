/**
 * Runs emitted code cycle by cycle, with real registers and delay slots and no interlocks: a read
 * that comes too early gets the old value, as on the chip.
 */

import { at, required } from "../../checked";
import { InputError } from "../../errors";
import { branchTarget, isBranch, namesIn, readsOf, writesOf, type Write } from "../instruction";
import {
  CALLEE_SAVED,
  registerNames,
  RESULT_REGISTERS,
  RETURN_ADDRESS,
  sideOf,
  sideOfUnit,
  STACK_POINTER,
} from "../machines/registers";
import type { Machine } from "../types/machine";
import type { MachineInstruction, Packet, Program, Section } from "../types/program";
import type {
  CycleRecord,
  IssueRecord,
  RunInput,
  RunOptions,
  Simulation,
  ValueTag,
  WriteRecord,
} from "../types/run";
import type { Procedure } from "../types/source";
import type { Access, MemorySystem, Stall, StallCause } from "../types/stalls";
import { execute, isEnabled, type Effect, type Environment } from "./execute";
import { CYCLE_LIMIT, procedureToRun, type Runnable } from "./interpret";
import { leftoverIn, Memory, STACK_TOP } from "./memory";

/** Code addresses are packet numbers; this one is the caller's. */
const CALLER = 0x7ffffffc;

const CROSS_PATH_STALL: Stall = { cause: "cross-path", cycles: 1, addresses: [] };

export const noStalls = (): Record<StallCause, number> => ({
  "cross-path": 0,
  bank: 0,
  "program-miss": 0,
  "data-miss": 0,
  "write-buffer": 0,
});

/** What is worked out once for each instruction. */
interface Decoded {
  readonly instruction: MachineInstruction;
  readonly writes: readonly Write[];
  readonly writtenNames: readonly string[];
  /** The register that it reads through a cross path. */
  readonly crossed?: string;
}

interface PendingWrite {
  /** Counted in `Simulator.clock`. */
  readonly due: number;
  /** Of the register. */
  readonly index: number;
  readonly loaded: boolean;
  readonly record: Omit<WriteRecord, "lands">;
}

function decode(machine: Machine, instruction: MachineInstruction): Decoded {
  const side = sideOfUnit(instruction.unit);
  const sources = instruction.crossPath ? instruction.code.operands.flatMap(namesIn) : [];
  return {
    instruction,
    writes: writesOf(machine, instruction.code),
    writtenNames: writesOf(machine, instruction.named).map((write) => write.name),
    crossed: sources.find((register) => sideOf(register) !== side),
  };
}

class Simulator implements Environment {
  readonly records: CycleRecord[] = [];
  readonly registerNames: string[];
  readonly sectionCycles: Record<Section, number> = {
    entry: 0,
    prologue: 0,
    kernel: 0,
    epilogue: 0,
    exit: 0,
    body: 0,
    short: 0,
  };
  readonly stallCycles = noStalls();
  cycle = 0;
  /** Like `cycle`, but it stands still during a stall. */
  clock = 0;
  pending: PendingWrite[] = [];

  private readonly registers: Uint32Array;
  private readonly holds: (ValueTag | undefined)[];
  private readonly indices: Map<string, number>;
  private readonly labels = new Map<string, number>();
  private readonly decoded: (readonly Decoded[])[];
  private readonly branches = new Map<number, number>();
  private justLanded: PendingWrite[] = [];
  /** By register: the clock when a write last landed in it. */
  private readonly lastLandings: number[] = [];
  /** Of the packet that issued last. */
  private accesses: Access[] = [];
  /** How often each operation has issued since its loop was entered. */
  private readonly issues = new Map<number, number>();
  private currentLoop: number | undefined;

  constructor(
    readonly machine: Machine,
    private readonly program: Program,
    readonly memory: Memory,
    private readonly recordLimit: number,
  ) {
    this.registerNames = registerNames(machine);
    this.indices = new Map(this.registerNames.map((register, index) => [register, index]));
    this.registers = Uint32Array.from(this.registerNames, leftoverIn);
    this.holds = this.registerNames.map(() => undefined);
    this.decoded = program.packets.map((packet, index) => {
      for (const label of packet.labels) this.labels.set(label, index);
      return packet.instructions.map((instruction) => decode(machine, instruction));
    });
  }

  read(register: string): number {
    return at(this.registers, this.indexOf(register)) | 0;
  }

  write(register: string, value: number, tag?: ValueTag): void {
    this.registers[this.indexOf(register)] = value;
    this.holds[this.indexOf(register)] = tag;
  }

  addressOf(symbol: string): number | undefined {
    return this.memory.addressOf(symbol) ?? this.labels.get(symbol);
  }

  run(entry: string, cycleLimit: number, memorySystem?: MemorySystem): void {
    let next = required(this.labels.get(entry), entry);
    while (next !== CALLER) {
      if (this.cycle >= cycleLimit) {
        throw new InputError(`Still running after ${cycleLimit} cycles. Does the loop end?`);
      }
      for (const stall of memorySystem?.fetch(next) ?? []) this.freeze(next, stall);
      if (this.mustStall(next)) this.freeze(next, CROSS_PATH_STALL);
      this.issuePacket(next);
      for (const stall of memorySystem?.access(this.accesses) ?? []) this.freeze(next, stall);
      next = this.branches.get(this.clock) ?? next + 1;
      this.branches.delete(this.clock);
    }
  }

  private indexOf(register: string): number {
    return required(this.indices.get(register), register);
  }

  private mustStall(index: number): boolean {
    if (!this.machine.crossPathStall) return false;
    return at(this.decoded, index).some(({ crossed }) =>
      this.justLanded.some(({ loaded, record }) => !loaded && record.register === crossed),
    );
  }

  private freeze(index: number, stall: Stall): void {
    this.stallCycles[stall.cause] += stall.cycles;
    for (let left = stall.cycles; left > 0; left--) this.endCycle(index, stall, [], []);
  }

  private issuePacket(index: number): void {
    const packet = at(this.program.packets, index);
    if (packet.loop !== this.currentLoop && this.issues.size > 0) this.issues.clear();
    this.currentLoop = packet.loop;
    this.accesses = [];
    const stores: (() => void)[] = [];
    const issued: IssueRecord[] = [];
    for (const decoded of at(this.decoded, index)) {
      const record = this.issue(decoded, stores);
      if (record) issued.push(record);
    }
    for (const store of stores) store();

    this.justLanded = this.pending.filter(({ due }) => due === this.clock);
    this.pending = this.pending.filter(({ due }) => due !== this.clock);
    for (const { record, index } of this.justLanded) {
      const { register, value, name, iteration, channel, operation } = record;
      if (this.lastLandings[index] === this.clock)
        throw new Error(`Two writes land in ${register} in cycle ${this.cycle}`);
      this.lastLandings[index] = this.clock;
      this.registers[index] = value;
      if (this.cycle < this.recordLimit)
        this.holds[index] = { name, iteration, channel, operation };
    }
    this.endCycle(index, undefined, issued, this.justLanded);
    this.clock++;
  }

  private issue(
    { instruction, writes, writtenNames }: Decoded,
    stores: (() => void)[],
  ): IssueRecord | undefined {
    const { code, named, unit, operation, crossPath, text } = instruction;
    const isCounted = operation !== undefined && this.cycle < this.recordLimit;
    const iteration = isCounted ? (this.issues.get(operation) ?? 0) : undefined;
    if (isCounted) this.issues.set(operation, (iteration ?? 0) + 1);
    const executed = isEnabled(code, this);
    let effect: Effect = { values: [] };
    if (executed && isBranch(code)) this.branch(instruction);
    else if (executed) effect = execute(code, this);
    if (effect.access) this.accesses.push(effect.access);
    if (effect.store) stores.push(effect.store);

    const { channel } = named;
    const started = effect.values.map((value, index): PendingWrite => {
      const { name: register, latency, loaded } = at(writes, index);
      const name = at(writtenNames, index);
      const record = {
        iteration,
        channel,
        operation,
        name,
        register,
        value: value >>> 0,
        unit,
        issued: this.cycle,
      };
      return { due: this.clock + latency - 1, index: this.indexOf(register), loaded, record };
    });
    this.pending.push(...started);
    if (this.cycle >= this.recordLimit) return undefined;

    const names = readsOf(this.machine, named);
    const reads = readsOf(this.machine, code).map(({ name: register }, index) => ({
      ...this.holds[this.indexOf(register)],
      name: at(names, index).name,
      register,
      value: this.read(register) >>> 0,
    }));
    const { mnemonic, line } = code;
    const results = started.map((write) => this.recordOf(write));
    return {
      iteration,
      channel,
      operation,
      unit,
      crossPath,
      text,
      mnemonic,
      line,
      executed,
      reads,
      writes: results,
      access: effect.access,
    };
  }

  private branch({ code }: MachineInstruction): void {
    const label = branchTarget(code);
    const target =
      label === undefined ? this.read(at(namesIn(code.operands[0]), 0)) : this.labels.get(label);
    if (target === undefined) {
      throw new InputError(
        `Line ${code.line} calls ${label}, which is not in this file, so it cannot be run here.`,
      );
    }
    const arrival = this.clock + this.machine.branchLatency;
    if (this.branches.has(arrival))
      throw new Error(`Two branches are taken in cycle ${this.cycle}`);
    this.branches.set(arrival, target);
  }

  /** `lands` assumes no further stall. */
  private recordOf({ record, due }: PendingWrite, stalled = false): WriteRecord {
    return { ...record, lands: this.cycle + due - this.clock + Number(stalled) };
  }

  private endCycle(
    index: number,
    stall: Stall | undefined,
    issued: IssueRecord[],
    landed: PendingWrite[],
  ): void {
    const { section, loop }: Packet = at(this.program.packets, index);
    const stalled = stall !== undefined;
    this.sectionCycles[section]++;
    if (this.cycle < this.recordLimit) {
      this.records.push({
        ...{ cycle: this.cycle, packet: index, section, loop, stalled, stall, issued },
        landed: landed.map((write) => this.recordOf(write)),
        inFlight: this.pending.map((write) => this.recordOf(write, stalled)),
        registers: this.registers.slice(),
        holds: this.holds.slice(),
      });
    }
    this.cycle++;
  }
}

function resultRegisters({ body, outputs }: Procedure): string[] {
  const words = body.map((statement) => {
    if (statement.kind !== "return" || !statement.value) return 0;
    return statement.value.kind === "pair" ? 2 : 1;
  });
  const count = words.reduce((most: number, each) => Math.max(most, each), 0);
  return count > 0 ? RESULT_REGISTERS.slice(0, count) : outputs.map(({ register }) => register);
}

/** Calls the procedure as C would. Breaking the calling convention is a bug, and throws. */
export function simulate(
  compilation: Runnable & { readonly program: Program },
  input: RunInput,
  options: RunOptions = {},
): Simulation {
  const { machine, program } = compilation;
  const procedure = procedureToRun(compilation, input, options);
  const memory = new Memory(input.memory, program.data);
  const simulator = new Simulator(machine, program, memory, options.record ?? 0);
  simulator.write(STACK_POINTER, STACK_TOP);
  simulator.write(RETURN_ADDRESS, CALLER);
  procedure.parameters.forEach(({ name, register }, index) =>
    simulator.write(register, at(input.arguments, index), { name }),
  );
  const results = resultRegisters(procedure);
  const preserved = [...CALLEE_SAVED, STACK_POINTER].filter(
    (register) => !results.includes(register),
  );
  const before = preserved.map((register) => simulator.read(register));

  simulator.run(procedure.name, options.cycleLimit ?? CYCLE_LIMIT, options.memorySystem);

  const lost = preserved.find((register, index) => simulator.read(register) !== before[index]);
  if (lost) throw new Error(`${procedure.name} did not preserve ${lost}`);
  if (simulator.pending.length > 0)
    throw new Error(`${procedure.name} returned with a write in flight`);
  return {
    returned: results.map((register) => simulator.read(register) >>> 0),
    memory: memory.blocks,
    cycles: simulator.cycle,
    stalls: simulator.cycle - simulator.clock,
    stallCycles: simulator.stallCycles,
    sectionCycles: simulator.sectionCycles,
    registerNames: simulator.registerNames,
    records: simulator.records,
  };
}
