/** Emitted code as text for GNU as. */

import { at } from "../checked";
import { range } from "../lists";
import { formatInstruction, formatOperand, formatPredicate } from "./instruction";
import type { LoopReport } from "./types/loop";
import type { Machine } from "./types/machine";
import type {
  CodeSpan,
  Listing,
  MachineInstruction,
  Packet,
  Program,
  Section,
} from "./types/program";
import type { DataSection } from "./types/source";

const LONGEST_NOP = 9;
const FETCH_WORDS = 8;
export const FETCH_BYTES = 4 * FETCH_WORDS;
const RULE = `;*${"-".repeat(76)}*`;

const BANNERS: Partial<Record<Section, string>> = {
  prologue: "PIPED LOOP PROLOG",
  kernel: "PIPED LOOP KERNEL",
  epilogue: "PIPED LOOP EPILOG",
  short: "THE SAME LOOP, FOR TOO FEW ITERATIONS TO OVERLAP",
};

/** `^` marks the critical cycle, `|18|` is the source line, and `<1,4>` the stage and the cycle. */
function remarkOn(
  { named, operation }: MachineInstruction,
  packet: Packet,
  loop: LoopReport | undefined,
): string {
  const placement =
    operation === undefined || packet.section !== "kernel"
      ? undefined
      : loop?.schedule.placements[operation];
  return [
    placement && loop?.bounds.criticalCycle.operations.includes(placement.operation) ? "^" : "",
    named.line > 0 ? `|${named.line}|` : "",
    placement ? `<${placement.stage},${placement.cycle}>` : "",
    formatInstruction(named),
    named.added ? `(added: ${named.added})` : "",
  ]
    .filter(Boolean)
    .join(" ");
}

function instructionLine(
  instruction: MachineInstruction,
  isParallel: boolean,
  remark: string,
): string {
  const { code, unit, crossPath, dataSide } = instruction;
  const path = dataSide ? `T${dataSide === "A" ? 1 : 2}` : crossPath ? "X" : "";
  const head = `${isParallel ? "||" : "  "} ${formatPredicate(code).padEnd(6)}${code.mnemonic.padEnd(8)}`;
  return `${head}${`.${unit}${path}`.padEnd(7)}${code.operands.map(formatOperand).join(",").padEnd(20)} ; ${remark}`;
}

function dataLines({ bytes, labels }: DataSection): string[] {
  if (labels.size === 0) return [];
  const starts = [
    ...new Set([...labels.values(), ...range(Math.ceil(bytes.length / 16)).map((row) => 16 * row)]),
  ].sort((a, b) => a - b);
  const rows = starts.flatMap((start, index) => {
    const row = bytes.subarray(start, starts[index + 1]);
    const named = [...labels]
      .filter(([, offset]) => offset === start)
      .map(([label]) => `${label}:`);
    return row.length > 0 ? [...named, `         .byte   ${row.join(",")}`] : named;
  });
  return ["", "         .data", "         .balign 8", ...rows];
}

/** How many packets the line for `packets[index]` stands for: a run of empty ones is one NOP. */
function runLength(packets: readonly Packet[], index: number): number {
  const first = at(packets, index);
  const continues = (next: Packet | undefined): boolean =>
    next?.instructions.length === 0 &&
    next.labels.length === 0 &&
    next.section === first.section &&
    next.loop === first.loop;
  let length = 1;
  while (
    first.instructions.length === 0 &&
    length < LONGEST_NOP &&
    continues(packets[index + length])
  )
    length++;
  return length;
}

export function listingOf(
  machine: Machine,
  { packets, data }: Program,
  loops: readonly LoopReport[],
): Listing {
  const lines = [
    `; Scheduled by Cipherscope for the ${machine.name}. Interrupts must be off while it runs.`,
    "",
    "         .text",
  ];
  const packetLines: number[] = [];
  const packetSpans: CodeSpan[] = [];
  const described = new Set<LoopReport>();
  let words = 0;
  for (let index = 0; index < packets.length;) {
    const [packet, previous] = [at(packets, index), packets[index - 1]];
    const loop = packet.loop === undefined ? undefined : at(loops, packet.loop);
    const labels = [...packet.labels];
    if (packet.procedure !== previous?.procedure)
      lines.push("", `         .global ${packet.procedure}`, `${labels.shift()}:`);
    if (loop && !described.has(loop)) {
      described.add(loop);
      lines.push(RULE, ...loop.feedback.map(({ text }) => `;*   ${text}`), RULE);
    }
    const isNewSection =
      previous?.procedure === packet.procedure && previous.section !== packet.section;
    if (isNewSection) {
      const banner =
        packet.section === "kernel" && !loop?.pipelined ? "LOOP" : BANNERS[packet.section];
      lines.push(banner ? `;** ${banner}` : ";**");
    }
    lines.push(...labels.map((label) => `${label}:`));

    const length = runLength(packets, index);
    packetLines.push(...range(length).map(() => lines.length + 1));
    const code = packet.instructions.map((each, position) =>
      instructionLine(each, position > 0, remarkOn(each, packet, loop)),
    );
    lines.push(...(code.length > 0 ? code : [`         NOP     ${length}`]));
    // Where a packet cannot span two fetches, the assembler pads the one before.
    const size = Math.max(1, code.length);
    const room = FETCH_WORDS - (words % FETCH_WORDS);
    words += size + (size > room && !machine.packetsSpanFetches ? room : 0);
    packetSpans.push(
      ...range(length).map(() => ({ address: 4 * (words - size), bytes: 4 * size })),
    );
    index += length;
  }
  return {
    text: [...lines, ...dataLines(data), ""].join("\n"),
    packetLines,
    packetSpans,
    codeBytes: 4 * words,
  };
}
