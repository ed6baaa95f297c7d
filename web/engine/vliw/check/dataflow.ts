/**
 * Checks that a modulo schedule computes its loop. It finds each operand's writer from the source's
 * names for itself, and asks whether that write, and no other, is the last to land before the read.
 */

import { at } from "../../checked";
import { writesOf } from "../instruction";
import type { LoopReport, Operation } from "../types/loop";
import type { Machine } from "../types/machine";
import type { Rule, Violation } from "../types/program";

interface Landing {
  readonly operation: Operation;
  readonly name: string;
  readonly register: string;
  /** The first cycle in which it can be read. */
  readonly cycle: number;
}

class DataflowCheck {
  readonly violations: Violation[] = [];
  private readonly landings: Landing[];
  private readonly ii: number;

  constructor(
    machine: Machine,
    private readonly loop: LoopReport,
  ) {
    this.ii = loop.schedule.ii;
    this.landings = loop.operations.flatMap((operation) => {
      const { cycle, writes } = at(loop.schedule.placements, operation.id);
      return writesOf(machine, operation.instruction).map(({ name, latency }, index) => ({
        ...{ operation, name, register: at(writes, index) },
        cycle: cycle + latency,
      }));
    });
  }

  complain(rule: Rule, message: string, ...operations: Operation[]): void {
    this.violations.push({ rule, message, operations: operations.map(({ id }) => id) });
  }

  checkRead(reader: Operation, name: string, register: string): void {
    let needed = at(this.loop.schedule.placements, reader.id).cycle;
    const writers = this.writersBefore(reader, name);
    const intruder = this.landings.find((landing) => landing.register === register);
    if (writers.length === 0 && intruder) {
      this.complain(
        "overwritten",
        `"${intruder.operation.text}" overwrites ${name} in ${register}.`,
        intruder.operation,
        reader,
      );
    }
    // A predicated write may not happen, so the one before it must be intact too.
    for (const [index, writer] of writers.entries()) {
      if (!this.reaches(writer, reader, register, needed)) return;
      const [guard, later] = [writer, writers[index - 1]].map(
        (each) => each?.operation.instruction.predicate,
      );
      if (!guard || (guard.name === later?.name && guard.negated !== later.negated)) return;
      needed = writer.cycle - 1;
    }
  }

  /** The nearest first, going back round the loop once; cycles are the reader's iteration's. */
  private writersBefore(reader: Operation, name: string): Landing[] {
    const writers = this.landings.filter((landing) => landing.name === name).reverse();
    const earlier = writers.filter(({ operation }) => operation.id < reader.id);
    const wrapped = writers.filter(({ operation }) => operation.id >= reader.id);
    return [
      ...earlier,
      ...wrapped.map((landing) => ({ ...landing, cycle: landing.cycle - this.ii })),
    ];
  }

  private reaches(writer: Landing, reader: Operation, register: string, needed: number): boolean {
    const { name, operation } = writer;
    const nextAfterWriter = ({ cycle }: Landing): number =>
      cycle + this.ii * (Math.floor((writer.cycle - cycle) / this.ii) + 1);
    const intruder = this.landings.find(
      (other) => other.register === register && nextAfterWriter(other) <= needed,
    );
    if (writer.register !== register) {
      this.complain(
        "register",
        `"${reader.text}" reads ${name} from ${register}, but it is in ${writer.register}.`,
        operation,
        reader,
      );
    } else if (writer.cycle > needed) {
      this.complain(
        "latency",
        `"${reader.text}" needs ${name} in cycle ${needed}, but "${operation.text}" delivers it in cycle ${writer.cycle}.`,
        operation,
        reader,
      );
    } else if (intruder) {
      this.complain(
        "overwritten",
        `"${intruder.operation.text}" overwrites ${name} in ${register} before "${reader.text}" reads it.`,
        intruder.operation,
        reader,
      );
    } else return true;
    return false;
  }
}

export function checkDataflow(machine: Machine, loop: LoopReport): Violation[] {
  const { operations, edges, schedule } = loop;
  const { ii, placements } = schedule;
  const check = new DataflowCheck(machine, loop);
  for (const operation of operations) {
    const { reads, cycle } = at(placements, operation.id);
    operation.reads.forEach((name, index) => check.checkRead(operation, name, at(reads, index)));
    if (operation.mnemonic === "B" && (cycle + machine.branchLatency) % ii !== 0) {
      check.complain(
        "branch-delay",
        `The branch in cycle ${cycle} does not take effect at the end of the kernel.`,
        operation,
      );
    }
  }
  for (const { from, to, distance } of edges.filter(({ kind }) => kind === "memory")) {
    const [first, second] = [at(operations, from), at(operations, to)];
    // In the same cycle as a store, a load sees the old data.
    const gap = machine.instructions[first.mnemonic]?.access?.kind === "store" ? 1 : 0;
    if (at(placements, to).cycle + distance * ii < at(placements, from).cycle + gap) {
      check.complain(
        "memory-order",
        `"${second.text}" overtakes "${first.text}", which may access the same address.`,
        first,
        second,
      );
    }
  }
  return check.violations;
}
