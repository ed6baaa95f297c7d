import { type ReactNode, useMemo } from "react";
import { at } from "../../engine/checked";
import { desKeyNotes } from "../../engine/crypto/des";
import { toHex } from "../../engine/formats/bytes";
import type { Provenance } from "../../figures/trace/provenance";
import { Tabs } from "../../ui/controls/Tabs";
import { type LabProps, LinkReader, linkTo } from "../../ui/link/link";
import { useStepper } from "../../ui/stepper/useStepper";
import { BlockInputs, ReverseButton, useBlockInputs } from "../shared/BlockInputs";
import { CipherLab } from "../shared/CipherLab";
import { useCore } from "../shared/useCore";
import { BitSources } from "./BitSources";
import { DesMap } from "./DesMap";
import { EXAMPLES } from "./examples";
import { type DesCipher, type Pass, runDes } from "./run";
import { bitParam, readSelectedBit, sourcesInRound } from "./selection";
import { desSteps, findStep, VIEW_NAMES, type ViewName, VIEWS } from "./steps";
import { Tables } from "./Tables";
import { EarlierSources } from "../shared/EarlierSources";
import { useFlip } from "../shared/useFlip";

const HEADINGS = {
  des: { title: "DES", subtitle: "16 Feistel rounds" },
  "3des": { title: "Triple DES", subtitle: "3 passes, 48 rounds" },
};

const TABS = VIEW_NAMES.map((id) => ({ id, label: VIEWS[id].title }));

function pipelineLink({ key, input, direction }: Pass): string {
  const run = {
    key: toHex(key),
    block: toHex(input),
    direction: direction === "decrypt" ? direction : undefined,
  };
  return linkTo("/pipeline", { kernel: "des", channels: 1, ...run });
}

export function DesLab({ cipher, ...lab }: LabProps & { cipher: DesCipher }): ReactNode {
  const core = useCore();
  const link = new LinkReader(lab.params);
  const inputs = useBlockInputs(lab, link, core.cipher(cipher), EXAMPLES[cipher]);
  const [key, block, direction] = [inputs.key.bytes, inputs.block.bytes, inputs.direction];
  const run = useMemo(
    () => runDes(core, cipher, key, block, direction),
    [core, cipher, key, block, direction],
  );
  const flip = useFlip(lab, link, cipher, inputs, run);
  const keyNote = useMemo(() => desKeyNotes(core, key)[0]?.message, [core, key]);

  const viewName = link.choice("view", VIEW_NAMES);
  const passCount = run.passes.length;
  const steps = useMemo(() => desSteps(viewName, passCount), [viewName, passCount]);
  // Single DES opens on its first whole round, which says more than IP does.
  const openingStep = viewName === "rounds" && passCount === 1 ? 1 : 0;
  const stepper = useStepper({
    steps,
    step: link.integer("step", openingStep),
    onStep: (step) => lab.setParams({ step, bit: undefined }),
  });
  const { index, concealed, goTo } = stepper;
  const step = at(steps, index);
  const pass = at(run.passes, step.pass);

  const selected = readSelectedBit(lab.params.bit, link, VIEWS[viewName], pass);
  const provenance: Provenance = {
    selected,
    lit: sourcesInRound(selected, VIEWS[viewName], step.round),
    onSelect: (bit) =>
      lab.setParams({ bit: bitParam(bit) === lab.params.bit ? undefined : bitParam(bit) }),
  };

  const scene = step.scene({
    core,
    run,
    pass,
    round: step.round,
    provenance,
    concealed,
    goToPart: (part) => goTo(findStep(steps, step.pass, step.round, part)),
    goToPass: (other) => goTo(findStep(steps, other, 1)),
    ending: index === steps.length - 1 && (
      <ReverseButton lab={lab} direction={direction} output={run.trace.output} />
    ),
  });

  function showView(view: ViewName): void {
    if (view === viewName) return;
    // From round 1 a student most likely wants the new view from its beginning.
    const round = step.round <= 1 && view !== "rounds" ? 0 : step.round;
    lab.setParams({
      view,
      step: findStep(desSteps(view, passCount), step.pass, round),
      bit: undefined,
    });
  }

  const trace = viewName === "software" ? run.softwareTrace : run.trace;
  const explanation = (
    <>
      {selected && (
        <BitSources
          selected={selected}
          lit={provenance.lit}
          onClear={() => lab.setParams({ bit: undefined })}
        >
          {viewName !== "keys" && <EarlierSources call={trace.cipher} bits={[selected]} />}
        </BitSources>
      )}
      {scene.explanation}
    </>
  );

  return (
    <CipherLab
      {...HEADINGS[cipher]}
      inputs={
        <BlockInputs lab={lab} inputs={inputs} examples={EXAMPLES[cipher]} keyNote={keyNote} />
      }
      problems={link.problems}
      stale={inputs.stale}
      map={<DesMap view={viewName} steps={steps} index={index} onStep={goTo} />}
      stage={
        <Tabs
          label="View"
          tabs={TABS}
          selected={viewName}
          onSelect={showView}
          actions={
            <a href={pipelineLink(pass)}>
              <strong>Run this {passCount > 1 && "pass "}on a C6x →</strong>
            </a>
          }
        >
          {scene.figure}
        </Tabs>
      }
      panels={[
        { label: "Explain", content: explanation },
        {
          label: "Table",
          content: <Tables users={scene.tableUsers} lit={provenance.lit} concealed={concealed} />,
        },
      ]}
      record={scene.record}
      trace={trace}
      direction={direction}
      stepper={stepper}
      flip={flip}
    />
  );
}
