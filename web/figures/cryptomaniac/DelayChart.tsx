import { scaleLinear, scaleLog } from "d3-scale";
import { Fragment, type ReactNode } from "react";
import type { Performance } from "../../engine/systems/requests";
import { Label } from "../../ui/diagram/marks";

interface DelayChartProps {
  /** For 1 processor, 2, and so on. */
  performances: readonly Performance[];
  current: number;
  /** In microseconds. */
  acceptable: number;
}

const TICKS = [
  [1, "1 µs"],
  [10, "10 µs"],
  [100, "100 µs"],
  [1e3, "1 ms"],
  [1e4, "10 ms"],
  [1e5, "100 ms"],
] as const;
const [LEFT, RIGHT, UNSTABLE] = [62, 350, 62];
const y = scaleLog([1, 1e5], [490, 100]).clamp(true);

/** Marks for an SVG, 360 by 560: mean delay against the number of processors. */
export function DelayChart({ performances, current, acceptable }: DelayChartProps): ReactNode {
  const x = scaleLinear([1, performances.length], [LEFT + 18, RIGHT - 12]);
  const stable = performances.flatMap(({ delay }, index) =>
    delay === undefined ? [] : [`${x(index + 1)},${y(delay)}`],
  );
  return (
    <>
      <Label x={0} y={14} anchor="start" size={17} bold>
        Mean delay, on synthetic traffic
      </Label>
      {TICKS.map(([tick, text]) => (
        <Fragment key={tick}>
          <path d={`M${LEFT} ${y(tick)}H${RIGHT}`} stroke="var(--rule)" />
          <Label x={LEFT - 6} y={y(tick)} anchor="end" size={14} tone="plain">
            {text}
          </Label>
        </Fragment>
      ))}
      <Label x={LEFT - 6} y={UNSTABLE} anchor="end" size={14} tone="changed">
        unstable
      </Label>
      <path
        d={`M${LEFT} ${y(acceptable)}H${RIGHT}`}
        stroke="var(--table)"
        strokeDasharray="7 5"
        strokeWidth={1.5}
      />
      <Label x={RIGHT} y={y(acceptable) - 12} anchor="end" size={14} tone="table">
        the thesis’s limit
      </Label>
      <polyline points={stable.join(" ")} fill="none" stroke="var(--data)" strokeWidth={2} />
      {performances.map(({ delay }, index) => (
        <g key={index} data-processors={index + 1} data-delay={delay ?? "unstable"}>
          {index + 1 === current && (
            <circle
              cx={x(index + 1)}
              cy={delay === undefined ? UNSTABLE : y(delay)}
              r={12}
              fill="var(--lit)"
            />
          )}
          {delay === undefined ? (
            <path
              d={`M${x(index + 1) - 6} ${UNSTABLE - 6}l12 12m0 -12l-12 12`}
              stroke="var(--changed)"
              strokeWidth={3}
            />
          ) : (
            <circle cx={x(index + 1)} cy={y(delay)} r={5} fill="var(--data)" />
          )}
          <Label x={x(index + 1)} y={508} tone="plain">
            {index + 1}
          </Label>
        </g>
      ))}
      <Label x={(LEFT + RIGHT) / 2} y={534} size={16}>
        processors
      </Label>
    </>
  );
}
