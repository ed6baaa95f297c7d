import { type ReactNode, useMemo, useState } from "react";
import {
  type HeatMap,
  isParityBit,
  samplesOf,
  summarise,
  type Survey,
  surveyedStates,
} from "../../engine/avalanche/heat";
import {
  differenceOf,
  type MarkedState,
  markStates,
  withBitFlipped,
} from "../../engine/avalanche/states";
import { traceStates } from "../../engine/avalanche/weakening";
import { at } from "../../engine/checked";
import { cipherTitle } from "../../engine/crypto/titles";
import type { TracedCore } from "../../engine/crypto/traced-core";
import { HeatFigure } from "../../figures/avalanche/HeatFigure";
import { Progress } from "../../ui/controls/Progress";
import { LabLayout } from "../../ui/layout/LabLayout";
import { type LabProps, LinkReader } from "../../ui/link/link";
import { Transport } from "../../ui/stepper/Transport";
import { useStepper } from "../../ui/stepper/useStepper";
import { type Task, useWorkerTask } from "../../ui/useWorkerTask";
import { useCore } from "../shared/useCore";
import styles from "./avalanche.module.css";
import { Findings } from "./Findings";
import { Inputs } from "./Inputs";
import { readSettings } from "./settings";
import type { Surveyor } from "./worker";
import { Aside } from "../../ui/text/Explanation";
import { startWorker } from "./startWorker";

/** What one flip changes, in the survey's first sample. */
function flipOnce(core: TracedCore, survey: Survey, bit: number): MarkedState[] {
  const sample = samplesOf(core, survey).next().value;
  const other = { ...sample, [survey.flips]: withBitFlipped(sample[survey.flips], bit) };
  const first = traceStates(core, survey, sample.key, sample.block);
  const second = traceStates(core, survey, other.key, other.block);
  return markStates(
    surveyedStates(core, survey.cipher, first.cipher),
    differenceOf([first, second]),
  );
}

export default function AvalancheLab({ params, setParams }: LabProps): ReactNode {
  const core = useCore();
  const link = new LinkReader(params);
  const settings = readSettings(core, link);
  // Stepping must not start the survey again, so it keeps its identity while its values stay.
  const surveyText = JSON.stringify(settings.survey);
  const [tries, setTries] = useState(0);
  const { survey, task } = useMemo(() => {
    const survey = JSON.parse(surveyText) as Survey;
    const task: Task<Surveyor, HeatMap[]> = (api, report) => api.run(survey, report);
    return { survey, task, tries };
  }, [surveyText, tries]);
  const work = useWorkerTask(startWorker, task);
  const maps = work.status === "done" ? work.value : undefined;
  const summaries = useMemo(
    () =>
      maps?.map((map) =>
        summarise(map, survey.samples, (row) => !isParityBit(survey.cipher, survey.flips, row)),
      ),
    [maps, survey],
  );

  const { isStream } = core.cipher(survey.cipher);
  const row =
    link.integer("bit", 1, 1, 8 * samplesOf(core, survey).next().value[survey.flips].length) - 1;
  const example = useMemo(() => flipOnce(core, survey, row), [core, survey, row]);
  const steps = useMemo(
    () =>
      example.map(({ round }) => ({
        label: isStream ? "The output" : `After ${round} of ${example.length - 1} rounds`,
        group: round,
      })),
    [example, isStream],
  );
  const stepper = useStepper({
    steps,
    step: link.integer("step", survey.cipher.endsWith("des") ? 3 : 1),
    onStep: (step) => setParams({ step }),
  });
  const { index, concealed } = stepper;

  const waiting = (
    <div className={styles.waiting}>
      {work.status === "running" ? (
        <Progress label="Flipping bits" share={work.share} onCancel={work.cancel} />
      ) : (
        <p role="alert">
          {work.error ?? "Cancelled. Fewer samples are quicker."}{" "}
          <button type="button" onClick={() => setTries(tries + 1)}>
            Start again
          </button>
        </p>
      )}
    </div>
  );

  return (
    <LabLayout
      title="Avalanche"
      subtitle={
        survey.weakening ? `non-standard ${cipherTitle(survey.cipher)}` : "how one bit spreads"
      }
      inputs={
        <Inputs
          {...settings}
          ciphers={core.ciphers.map(({ name }) => name)}
          setParams={setParams}
        />
      }
      problems={link.problems}
      stage={
        maps && summaries ? (
          <HeatFigure
            map={at(maps, index)}
            input={survey.flips}
            isStream={isStream}
            means={maps.map(({ round }, each) => ({ round, changed: at(summaries, each).changed }))}
            row={row}
            example={example}
            concealed={concealed}
            onSelectRow={(picked) => setParams({ bit: picked + 1 })}
          />
        ) : (
          waiting
        )
      }
      side={
        maps &&
        summaries && (
          <Aside>
            <Findings {...{ survey, maps, summaries, index, concealed, isStream }} />
          </Aside>
        )
      }
      transport={<Transport stepper={stepper} groupName="round" />}
    />
  );
}
