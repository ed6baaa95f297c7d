/** The step of a cipher's own lab that computes a record, and that step's diagram. */
import type { ReactNode } from "react";
import { at, required } from "../../engine/checked";
import type { BlockRequest } from "../../engine/crypto/core";
import type { TraceRecord } from "../../engine/crypto/trace";
import type { TracedCore } from "../../engine/crypto/traced-core";
import { passOf } from "../../engine/debug/names";
import { isOfKeySchedule } from "../../engine/debug/reference";
import { placeCircuit } from "../../figures/circuit/circuit";
import { CircuitFigure, type RecordView } from "../../figures/circuit/CircuitFigure";
import { NO_PROVENANCE } from "../../figures/trace/provenance";
import { keysView } from "../aes/views/keys";
import { roundsView } from "../aes/views/rounds";
import { stepsOf } from "../ciphers/steps";
import type { Story } from "../ciphers/story";
import { storeAt } from "../ciphers/StoryLab";
import { runDes } from "../des/run";
import { desSteps, findStep } from "../des/steps";
import { EXPANSION, sBoxPart } from "../des/views/roundScenes";

export interface Stage {
  readonly figure: ReactNode;
  readonly label: string;
  readonly view: "rounds" | "keys";
  readonly step: number;
  /** The wrong bits of each record that the figure may draw. */
  readonly wrongBits: ReadonlyMap<TraceRecord, bigint>;
}

/** The record's place in the trace, and a one for each of its bits that the log has wrong. */
export interface Fault {
  readonly index: number;
  readonly difference: bigint;
}

const nothing = (): void => undefined;
const viewOf = (record: TraceRecord): Stage["view"] =>
  isOfKeySchedule(record) ? "keys" : "rounds";
const firstBitOf = ({ width }: TraceRecord, difference: bigint): number =>
  Math.max(0, width - difference.toString(2).length);

/** The same bits are wrong in what a record was copied or joined from, and in its slices. */
function spread(
  record: TraceRecord,
  difference: bigint,
  found = new Map<TraceRecord, bigint>(),
): Map<TraceRecord, bigint> {
  if (difference === 0n) return found;
  found.set(record, difference);
  for (const other of record.call.records) {
    if (other.operation !== "slice" || other.operands[0] !== record) continue;
    const below = record.width - (other.amount ?? 0) - other.width;
    found.set(other, BigInt.asUintN(other.width, difference >> BigInt(below)));
  }
  let below = record.width;
  for (const operand of ["join", "copy"].includes(record.operation) ? record.operands : []) {
    below -= operand.width;
    // A wrong copy of a round key is the wrong key chosen, which says nothing against the original.
    if (operand.call === record.call)
      spread(operand, BigInt.asUintN(operand.width, difference >> BigInt(below)), found);
  }
  return found;
}

function aesStage(core: TracedCore, request: BlockRequest, { index, difference }: Fault): Stage {
  const trace = core.traceBlock(request);
  const record = at(trace.records, index);
  const wrongBits = spread(record, difference);
  const view = viewOf(record);
  const run = {
    direction: request.direction ?? "encrypt",
    schedule: trace.keySchedule,
    textbook: trace.cipher,
    software: core.traceBlock({ ...request, form: "software" }).cipher,
  };
  const byte = firstBitOf(record, difference) >> 3;
  const steps = (view === "keys" ? keysView : roundsView).stepsOf(run);
  const scenes = steps.map((step) =>
    step.scene({ ...run, core, byte, concealed: false, select: nothing, ending: null }),
  );
  const isShown = record.name === "output";
  const earliest = isShown
    ? index
    : Math.min(...Array.from(wrongBits.keys(), (each) => each.index));
  const found = scenes.findIndex((scene) => scene.record.index >= earliest);
  const step = found < 0 ? steps.length - 1 : found;
  return { figure: at(scenes, step).figure, label: at(steps, step).label, view, step, wrongBits };
}

function desPart(record: TraceRecord, difference: bigint): string | undefined {
  const kind = record.name.replace(/\d+$/, "");
  if (isOfKeySchedule(record)) {
    if (record.round === 0) return kind === "key" ? undefined : "PC-1";
    return kind === "K" ? "PC-2" : "rotate C and D";
  }
  const parts: Partial<Record<string, string>> = {
    E: EXPANSION,
    K: "round key",
    X: "round key",
    S: sBoxPart((firstBitOf(record, difference) >> 2) + 1),
    f: "permutation P",
    R: "xor into the left half",
    L: "swap",
  };
  return record.round > 0 ? parts[kind] : undefined;
}

function desStage(core: TracedCore, request: BlockRequest, { index, difference }: Fault): Stage {
  const { cipher, key, block, direction = "encrypt" } = request;
  const run = runDes(core, cipher === "des" ? "des" : "3des", key, block, direction);
  const given = at(run.trace.records, index);
  // What passes between triple DES's passes is the output of one of them.
  const record = given.callee?.records.at(-1) ?? given;
  const view = viewOf(record);
  const steps = desSteps(view, run.passes.length);
  const usesKey = run.passes.findIndex(({ call }) => call.keySchedule === record.call);
  const pass = view === "keys" ? Math.max(0, usesKey) : (passOf(record) ?? 0);
  const step = Math.max(0, findStep(steps, pass, record.round, desPart(record, difference)));
  const { scene, round, label } = at(steps, step);
  const { figure } = scene({
    core,
    run,
    pass: at(run.passes, pass),
    round,
    provenance: NO_PROVENANCE,
    concealed: false,
    goToPart: nothing,
    goToPass: nothing,
    ending: null,
  });
  return { figure, label, view, step, wrongBits: spread(record, difference) };
}

function storyStage(
  core: TracedCore,
  request: BlockRequest,
  { index, difference }: Fault,
  story: Story,
): Stage {
  const trace = core.traceBlock(request);
  const record = at(trace.records, index);
  const wrongBits = spread(record, difference);
  const view = viewOf(record);
  const { call } = record;
  const steps = stepsOf(
    call,
    view === "keys" ? story.keyRound : story.round,
    request.direction === "decrypt",
  );
  // A state is only its words set side by side, so the step to show is the one that made the first wrong word.
  const made = [...wrongBits.keys()].filter(({ round }) => round === record.round);
  const earliest =
    record.name === "output" ? index : Math.min(index, ...made.map((each) => each.index));
  const found = steps.findIndex((step) => step.record.index >= earliest);
  const step = found < 0 ? steps.length - 1 : found;
  const { part, round, label, after, record: last } = at(steps, step);
  const recordView: RecordView = {
    concealed: false,
    phaseOf: (each) => (each.index > last.index ? "later" : each.index > after ? "now" : "done"),
    lit: new Map(),
  };
  const figure = part.draw?.(
    recordView,
    firstBitOf(last, wrongBits.get(last) ?? 0n) % last.width,
  ) ?? (
    <CircuitFigure
      label={label}
      circuit={part.circuit && placeCircuit(part.circuit, call, round)}
      store={steps[step + 1]?.round === round ? undefined : storeAt(at(steps, step), call)}
      view={recordView}
    />
  );
  return { figure, label, view, step, wrongBits };
}

export function stageOf(
  core: TracedCore,
  request: BlockRequest,
  fault: Fault,
  story: Story | undefined,
): Stage {
  if (request.cipher === "aes") return aesStage(core, request, fault);
  if (request.cipher.endsWith("des")) return desStage(core, request, fault);
  return storyStage(core, request, fault, required(story, `the story of ${request.cipher}`));
}

const stories = new Map<string, Promise<Story | undefined>>();

/** Always the same promise for a cipher, as React's `use` needs. */
export function storyOf(cipher: string): Promise<Story | undefined> {
  const hasOwnLab = cipher === "aes" || cipher.endsWith("des");
  const load = async (): Promise<Story | undefined> =>
    hasOwnLab
      ? undefined
      : ((await import(`../ciphers/stories/${cipher}.tsx`)) as { story: Story }).story;
  const story = stories.get(cipher) ?? load();
  stories.set(cipher, story);
  return story;
}
