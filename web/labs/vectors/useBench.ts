import { proxy } from "comlink";
import { useMemo, useState } from "react";
import type { FileReport } from "../../engine/vectors/bench";
import type { Row } from "../../engine/vectors/rows";
import { type Task, type TaskState, useWorkerTask } from "../../ui/useWorkerTask";
import { startWorker } from "./startWorker";
import type { Batch, BenchWorker, Source } from "./worker";

export interface BenchState extends Pick<TaskState<void>, "status" | "error"> {
  readonly rows: readonly Row[];
  readonly files: readonly FileReport[];
  readonly share: number;
  readonly cancel: () => void;
}

const NOTHING_YET: Batch = { rows: [], files: [], share: 0 };

/** Runs `sources` in a worker. The results grow as they arrive, and stay if the run is cancelled. */
export function useBench(sources: readonly Source[]): BenchState {
  const [received, setReceived] = useState({ sources, results: NOTHING_YET });
  const task = useMemo((): Task<BenchWorker, void> | undefined => {
    if (sources.length === 0) return undefined;
    return (bench) => {
      let results = NOTHING_YET;
      const onBatch = ({ rows, files, share }: Batch): void => {
        results = { rows: results.rows.concat(rows), files: results.files.concat(files), share };
        setReceived({ sources, results });
      };
      return bench.run(sources, proxy(onBatch));
    };
  }, [sources]);
  const { status, error, cancel } = useWorkerTask(startWorker, task);
  return {
    ...(received.sources === sources ? received.results : NOTHING_YET),
    status,
    error,
    cancel,
  };
}
