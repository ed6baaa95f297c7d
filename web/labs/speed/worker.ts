import { expose } from "comlink";
import { type Samples, takeSamples } from "../../engine/speed/sampling";
import { type Suite, workloadsOf } from "../../engine/speed/workloads";
import { bulkCore } from "../shared/bulkCore";

const stopwatch = {
  async measure(
    suite: Suite,
    onShare: (share: number) => void,
    onTurn: (samples: Samples) => void,
  ): Promise<Samples> {
    return takeSamples(workloadsOf(await bulkCore, suite), { onShare, onTurn });
  },
};

export type Stopwatch = typeof stopwatch;

expose(stopwatch);
