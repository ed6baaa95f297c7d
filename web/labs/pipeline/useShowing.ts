/** From the link's settings to a compiled kernel and its run. */
import { useMemo } from "react";
import { exampleInput, type Kernel } from "../../engine/kernels";
import { type Compilation, type Run, run } from "../../engine/vliw";
import { type DesInput, type DesRun, runDesKernel } from "./des/run";
import { isDes } from "./measure";
import { fetchShipped } from "./scheduling/client";
import { type Search, useSearch } from "./scheduling/useSearch";
import { useSettled } from "./scheduling/useSettled";
import { useSearchRequest } from "./scheduling/useSearchRequest";
import type { Settings } from "./settings";
import { RECORDED_CYCLES } from "./workbench/bench";

/** These belong together: while a new schedule is on its way, all of them stay as they were. */
export interface Showing {
  readonly kernel: Kernel;
  readonly compilation: Compilation;
  readonly run: Run;
  readonly des?: DesRun;
}

async function show(kernel: Kernel, compilation: Compilation, input: DesInput): Promise<Showing> {
  if (isDes(kernel)) {
    const des = await runDesKernel(compilation, input);
    return { kernel, compilation, run: des.run, des };
  }
  const example = await exampleInput(kernel.id, compilation.channels);
  return { kernel, compilation, run: run(compilation, example, { record: RECORDED_CYCLES }) };
}

export function useShowing(
  settings: Settings,
  input: DesInput,
): { showing?: Showing; search?: Search; error?: string; current: boolean } {
  const { kernel, machine, channels, mode } = settings;
  const search = useSearch(useSearchRequest(kernel.source, channels, settings));
  const found = search?.compilation;
  // Until a search has its first schedule, the picture stays as it was.
  const waits = search?.status === "running" && !found;
  const promise = useMemo(() => {
    if (waits) return undefined;
    const ready = found
      ? Promise.resolve(found)
      : fetchShipped({ kernel: kernel.id, machine, channels, mode });
    return ready.then((compilation) => show(kernel, compilation, input));
  }, [kernel, machine, channels, mode, found, waits, input]);
  const { value, error, current } = useSettled(promise);
  return { showing: value, search, current, error: error ?? search?.error };
}
