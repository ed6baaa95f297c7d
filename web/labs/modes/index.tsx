import { type ReactNode, useMemo } from "react";
import { at } from "../../engine/checked";
import { traceToText } from "../../engine/crypto/export";
import { ModesFigure, VISIBLE_BLOCKS } from "../../figures/modes/ModesFigure";
import { DirectionField, DIRECTIONS } from "../../ui/controls/DirectionField";
import { ByteField } from "../../ui/fields/ByteField";
import { Examples } from "../../ui/fields/Examples";
import { sizeCheck, useByteInput } from "../../ui/fields/useByteInput";
import { LabLayout } from "../../ui/layout/LabLayout";
import { StepMap } from "../../ui/layout/StepMap";
import { type LabProps, LinkReader } from "../../ui/link/link";
import { Result, Transport } from "../../ui/stepper/Transport";
import { useStepper } from "../../ui/stepper/useStepper";
import { useCore } from "../shared/useCore";
import { CIPHERS, EXAMPLES, MESSAGE, STARTING_VALUES } from "./examples";
import { EXPLANATIONS, LAB_PADDINGS } from "./explanations";
import { CipherField, useKeyInput, useTextInput } from "./inputs";
import { runModes } from "./run";
import { readSelection } from "./selection";
import { SidePanels } from "./SidePanels";
import { type ModesStep, modesSteps } from "./steps";
import { mapStops, phasesAt } from "./story";
import { viewOf } from "./view";

const isOnBlock = ({ part }: ModesStep): boolean => part === "chain" || part === "cipher";

export default function ModesLab(lab: LabProps): ReactNode {
  const core = useCore();
  const link = new LinkReader(lab.params);
  const cipher = link.choice("cipher", CIPHERS);
  const direction = link.choice("direction", DIRECTIONS);
  const padding = link.choice("padding", LAB_PADDINGS);
  const info = core.cipher(cipher);
  const keyInput = useKeyInput(lab, info, STARTING_VALUES[cipher].key);
  const ivInput = useByteInput(lab, {
    name: "iv",
    example: STARTING_VALUES[cipher].iv,
    check: sizeCheck(`An IV for ${cipher.toUpperCase()}`, [info.blockSize]),
  });
  const messageInput = useTextInput(lab, "message", MESSAGE);
  const [key, iv, message] = [keyInput.bytes, ivInput.bytes, messageInput.bytes];
  const run = useMemo(
    () => runModes(core, { cipher, key, iv, message, padding, direction }),
    [core, cipher, key, iv, message, padding, direction],
  );
  const { ecb, cbc } = run;

  const steps = useMemo(() => modesSteps(run), [run]);
  const stepper = useStepper({
    steps,
    step: link.integer("step", 0),
    onStep: (step) => lab.setParams({ step, select: undefined }),
    stepMilliseconds: 1800,
  });
  const { index, concealed } = stepper;
  const step = at(steps, index);

  const { selected, ...selection } = readSelection(
    lab,
    [...ecb.trace.records, ...cbc.trace.records],
    (record) => `${record.call === ecb.trace.root ? "ecb" : "cbc"}.${record.name}`,
  );
  const view = { ...viewOf(run), ...selection, concealed, phaseOf: phasesAt(steps, index) };
  const Explain = EXPLANATIONS[step.part];
  const outputs = [
    ["ECB ciphertext", ecb.ciphertext],
    ["CBC ciphertext", cbc.ciphertext],
    ...(direction === "decrypt" ? [["Decrypted", cbc.trace.output] as const] : []),
  ] as const;
  const traceText = (): string =>
    [ecb, cbc].map((mode) => `# ${mode.title}\n${traceToText(mode.trace)}`).join("\n");

  return (
    <LabLayout
      title="ECB and CBC"
      subtitle="Many blocks, one key"
      inputs={
        <>
          <CipherField
            names={CIPHERS}
            value={cipher}
            onChange={(name) => lab.setParams({ cipher: name })}
          />
          <ByteField label="Key" input={keyInput} tone="key" size={3 * key.length} />
          <ByteField label="IV" input={ivInput} tone="chain" size={3 * iv.length} />
          <ByteField label="Message" input={messageInput} size={36} />
          <DirectionField
            value={direction}
            onChange={(value) => lab.setParams({ direction: value })}
          />
          <Examples examples={EXAMPLES} onPick={lab.loadParams} />
        </>
      }
      problems={link.problems}
      stale={Boolean(keyInput.error ?? ivInput.error ?? messageInput.error)}
      map={
        cbc.columns.length > VISIBLE_BLOCKS && (
          <StepMap stops={mapStops(steps)} step={index} onStep={stepper.goTo} />
        )
      }
      stage={
        <ModesFigure
          label={`ECB and CBC ${direction}ing the same message, block by block`}
          lanes={[ecb, cbc]}
          view={view}
          focus={step.block}
          current={isOnBlock(step) ? step.block : undefined}
          fillerOf={({ name }) => (name === `P${cbc.columns.length}` ? cbc.padding.width / 8 : 0)}
        />
      }
      side={
        <SidePanels {...{ view, selected, outputs, traceText }} record={step.record}>
          <Explain lab={lab} run={run} view={view} block={step.block} />
        </SidePanels>
      }
      transport={
        <Transport
          stepper={stepper}
          groupName="block"
          result={
            <Result label="Equal ciphertext blocks">
              ECB {ecb.repeats} · CBC {cbc.repeats}
            </Result>
          }
        />
      }
    />
  );
}
