import { expose } from "comlink";
import type { Design } from "../../engine/cryptomaniac/design";
import type { KernelName } from "../../engine/cryptomaniac/jobs";
import { extensionEffects, maniacRound, standings } from "../../engine/cryptomaniac/kernels";
import { optimise, type Schedule } from "../../engine/cryptomaniac/optimise";
import { withoutAliasing } from "../../engine/cryptomaniac/round";
import { study } from "../../engine/systems/study";

export interface Designed {
  readonly cipher: KernelName;
  readonly design: Design;
  readonly schedule: Schedule;
  /** The round's length with no fusing, and with no alias edges. */
  readonly unfused: number;
  readonly unaliased: number;
}

const optimiser = {
  study,
  standings,
  extensionEffects,
  design(cipher: KernelName, design: Design, budget: number): Designed {
    const round = maniacRound(cipher);
    return {
      ...{ cipher, design, schedule: optimise(round, design, budget) },
      unfused: optimise(round, { ...design, combinations: [] }).length,
      unaliased: optimise(withoutAliasing(round), design).length,
    };
  },
};

export type Optimiser = typeof optimiser;

expose(optimiser);
