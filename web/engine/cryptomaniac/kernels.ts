/** The eight kernels, and their rounds on any design. */
import { BUILT_DESIGNS, THESIS_CIPHERS } from "../../../content/published/cryptomaniac";
import { required } from "../checked";
import { designOf, type Design } from "./design";
import { type Extension, withExtensions } from "./extensions";
import { CRYPTOMANIAC, GENERAL_PURPOSE } from "./isa";
import type { KernelName } from "./jobs";
import { optimise, type Schedule } from "./optimise";
import { criticalPath, type Kernel, readKernel, type Round, roundOf } from "./round";

const SOURCES = import.meta.glob<string>("../../../content/cryptomaniac/*.sa", {
  query: "?raw",
  import: "default",
  eager: true,
});

export const sourceOf = (cipher: KernelName): string =>
  required(SOURCES[`../../../content/cryptomaniac/${cipher}.sa`], `a kernel for ${cipher}`);

export const kernelOf = (cipher: KernelName): Kernel => readKernel(sourceOf(cipher), CRYPTOMANIAC);

export const maniacRound = (cipher: KernelName): Round => roundOf(kernelOf(cipher), CRYPTOMANIAC);

export interface Standing {
  readonly cipher: KernelName;
  /** In the order of `BUILT_DESIGNS`. */
  readonly schedules: readonly Schedule[];
}

/** Every kernel on the four designs that the thesis built. */
export function standings(): Standing[] {
  return THESIS_CIPHERS.map(({ cipher }) => ({
    cipher,
    schedules: BUILT_DESIGNS.map((built) => optimise(maniacRound(cipher), designOf(built))),
  }));
}

/** Four units that never fuse. */
export const PLAIN_DESIGN: Design = { width: 4, combinations: [] };

export interface ExtensionEffect {
  readonly cipher: KernelName;
  readonly operations: number;
  /** The dataflow limit. */
  readonly path: number;
  readonly length: number;
  readonly isProven: boolean;
}

/** Every kernel on an ordinary processor that has these extensions. */
export function extensionEffects(on: readonly Extension[]): ExtensionEffect[] {
  return THESIS_CIPHERS.map(({ cipher }) => {
    const round = roundOf(withExtensions(kernelOf(cipher), on), GENERAL_PURPOSE);
    const { length, isProven } = optimise(round, PLAIN_DESIGN);
    return {
      cipher,
      operations: round.operations.length,
      path: criticalPath(round).length,
      length,
      isProven,
    };
  });
}
