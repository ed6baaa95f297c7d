import { type ComponentProps, lazy, type ReactNode, Suspense } from "react";
import type { Direction } from "../../engine/crypto/catalogue";
import { traceToText } from "../../engine/crypto/export";
import type { TraceRecord } from "../../engine/crypto/trace";
import type { BlockTrace } from "../../engine/crypto/traced-core";
import { toHex } from "../../engine/formats/bytes";
import { CopyButton } from "../../ui/controls/CopyButton";
import { Panels } from "../../ui/controls/Tabs";
import { LabLayout } from "../../ui/layout/LabLayout";
import { Result, Transport } from "../../ui/stepper/Transport";
import type { Stepper } from "../../ui/stepper/useStepper";
import { blockNames } from "./BlockInputs";
import { CSource } from "./CSource";
import { DifferenceContext } from "../../figures/trace/difference";
import type { Flip } from "./useFlip";
import { Explanation } from "../../ui/text/Explanation";

const FlipPanel = lazy(() => import("./FlipPanel"));

interface CipherLabProps extends Omit<ComponentProps<typeof LabLayout>, "side" | "transport"> {
  /** The side panels that come before the C source. */
  panels: ComponentProps<typeof Panels>["panels"];
  /** The value that the current step computes. */
  record: TraceRecord;
  trace: BlockTrace;
  direction: Direction;
  stepper: Stepper;
  flip: Flip;
}

/** What the labs of all ciphers have alike: the flipped run, the C source, the copied trace, and the result. */
export function CipherLab({
  panels,
  record,
  trace,
  direction,
  stepper,
  flip,
  ...layout
}: CipherLabProps): ReactNode {
  const flipPanel = (
    <Suspense fallback={<Explanation>Loading…</Explanation>}>
      <FlipPanel flip={flip} concealed={stepper.concealed} />
    </Suspense>
  );
  return (
    <DifferenceContext value={flip.difference}>
      <LabLayout
        {...layout}
        side={
          <Panels
            label="About this step"
            initial={flip.flipped && "Flip"}
            panels={[
              ...panels,
              { label: "Flip", content: flipPanel },
              { label: "C source", content: <CSource record={record} /> },
            ]}
            actions={<CopyButton text={() => traceToText(trace)}>Copy trace</CopyButton>}
          />
        }
        transport={
          <Transport
            stepper={stepper}
            groupName="round"
            result={<Result label={blockNames(direction).output}>{toHex(trace.output)}</Result>}
          />
        }
      />
    </DifferenceContext>
  );
}
