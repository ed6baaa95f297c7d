/** A paper's program with its shipped schedule. Each file of schedules loads when first wanted. */

import { InputError } from "../../errors";
import { type Compilation, compile, type SavedSchedule, type ScheduleMode } from "../../vliw";
import { type PaperProgram, type Recipe, recipeOf } from "./programs";

export const SHELF_VERSION = 1;

/** The format of the files in content/kernels/schedules, which `npm run build:papers` writes. */
export interface Shelf {
  readonly version: number;
  readonly schedules: Readonly<Record<string, SavedSchedule>>;
}

const SHELVES: Readonly<Record<Recipe["shelf"], () => Promise<{ default: unknown }>>> = {
  twofish: () => import("../../../../content/kernels/schedules/twofish.json"),
  rc6: () => import("../../../../content/kernels/schedules/rc6.json"),
  aes: () => import("../../../../content/kernels/schedules/aes.json"),
  mars: () => import("../../../../content/kernels/schedules/mars.json"),
  serpent: () => import("../../../../content/kernels/schedules/serpent.json"),
  des: () => import("../../../../content/kernels/schedules/des.json"),
  "3des": () => import("../../../../content/kernels/schedules/3des.json"),
  modes: () => import("../../../../content/kernels/schedules/modes.json"),
  ocb: () => import("../../../../content/kernels/schedules/ocb.json"),
};

/** Never searches. The modes without overlap need no schedule: the list scheduler does them. */
export async function loadProgram(
  program: PaperProgram,
  mode: ScheduleMode = "overlapped",
): Promise<Compilation> {
  const { source, machine, channels, shelf, key } = recipeOf(program);
  if (mode !== "overlapped")
    return compile(source, { machine, channels, mode, listSchedules: true });
  const { version, schedules } = (await SHELVES[shelf]()).default as Shelf;
  const saved = version === SHELF_VERSION ? schedules[key] : undefined;
  if (!saved) throw new InputError(`No schedule is shipped for "${key}".`);
  return compile(source, { machine, channels, saved });
}
