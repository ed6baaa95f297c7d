import { type ReactNode, useMemo } from "react";
import { at } from "../../engine/checked";
import { LadderRung } from "../../figures/des/LadderRung";
import { ROUNDS } from "../../figures/des/round";
import { type MapStop, StepMap } from "../../ui/layout/StepMap";
import type { DesStep, ViewName } from "./steps";

interface DesMapProps {
  view: ViewName;
  steps: readonly DesStep[];
  index: number;
  onStep: (step: number) => void;
}

function roundStop(view: ViewName, round: number, step: number): MapStop {
  if (view === "keys") {
    return round === 0
      ? { name: "The key", label: "The key", step }
      : { name: `Round key ${round}`, label: `Round key ${round}`, step };
  }
  if (round === 0) return { name: "IP", label: "IP", picture: <LadderRung kind="first" />, step };
  if (round > ROUNDS) return { name: "FP", label: "FP", picture: <LadderRung kind="last" />, step };
  return {
    name: `Round ${round}`,
    label: String(round),
    picture: <LadderRung kind="round" />,
    step,
  };
}

/** The Feistel ladder of the current pass. Triple DES's other passes are folded to a line each. */
export function DesMap({ view, steps, index, onStep }: DesMapProps): ReactNode {
  const openPass = at(steps, index).pass;
  const stops = useMemo(
    () =>
      steps.flatMap(({ pass, round, group, isOverview }, step): MapStop[] => {
        const before = steps[step - 1];
        if (isOverview) return [{ name: "All three passes", label: "All three passes", step }];
        if (pass === openPass) return group === before?.group ? [] : [roundStop(view, round, step)];
        const startsPass = pass !== before?.pass || before.isOverview;
        return startsPass ? [{ name: `Pass ${pass + 1}`, label: `Pass ${pass + 1} …`, step }] : [];
      }),
    [view, steps, openPass],
  );
  return <StepMap stops={stops} step={index} onStep={onStep} />;
}
