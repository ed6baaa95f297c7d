import { type ReactNode, useMemo } from "react";
import { at } from "../../engine/checked";
import { ancestorsOf } from "../../engine/crypto/operations";
import type { Call, TraceRecord } from "../../engine/crypto/trace";
import { range } from "../../engine/lists";
import { placeCircuit } from "../../figures/circuit/circuit";
import { CircuitFigure, type RecordView, type Store } from "../../figures/circuit/CircuitFigure";
import { Magnifier } from "../../figures/circuit/Magnifier";
import { Tabs } from "../../ui/controls/Tabs";
import { StepMap } from "../../ui/layout/StepMap";
import { type LabProps, LinkReader } from "../../ui/link/link";
import { useStepper } from "../../ui/stepper/useStepper";
import { Explanation } from "../../ui/text/Explanation";
import { BlockInputs, ReverseButton, useBlockInputs } from "../shared/BlockInputs";
import { CipherLab } from "../shared/CipherLab";
import { EarlierSources } from "../shared/EarlierSources";
import { useCore } from "../shared/useCore";
import { Signs } from "./Signs";
import { type CircuitStep, stepsOf } from "./steps";
import type { Story } from "./story";
import { useFlip } from "../shared/useFlip";

const TABS = [
  { id: "rounds", label: "Rounds" },
  { id: "keys", label: "Key schedule" },
] as const;
/** RC4's deck is selected through the bytes that are read from it. */
const WIDEST_MAGNIFIED = 128;

/** `select=ROUND.NAME` is a value, and `select=ROUND.NAME.N` its bit N, counted from 1 at the left. */
function readSelection(
  text: string | undefined,
  link: LinkReader,
  call: Call,
): { record: TraceRecord; bit?: number } | undefined {
  if (text === undefined) return undefined;
  const [, round, name = "", number] = /^(\d+)\.(\w+)(?:\.(\d+))?$/.exec(text) ?? [];
  const record = call.byName.get(name)?.findLast((each) => each.round === Number(round));
  const bit = number === undefined ? undefined : Number(number) - 1;
  if (record && (bit === undefined || (bit >= 0 && bit < record.width))) return { record, bit };
  link.reject("select", "a round and a value, such as 1.state", "no selection");
  return undefined;
}

/** The sources of a bit, or of every bit of a value, back to what the round started from. */
function sourcesIn(
  round: number,
  record: TraceRecord,
  bit: number | undefined,
): Map<TraceRecord, Set<number>> {
  const goesOn = (each: TraceRecord): boolean => each.call === record.call && each.round === round;
  if (bit !== undefined) return ancestorsOf(record, bit, goesOn);
  const found = new Map([[record, new Set<number>()]]);
  for (const [each] of found)
    if (goesOn(each)) for (const operand of each.operands) found.set(operand, new Set());
  return found;
}

export function storeAt(
  { chapter: { store }, record: last }: CircuitStep,
  call: Call,
): Store | undefined {
  const latest = (name: string): TraceRecord | undefined =>
    call.byName.get(name)?.findLast(({ index }) => index <= last.index);
  return (
    store && {
      title: store.title,
      entries: store.names.map((name) => ({ name, record: latest(name) })),
    }
  );
}

/** The lab of a cipher that works on words, told by its story. */
export function StoryLab({ story, ...lab }: LabProps & { story: Story }): ReactNode {
  const core = useCore();
  const link = new LinkReader(lab.params);
  const inputs = useBlockInputs(lab, link, core.cipher(story.cipher), story.examples);
  const [key, block, direction] = [inputs.key.bytes, inputs.block.bytes, inputs.direction];
  const trace = useMemo(
    () => core.traceBlock({ cipher: story.cipher, key, block, direction }),
    [core, story, key, block, direction],
  );

  const flip = useFlip(lab, link, story.cipher, inputs, { trace });

  const viewName = link.choice("view", ["rounds", "keys"]);
  const call = viewName === "rounds" ? trace.cipher : trace.keySchedule;
  const steps = useMemo(
    () =>
      stepsOf(call, viewName === "rounds" ? story.round : story.keyRound, direction === "decrypt"),
    [call, story, viewName, direction],
  );
  const stops = useMemo(() => {
    const stopOf = (step: CircuitStep | undefined): string | undefined =>
      step && (step.chapter.stop ?? step.chapter.label);
    return range(steps.length).flatMap((step) => {
      const name = stopOf(steps[step]) ?? "";
      return name === stopOf(steps[step - 1]) ? [] : [{ name, label: name, step }];
    });
  }, [steps]);
  const stepper = useStepper({
    steps,
    step: link.integer(
      "step",
      viewName === "rounds" ? steps.findIndex(({ round }) => round === 1) : 0,
    ),
    onStep: (step) => lab.setParams({ step, select: undefined }),
  });
  const { index, concealed } = stepper;
  const step = at(steps, index);
  const { part, round } = step;

  const selected = readSelection(lab.params.select, link, call);
  const view: RecordView = {
    concealed,
    phaseOf: (record) =>
      record.index > step.record.index ? "later" : record.index > step.after ? "now" : "done",
    lit: selected ? sourcesIn(round, selected.record, selected.bit) : new Map(),
    onSelect: (record, bit) => {
      const select = [record.round, record.name, ...(bit === undefined ? [] : [bit + 1])].join(".");
      lab.setParams({ select: select === lab.params.select ? undefined : select });
    },
  };
  const circuit = part.circuit && placeCircuit(part.circuit, call, round);
  const computed = circuit?.nodes.filter(
    ({ record, isGiven }) =>
      !isGiven && view.phaseOf(record) === "now" && record.operands.length > 0,
  );
  const magnified =
    selected?.record ??
    computed?.toSorted((a, b) => a.record.index - b.record.index).at(-1)?.record;
  const selectedBit =
    selected?.bit === undefined ? undefined : { record: selected.record, bit: selected.bit };

  const explanation = (
    <Explanation title={part.title}>
      <p>{part.text}</p>
      {magnified && circuit && !concealed && magnified.width <= WIDEST_MAGNIFIED && (
        <Magnifier
          record={magnified}
          circuit={circuit}
          provenance={{
            selected: selectedBit,
            lit: view.lit,
            onSelect: ({ record, bit }) => view.onSelect?.(record, bit),
          }}
        />
      )}
      {selectedBit && viewName === "rounds" && !core.cipher(story.cipher).isStream && (
        <EarlierSources call={call} bits={[selectedBit]} />
      )}
      {circuit && <Signs circuit={circuit} />}
      {viewName === "rounds" && index === steps.length - 1 && (
        <ReverseButton lab={lab} direction={direction} output={trace.output} />
      )}
    </Explanation>
  );

  return (
    <CipherLab
      title={story.title}
      subtitle={story.subtitle}
      flip={flip}
      inputs={<BlockInputs lab={lab} inputs={inputs} examples={story.examples} />}
      problems={link.problems}
      stale={inputs.stale}
      map={<StepMap stops={stops} step={index} onStep={stepper.goTo} />}
      stage={
        <Tabs
          label="View"
          tabs={TABS}
          selected={viewName}
          onSelect={(id) =>
            id !== viewName && lab.setParams({ view: id, step: undefined, select: undefined })
          }
        >
          {part.draw?.(view, selected?.bit ?? 0) ?? (
            <CircuitFigure
              label={step.label}
              circuit={circuit}
              store={
                index + 1 === steps.length || at(steps, index + 1).round !== round
                  ? storeAt(step, call)
                  : undefined
              }
              view={view}
            />
          )}
        </Tabs>
      }
      panels={[{ label: "Explain", content: explanation }]}
      record={selected?.record ?? magnified ?? step.record}
      trace={trace}
      direction={direction}
      stepper={stepper}
    />
  );
}
