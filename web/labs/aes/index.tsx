import { type ReactNode, useMemo } from "react";
import { at } from "../../engine/checked";
import { roundCount } from "../../figures/aes/round";
import { Tabs } from "../../ui/controls/Tabs";
import { StepMap } from "../../ui/layout/StepMap";
import { type LabProps, LinkReader } from "../../ui/link/link";
import { useStepper } from "../../ui/stepper/useStepper";
import { BlockInputs, ReverseButton, useBlockInputs } from "../shared/BlockInputs";
import { CipherLab } from "../shared/CipherLab";
import { useCore } from "../shared/useCore";
import { EXAMPLES } from "./examples";
import { keysView } from "./views/keys";
import { roundsView } from "./views/rounds";
import { tablesView } from "./views/tables";
import type { AesRun, AesStep } from "./views/view";
import { range } from "../../engine/lists";
import { Explanation } from "../../ui/text/Explanation";
import { EarlierSources } from "../shared/EarlierSources";
import { useFlip } from "../shared/useFlip";

const VIEW_NAMES = ["rounds", "keys", "tables"] as const;
const VIEWS = { rounds: roundsView, keys: keysView, tables: tablesView };
const TABS = VIEW_NAMES.map((id) => ({ id, label: VIEWS[id].title }));

/** The first step of that round, or of the view's last round if it has no later one. */
function startOfRound(steps: readonly AesStep[], round: number): number {
  const nearest = Math.min(round, at(steps, steps.length - 1).round);
  return steps.findIndex((step) => step.round >= nearest);
}

export default function AesLab(lab: LabProps): ReactNode {
  const core = useCore();
  const link = new LinkReader(lab.params);
  const inputs = useBlockInputs(lab, link, core.cipher("aes"), EXAMPLES);
  const [key, block, direction] = [inputs.key.bytes, inputs.block.bytes, inputs.direction];
  const { trace, softwareTrace, run } = useMemo(() => {
    const request = { cipher: "aes", key, block, direction };
    const trace = core.traceBlock(request);
    const softwareTrace = core.traceBlock({ ...request, form: "software" });
    const run: AesRun = {
      direction,
      schedule: trace.keySchedule,
      textbook: trace.cipher,
      software: softwareTrace.cipher,
    };
    return { trace, softwareTrace, run };
  }, [core, key, block, direction]);

  const flip = useFlip(lab, link, "aes", inputs, { trace, softwareTrace });

  const viewName = link.choice("view", VIEW_NAMES);
  const steps = useMemo(() => VIEWS[viewName].stepsOf(run), [viewName, run]);
  const stepper = useStepper({
    steps,
    step: link.integer("step", viewName === "keys" ? 0 : startOfRound(steps, 1)),
    onStep: (step) => lab.setParams({ step }),
  });
  const { index, concealed } = stepper;
  const step = at(steps, index);

  const byte = link.integer("byte", 0, 0, 15);
  const scene = step.scene({
    ...run,
    core,
    byte,
    concealed,
    select: (picked, distance = 0) => lab.setParams({ byte: picked, step: index + distance }),
    ending: index === steps.length - 1 && (
      <ReverseButton lab={lab} direction={direction} output={trace.output} />
    ),
  });
  const { record } = scene;
  const explanation = (
    <>
      {scene.explanation}
      {viewName === "rounds" && step.round > 0 && (
        <Explanation>
          <EarlierSources
            call={run.textbook}
            bits={range(8, 8 * byte).map((bit) => ({ record, bit }))}
          />
        </Explanation>
      )}
    </>
  );
  const stops = steps.flatMap(({ group }, each) =>
    group === steps[each - 1]?.group ? [] : [{ name: group, label: group, step: each }],
  );

  return (
    <CipherLab
      title={`AES-${8 * key.length}`}
      subtitle={`${roundCount(run.textbook)} rounds`}
      inputs={<BlockInputs lab={lab} inputs={inputs} examples={EXAMPLES} />}
      problems={link.problems}
      stale={inputs.stale}
      map={<StepMap stops={stops} step={index} onStep={stepper.goTo} />}
      stage={
        <Tabs
          label="View"
          tabs={TABS}
          selected={viewName}
          onSelect={(view) =>
            view !== viewName &&
            lab.setParams({ view, step: startOfRound(VIEWS[view].stepsOf(run), step.round) })
          }
        >
          {scene.figure}
        </Tabs>
      }
      panels={[{ label: "Explain", content: explanation }]}
      record={record}
      trace={trace}
      direction={direction}
      stepper={stepper}
      flip={flip}
    />
  );
}
