import { wrap } from "comlink";
import { summarise } from "../../engine/avalanche/heat";
import { LinkReader } from "../../ui/link/link";
import { tracedCore } from "../shared/tracedCore";
import { readSettings } from "./settings";
import { startWorker } from "./startWorker";
import type { Surveyor } from "./worker";

/** The round at which the lab, with its usual settings, finds this cipher's diffusion complete. */
export async function fullDiffusion(cipher: string): Promise<number | undefined> {
  const { survey } = readSettings(await tracedCore, new LinkReader({ cipher }));
  const worker = startWorker();
  const maps = await wrap<Surveyor>(worker)
    .run(survey)
    .finally(() => worker.terminate());
  return maps.find((map) => summarise(map, survey.samples).reached === 1)?.round;
}
