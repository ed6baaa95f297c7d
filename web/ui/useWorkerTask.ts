import { proxy, type Remote, wrap } from "comlink";
import { useEffect, useRef, useState } from "react";

/** `report` takes the share done, from 0 to 1, and may be handed to the worker. */
export type Task<Api, Value> = (
  api: Remote<Api>,
  report: (share: number) => void,
) => Promise<Value>;

export interface TaskState<Value> {
  readonly status: "idle" | "running" | "done" | "failed" | "cancelled";
  /** The last value that any task gave. It belongs to this task only when `status` is "done". */
  readonly value?: Value;
  readonly error?: string;
  readonly share?: number;
}

/** They stay together, because Comlink closes a worker once its proxy has been collected. */
interface Connection<Api> {
  readonly worker: Worker;
  readonly api: Remote<Api>;
}

function connect<Api>(worker: Worker): Connection<Api> {
  return { worker, api: wrap<Api>(worker) };
}

/**
 * Runs `task`, which the caller memoises, in a worker. A task that is replaced or cancelled has its
 * worker stopped, since synchronous wasm cannot be asked to stop; an idle worker is used again.
 */
export function useWorkerTask<Api, Value>(
  start: () => Worker,
  task: Task<Api, Value> | undefined,
): TaskState<Value> & { cancel: () => void } {
  const [state, setState] = useState<TaskState<Value> & { task?: unknown }>({ status: "idle" });
  const idleWorker = useRef<Connection<Api>>(undefined);
  const cancel = useRef<() => void>(undefined);

  useEffect(() => {
    if (!task) return;
    const connection = idleWorker.current ?? connect<Api>(start());
    const { worker, api } = connection;
    idleWorker.current = undefined;
    let running = true;
    const update = (change: TaskState<Value>): void => {
      if (!running) return;
      running = change.status === "running";
      if (change.status === "done") idleWorker.current = connection;
      else if (!running) worker.terminate();
      setState(({ value }) => ({ value, ...change, task }));
    };
    const fail = (error: string): void => update({ status: "failed", error });

    cancel.current = () => update({ status: "cancelled" });
    worker.onerror = () =>
      fail("The background worker could not run. Reload the page to try again.");
    task(
      api,
      proxy((share: number) => update({ status: "running", share })),
    ).then(
      (value) => update({ status: "done", value }),
      (error: unknown) => fail(error instanceof Error ? error.message : String(error)),
    );
    return () => {
      if (running) worker.terminate();
      running = false;
    };
  }, [start, task]);

  useEffect(
    () => () => {
      idleWorker.current?.worker.terminate();
      idleWorker.current = undefined;
    },
    [],
  );

  const current =
    state.task === task
      ? state
      : ({ value: state.value, status: task ? "running" : "idle" } as const);
  return { ...current, cancel: () => cancel.current?.() };
}
