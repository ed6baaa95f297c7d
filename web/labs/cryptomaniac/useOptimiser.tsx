import type { ReactNode } from "react";
import { Explanation } from "../../ui/text/Explanation";
import { type Task, useWorkerTask } from "../../ui/useWorkerTask";
import type { Optimiser } from "./worker";

function startWorker(): Worker {
  return new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
}

/** The last result stays on screen while the next is found. `waiting` stands in before the first. */
export function useOptimiser<Value>(task: Task<Optimiser, Value>): {
  value: Value | undefined;
  waiting: ReactNode;
} {
  const { value, error } = useWorkerTask(startWorker, task);
  return {
    value: error ? undefined : value,
    waiting: <Explanation>{error ?? "Loading…"}</Explanation>,
  };
}
