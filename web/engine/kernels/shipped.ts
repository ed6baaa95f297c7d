/** The format of content/kernels/shipped.json, which `npm run build:schedules` writes. */

import type { MachineId, SavedSchedule, ScheduleMode } from "../vliw";

export const SHIPPED_VERSION = 1;

export interface ShippedKernel {
  /** The `.sa` file's text, so that a page, a worker and Node all load it in the same way. */
  readonly source: string;
  readonly maxChannels: number;
  readonly schedules: Readonly<Record<string, SavedSchedule>>;
}

export interface Shipped {
  readonly version: number;
  readonly kernels: Readonly<Record<string, ShippedKernel>>;
}

export function scheduleKey(machine: MachineId, channels: number, mode: ScheduleMode): string {
  return `${machine} ${channels} ${mode}`;
}
