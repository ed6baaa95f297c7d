import { scaleBand, scaleLinear } from "d3-scale";
import type { ReactNode } from "react";
import { Label } from "../../ui/diagram/marks";

export interface RoundChange {
  readonly round: number;
  readonly changed: number;
}

interface ChangeChartProps {
  changes: readonly RoundChange[];
  /** How many bits the state has. */
  bits: number;
  /** "round", or "byte" for a stream cipher. */
  unit: string;
  title: string;
  /** The round to point at. */
  current?: number;
  width: number;
  height: number;
}

const MARGIN = { left: 32, right: 4, top: 30, bottom: 36 };
const MOST_TICKS = 8;

/** Marks for an SVG: the bits that differ after each round, against the half that chance would give. */
export function ChangeChart({
  changes,
  bits,
  unit,
  title,
  current,
  width,
  height,
}: ChangeChartProps): ReactNode {
  const x = scaleBand(
    changes.map(({ round }) => round),
    [MARGIN.left, width - MARGIN.right],
  ).padding(0.15);
  const top = Math.max(0.75 * bits, ...changes.map(({ changed }) => changed));
  const y = scaleLinear([0, top], [height - MARGIN.bottom, MARGIN.top]);
  const tickStep = 2 ** Math.max(0, Math.ceil(Math.log2((changes.length - 1) / MOST_TICKS)));
  const centre = (round: number): number => (x(round) ?? 0) + x.bandwidth() / 2;

  return (
    <>
      <Label x={0} y={10} anchor="start" size={15} bold>
        {title}
      </Label>
      {changes.map(({ round, changed }) => (
        <rect
          key={round}
          x={x(round)}
          y={y(changed)}
          width={x.bandwidth()}
          height={y(0) - y(changed)}
          fill="var(--changed)"
          opacity={current === undefined || round === current ? 1 : 0.5}
          data-round={round}
          data-changed={changed}
        >
          <title>{`${unit} ${round}: ${Number(changed.toFixed(1))} of ${bits} bits`}</title>
        </rect>
      ))}
      {[0, bits / 2].map((level) => (
        <g key={level}>
          <path
            d={`M${MARGIN.left} ${y(level)}H${width - MARGIN.right}`}
            stroke="var(--ink)"
            strokeDasharray={level ? "5 4" : undefined}
          />
          <Label x={MARGIN.left - 6} y={y(level)} anchor="end" size={13} tone="plain">
            {level}
          </Label>
        </g>
      ))}
      <Label x={width - MARGIN.right} y={10} anchor="end" size={13} tone="plain">
        {`- - half of ${bits}`}
      </Label>
      {changes
        .filter(({ round }) => round % tickStep === 0)
        .map(({ round }) => (
          <Label key={round} x={centre(round)} y={y(0) + 12} size={13} tone="plain">
            {round}
          </Label>
        ))}
      <Label x={(width + MARGIN.left) / 2} y={height - 8} size={13} tone="plain">
        {unit}
      </Label>
    </>
  );
}
