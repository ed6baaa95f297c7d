import { expose } from "comlink";
import { type HeatMap, type Survey, surveyAvalanche } from "../../engine/avalanche/heat";
import { tracedCore } from "../shared/tracedCore";

const surveyor = {
  async run(survey: Survey, report?: (share: number) => void): Promise<HeatMap[]> {
    return surveyAvalanche(await tracedCore, survey, report);
  },
};

export type Surveyor = typeof surveyor;

expose(surveyor);
