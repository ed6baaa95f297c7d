import type { ReactNode } from "react";
import { OCB_SWITCHES } from "../../../content/kernels/writers/ocb";
import { PUBLISHED_OCB } from "../../../content/published/ocb-paper";
import {
  ALL_SWITCHES,
  nameOf,
  OCB_PROGRAMS,
  type OcbProgram,
  switchesOf,
} from "../../engine/kernels/papers/programs";
import { cyclesOf, measurementOf, MEMORIES } from "../../engine/results";
import { type Bar, BarChart, formatted } from "../../figures/results/BarChart";
import { linkToRun } from "../pipeline/papers/link";
import { SWITCHES } from "../pipeline/papers/names";

type OcbMemory = "ideal" | "c6416";

export const withSwitches = (bits: number): OcbProgram => ({
  kind: "ocb",
  switches: switchesOf(bits),
  channels: 1,
});
export const PLAIN = withSwitches(0);
export const OPTIMISED: OcbProgram = { ...PLAIN, switches: ALL_SWITCHES };

export interface Rung {
  readonly name: string;
  readonly program: OcbProgram;
}

/** The switches, each added to those before it. */
export const SWITCH_RUNGS: readonly Rung[] = [
  { name: "None", program: PLAIN },
  ...OCB_SWITCHES.map((name, bit) => ({
    name: `+ ${SWITCHES[name].label}`,
    program: withSwitches(2 ** (bit + 1) - 1),
  })),
];

export const CHANNEL_RUNGS: readonly Rung[] = OCB_PROGRAMS.filter(
  ({ channels }) => channels > 1,
).map((program) => ({
  name: `${program.channels} blocks`,
  program,
}));

export const cyclesBar = ({ name, program }: Rung, memory: OcbMemory, view?: string): Bar => ({
  kind: "simulated",
  name,
  value: cyclesOf(program, memory),
  href: linkToRun(program, MEMORIES[memory], view),
});

/** From no optimisation to past the paper's. The lab passes the program that it shows. */
export function OcbLadder(props: { memory: OcbMemory; current?: OcbProgram }): ReactNode {
  const { memory, current } = props;
  const view = current && "switches";
  const bar = (rung: Rung): Bar => ({
    ...cyclesBar(rung, memory, view),
    current: current && nameOf(current) === nameOf(rung.program),
    note: view && `· ${formatted(measurementOf(rung.program).codeBytes)} B`,
  });
  const published = (name: string, value: number, program: OcbProgram): Bar => ({
    ...{ kind: "published", name, value },
    href: linkToRun(program, MEMORIES[memory], view),
  });
  return (
    <BarChart
      title="One switch after another"
      unit={`Cycles for 1,600 bytes${view ? ", and bytes of code" : ""}. Ours ${memory === "ideal" ? "are in ideal memory" : "include the C6416’s stalls"}. Shorter is faster.`}
      groups={[
        {
          label: "The paper (published)",
          bars: [
            published("None", PUBLISHED_OCB.general.cycles, PLAIN),
            published("All four", PUBLISHED_OCB.optimised.cycles, OPTIMISED),
          ],
        },
        { label: "Ours (simulated)", bars: SWITCH_RUNGS.map(bar) },
        { label: "Then interleaved", bars: CHANNEL_RUNGS.map(bar) },
      ]}
    />
  );
}
