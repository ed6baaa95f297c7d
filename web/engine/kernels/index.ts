/** The built-in kernels, with the best schedules that the search has found for them. */

import { CATALOGUE, type KernelEntry } from "../../../content/kernels/catalogue";
import shippedJson from "../../../content/kernels/shipped.json";
import type { Core } from "../crypto/core";
import { InputError } from "../errors";
import { fromHex } from "../formats/bytes";
import { range } from "../lists";
import {
  compile,
  layOut,
  type Compilation,
  type MachineId,
  type RunInput,
  type ScheduleMode,
} from "../vliw";
import { desInput, fetchCore } from "./des";
import { scheduleKey, type Shipped } from "./shipped";

export { DES_LADDER, type Rung } from "../../../content/kernels/catalogue";
export { desInput, runDes, type DesJob, type DesRunOptions } from "./des";

export interface Kernel extends Omit<KernelEntry, "example"> {
  readonly source: string;
  readonly maxChannels: number;
}

export interface KernelOptions {
  readonly machine?: MachineId;
  readonly channels?: number;
  readonly mode?: ScheduleMode;
}

const shipped = shippedJson as Shipped;

export const KERNELS: readonly Kernel[] = CATALOGUE.flatMap(
  ({ id, title, idea, group, publishedIi }) => {
    const { source, maxChannels = 1 } = shipped.kernels[id] ?? {};
    return source === undefined
      ? []
      : [{ id, title, idea, group, publishedIi, source, maxChannels }];
  },
);

export const findKernel = (id: string): Kernel | undefined =>
  KERNELS.find((kernel) => kernel.id === id);

function kernelOf(id: string): Kernel {
  const kernel = findKernel(id);
  if (kernel) return kernel;
  throw new InputError(
    `There is no kernel "${id}". Choose from ${KERNELS.map((each) => each.id).join(", ")}.`,
  );
}

/** Rebuilds the shipped schedule and checks it, without a search. */
export function loadKernel(
  id: string,
  { machine = "c62x", channels = 1, mode = "overlapped" }: KernelOptions = {},
): Compilation {
  const { source } = kernelOf(id);
  const saved = shipped.kernels[id]?.schedules[scheduleKey(machine, channels, mode)];
  // Every valid choice is shipped, so without a schedule this only reports what is wrong with it.
  return compile(source, { machine, channels, mode, saved });
}

const EXAMPLE_KEY = "133457799bbcdff1";
const EXAMPLE_BLOCK = "0123456789abcdef";

/** Arguments and memory to run the kernel on. For DES, Node must pass a core. */
export async function exampleInput(id: string, channels = 1, core?: Core): Promise<RunInput> {
  const example = CATALOGUE.find((entry) => entry.id === kernelOf(id).id)?.example;
  if (example) return layOut(example(channels));
  const jobs = range(channels).map((channel) => ({
    key: fromHex(EXAMPLE_KEY),
    block: fromHex(EXAMPLE_BLOCK).map((byte, index) => (index === 7 ? byte + channel : byte)),
  }));
  return desInput(core ?? (await fetchCore()), jobs);
}
