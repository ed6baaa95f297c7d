import { memo, type ReactNode } from "react";
import { type LoopReport, UNITS } from "../../engine/vliw";
import { channelKey } from "./naming";

interface KernelMiniatureProps {
  loop: LoopReport;
  channels: number;
  x: number;
  y: number;
  width: number;
  rowHeight: number;
}

/** A kernel as a patch of colour, for use inside a diagram: a column a unit, a row a cycle. */
export const KernelMiniature = memo(function KernelMiniature(
  props: KernelMiniatureProps,
): ReactNode {
  const { loop, channels, x, y, width, rowHeight } = props;
  const { ii, placements } = loop.schedule;
  const column = width / UNITS.length;
  return (
    <g transform={`translate(${x} ${y})`}>
      <rect
        x={-1.5}
        y={-1.5}
        width={width + 2}
        height={ii * rowHeight + 2}
        fill="var(--surface)"
        stroke="var(--rule-strong)"
      />
      {placements.map(({ operation, slot, unit }) => (
        <rect
          key={operation}
          x={UNITS.indexOf(unit) * column}
          y={slot * rowHeight}
          width={column - 1}
          height={rowHeight * 0.86}
          data-channel={channelKey(loop.operations[operation]?.channel, channels)}
          fill="var(--channel)"
        />
      ))}
    </g>
  );
});
