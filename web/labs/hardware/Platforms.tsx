import type { ReactNode } from "react";
import { type Platform, PLATFORMS } from "../../../content/published/platforms";
import { type BarRow, BarPanels } from "../../figures/hardware/BarPanels";
import { TabbedLab, type ViewProps } from "../../ui/layout/TabbedLab";
import { linkTo } from "../../ui/link/link";
import { Explanation, Hint } from "../../ui/text/Explanation";

const TONES = { software: "data", "cipher processor": "chain", "fixed hardware": "table" } as const;
const nanojoules = ({ watts, megabits }: Platform): number | undefined =>
  watts && (1000 * watts) / megabits;

const ROWS = Object.keys(TONES).flatMap((kind) =>
  PLATFORMS.filter((platform) => platform.kind === kind)
    .toSorted((a, b) => a.megabits - b.megabits)
    .map((platform, index): BarRow => {
      const energy = nanojoules(platform);
      return {
        name: `${platform.name}, ${platform.cipher}`,
        tone: TONES[platform.kind],
        startsGroup: index === 0,
        bars: [{ value: platform.megabits }, energy ? { value: energy } : undefined],
      };
    }),
);

const spread = (values: readonly number[]): string =>
  (Math.max(...values) / Math.min(...values)).toLocaleString("en", { maximumSignificantDigits: 2 });

export function Platforms(props: ViewProps): ReactNode {
  const panels = [
    { title: "Mbit/s, log scale", logRange: [1, 30_000] },
    { title: "nJ a bit, log scale", logRange: [0.01, 1000] },
  ] as const;
  return (
    <TabbedLab
      {...props}
      inputs={null}
      stage={
        <BarPanels
          label="Throughput and energy of every platform in the five papers"
          panels={panels}
          rows={ROWS}
        />
      }
    >
      <Explanation title="What flexibility costs">
        <p>
          From the top: <strong>software</strong> on general processors, a{" "}
          <a href={linkTo("/cryptomaniac")}>processor made for ciphers</a>, and{" "}
          <strong>fixed hardware</strong> that can do only one. The fastest is{" "}
          {spread(PLATFORMS.map(({ megabits }) => megabits))} times the slowest, and the energy for
          a bit differs {spread(PLATFORMS.flatMap((platform) => nanojoules(platform) ?? []))}-fold.
        </p>
        <p>The pipelined chips reach their rate only on independent blocks.</p>
        <Hint>
          All published, or worked out from published cycles, clocks and power. Energy is drawn only
          where a paper gives power. Ciphers, years and processes differ, so read orders of
          magnitude, not close calls. <a href={linkTo("/speed")}>Measure your own browser.</a>
        </Hint>
      </Explanation>
    </TabbedLab>
  );
}
