/** Builds the whole program around loops that are already scheduled, and checks it. */

import { at } from "../checked";
import { Winners } from "./block";
import { check } from "./check";
import { simplify, type Block } from "./flow/blocks";
import type { Labels, Lowered } from "./flow/lower";
import { listingOf } from "./listing";
import { depthOf, expand, kernelInstructions } from "./loop/expand";
import type { Loop } from "./loop/loop";
import { reportOf, type Timing } from "./loop/report";
import type { Prepared } from "./prepare";
import { scheduleProcedure, type ScheduledBlock } from "./procedure";
import { save, type LoopResult } from "./saved";
import type { Compilation, MachineInstruction, Packet, Section } from "./types/program";

/** Numbers a loop block's instructions as the loop's report does; what was added comes last. */
function numbered(
  { block, cycles }: ScheduledBlock,
  loop: Loop,
  result: LoopResult,
): ScheduledBlock["cycles"] {
  const { operations } = result.scheduled?.model ?? loop.plain;
  const ids = new Map(operations.map(({ instruction }, id) => [instruction.origin, id]));
  let next = operations.length;
  const number = (instruction: MachineInstruction): MachineInstruction => {
    const { origin } = instruction.named;
    if (origin !== undefined) return { ...instruction, operation: ids.get(origin) };
    return block.loop?.short ? instruction : { ...instruction, operation: next++ };
  };
  return cycles.map((instructions) => instructions.map(number));
}

function layOutBlocks(
  procedure: string,
  blocks: readonly ScheduledBlock[],
  prepared: Prepared,
  results: readonly LoopResult[],
): Packet[] {
  const isLoop = ({ block }: ScheduledBlock): boolean =>
    (block.handover?.packets.length ?? 0) > 0 || (block.loop !== undefined && !block.loop.short);
  const [first, last] = [blocks.findIndex(isLoop), blocks.findLastIndex(isLoop)];
  const packets: Packet[] = [];
  let labels = [procedure];
  const append = (packet: Packet): void => {
    packets.push({ ...packet, labels: [...labels, ...packet.labels] });
    labels = [];
  };
  blocks.forEach((scheduled, index) => {
    const { label, loop, handover } = scheduled.block;
    let section: Section =
      first < 0 ? "body" : index <= first ? "entry" : index > last ? "exit" : "body";
    if (loop) section = loop.short ? "short" : "kernel";
    if (label !== undefined) labels.push(label);
    const cycles = loop
      ? numbered(scheduled, at(prepared.loops, loop.index), at(results, loop.index))
      : scheduled.cycles;
    for (const instructions of cycles)
      append({ labels: [], procedure, section, loop: loop?.index, instructions });
    handover?.packets.forEach(append);
    if (handover?.resumeLabel !== undefined) labels.push(handover.resumeLabel);
  });
  return packets;
}

function emitProcedure(
  lowered: Lowered,
  prepared: Prepared,
  results: readonly LoopResult[],
  labels: Labels,
  winners: Winners,
): Packet[] {
  const spareBlocks: Block[] = [];
  const sparePackets: Packet[] = [];
  const blocks = lowered.blocks.flatMap((block) => {
    const scheduled = block.loop && at(results, block.loop.index).scheduled;
    if (!block.loop || !scheduled) return [block];
    const expansion = expand(at(prepared.loops, block.loop.index), scheduled, labels);
    spareBlocks.push(...expansion.spareBlocks);
    sparePackets.push(...expansion.sparePackets);
    return expansion.blocks;
  });
  const whole = { ...lowered, blocks: simplify([...blocks, ...spareBlocks]) };
  const scheduled = scheduleProcedure(prepared.machine, whole, prepared.mode === "serial", winners);
  return [...layOutBlocks(lowered.procedure.name, scheduled, prepared, results), ...sparePackets];
}

function timingOf(loop: Loop, { scheduled }: LoopResult, packets: readonly Packet[]): Timing {
  if (scheduled) {
    const { model, ii, solution } = scheduled;
    const issues = kernelInstructions(scheduled).map((instruction, id) => ({
      instruction,
      cycle: at(solution.cycles, id),
    }));
    return { model, ii, issues, stages: depthOf(scheduled).stages, listScheduled: false };
  }
  const kernel = packets.filter((packet) => packet.loop === loop.header.index);
  const issues = kernel
    .flatMap(({ instructions }, cycle) =>
      instructions.map((instruction) => ({ instruction, cycle })),
    )
    .sort((a, b) => (a.instruction.operation ?? 0) - (b.instruction.operation ?? 0));
  return { model: loop.plain, ii: kernel.length, issues, stages: 1, listScheduled: true };
}

/** Emitted code that the checker refuses. With a fresh search this is a bug of ours. */
export class BrokenSchedule extends Error {
  override name = "BrokenSchedule";
}

export function assemble(
  prepared: Prepared,
  results: readonly LoopResult[],
  seed: number,
  moves: number,
  winners = new Winners(),
): Compilation {
  const { source, machine, channels, channelsUnavailable, mode, module, entry } = prepared;
  const labels = prepared.labels.copy();
  const packets = prepared.procedures.flatMap((lowered) =>
    emitProcedure(lowered, prepared, results, labels, winners),
  );
  const program = { packets, data: module.data };
  const loops = prepared.loops.map((loop, index) => {
    const result = at(results, index);
    return reportOf(loop, timingOf(loop, result, packets), result.attempts);
  });
  const [violation] = check({ machine, program, loops });
  if (violation)
    throw new BrokenSchedule(
      `The schedule breaks the rule "${violation.rule}": ${violation.message}`,
    );
  return {
    ...{ source, machine, channels, channelsUnavailable, mode, module, loops, program, moves },
    name: entry.name,
    parameters: entry.parameters.map(({ name }) => name),
    listing: listingOf(machine, program, loops),
    notes: [...module.notes, ...prepared.procedures.flatMap(({ notes }) => notes)],
    saved: { ...save(prepared, results, seed), passes: winners.noted },
  };
}
