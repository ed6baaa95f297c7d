import { proxy } from "comlink";
import { useMemo, useState } from "react";
import type { Samples } from "../../engine/speed/sampling";
import { type Suite, SUITES } from "../../engine/speed/workloads";
import { type Task, useWorkerTask } from "../../ui/useWorkerTask";
import type { Stopwatch } from "./worker";

const startWorker = () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

export interface Measurement {
  /** What there is so far. It grows a turn at a time, and stays after Cancel. */
  readonly samples: Samples;
  readonly isRunning: boolean;
  readonly share?: number;
  readonly error?: string;
  readonly cancel: () => void;
  readonly restart: () => void;
}

type BySuite<Value> = Partial<Record<Suite, Value>>;

const FIRST_ORDERS: BySuite<{ suite: Suite }> = Object.fromEntries(
  SUITES.map((suite) => [suite, { suite }]),
);

/** Measures a suite the first time that it is asked for, and keeps the result while the lab is open. */
export function useMeasurement(suite: Suite | undefined): Measurement {
  const [samples, setSamples] = useState<BySuite<Samples>>({});
  /** A suite is measured while it has an order. A new order, even for the same suite, starts anew. */
  const [orders, setOrders] = useState(FIRST_ORDERS);
  const order = suite && orders[suite];

  const task = useMemo((): Task<Stopwatch, void> | undefined => {
    if (!order) return undefined;
    const keep = (taken: Samples) => setSamples((all) => ({ ...all, [order.suite]: taken }));
    return async (stopwatch, report) => {
      keep(await stopwatch.measure(order.suite, report, proxy(keep)));
      setOrders((all) => ({ ...all, [order.suite]: undefined }));
    };
  }, [order]);
  const { status, share, error } = useWorkerTask(startWorker, task);

  return {
    samples: (suite && samples[suite]) ?? {},
    isRunning: status === "running",
    share,
    error,
    cancel: () => suite && setOrders({ ...orders, [suite]: undefined }),
    restart: () => suite && setOrders({ ...orders, [suite]: { suite } }),
  };
}
