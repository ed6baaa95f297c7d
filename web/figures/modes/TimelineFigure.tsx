import type { ReactNode } from "react";
import type { TraceRecord } from "../../engine/crypto/trace";
import type { PlacedJob, Timeline } from "../../engine/experiments/waiting";
import { range } from "../../engine/lists";
import { Diagram } from "../../ui/diagram/Diagram";
import { Box, Label, phaseOf, pressable, Wire } from "../../ui/diagram/marks";
import styles from "./modes.module.css";

export interface TimelineLane {
  readonly title: string;
  readonly encrypt: Timeline;
  readonly decrypt: Timeline;
}

interface TimelineFigureProps {
  lanes: readonly TimelineLane[];
  engines: number;
  /** The turn being run, from 0. Without it, all are over. */
  turn?: number;
  nameOf: (call: TraceRecord) => string;
  selected?: PlacedJob;
  onSelect: (job: PlacedJob) => void;
}

const [WIDTH, MARGIN, HEADROOM] = [1040, 100, 34];
const CHART_WIDTH = 450;
const ROW = 27;
/** Between two boxes, for the arrow that says one waits for the other. */
const GAP = 10;

function Chart(props: TimelineFigureProps & { timeline: Timeline; slots: number }): ReactNode {
  const { timeline, engines, slots, turn = Infinity, selected, nameOf } = props;
  const pitch = CHART_WIDTH / slots;
  const width = pitch - GAP;
  const centreOf = (job: Pick<PlacedJob, "turn" | "engine">) => ({
    x: job.turn * pitch + width / 2,
    y: (job.engine + 0.5) * ROW,
  });
  return (
    <>
      {range(engines).map((engine) => (
        <rect
          key={engine}
          className={styles.track}
          y={engine * ROW + 3}
          width={CHART_WIDTH - GAP}
          height={ROW - 6}
          rx={4}
        />
      ))}
      {timeline.jobs.map((job) => {
        const { x, y } = centreOf(job);
        const phase = phaseOf(job.turn, turn);
        const isLit = job === selected || selected?.needs.includes(job.call);
        const latest = timeline.jobs.findLast(
          (other) => other.turn === job.turn - 1 && job.needs.includes(other.call),
        );
        const name = nameOf(job.call);
        return (
          <g
            key={job.call.index}
            data-turn={job.turn + 1}
            {...pressable(`Call ${name}`, () => props.onSelect(job))}
          >
            {latest && (
              <Wire
                points={[
                  [x - pitch + width / 2, centreOf(latest).y],
                  [x - width / 2, y],
                ]}
                tone="chain"
                phase={phase}
              />
            )}
            <Box x={x} y={y} width={width} height={ROW - 3} tone="key" phase={phase} lit={isLit} />
            <Label x={x} y={y} size={13} bold>
              {phase === "later" ? "" : name}
            </Label>
          </g>
        );
      })}
      {turn >= timeline.turns - 1 && (
        <Label x={0} y={engines * ROW + 11} anchor="start" size={15} bold>
          {`${timeline.jobs.length} calls in ${timeline.turns} turns`}
        </Label>
      )}
    </>
  );
}

/** Time runs to the right, each grey track is an engine, and each box is one cipher call. */
export function TimelineFigure(props: TimelineFigureProps): ReactNode {
  const { lanes, engines } = props;
  const slots = Math.max(
    ...lanes.flatMap(({ encrypt, decrypt }) => [encrypt.turns, decrypt.turns]),
  );
  const laneHeight = Math.max(engines * ROW + 32, 120);
  const sides = [
    { direction: "encrypt", heading: "Encrypting", left: MARGIN },
    { direction: "decrypt", heading: "Decrypting", left: MARGIN + CHART_WIDTH + 30 },
  ] as const;
  return (
    <Diagram
      width={WIDTH}
      height={HEADROOM + lanes.length * laneHeight}
      label="A timeline of cipher calls"
    >
      {sides.map(({ heading, left }) => (
        <text key={heading} x={left} y={23} className={styles.heading}>
          <tspan>{heading}</tspan>
          <tspan dx={10}>time →</tspan>
        </text>
      ))}
      {lanes.map((lane, index) => (
        <g key={lane.title} transform={`translate(0 ${HEADROOM + index * laneHeight})`}>
          <path className={styles.rule} d={`M0 0h${WIDTH}`} />
          <Label x={10} y={6 + ROW / 2} anchor="start" size={19} bold>
            {lane.title}
          </Label>
          {sides.map(({ direction, left }) => (
            <g
              key={direction}
              role="group"
              aria-label={`${lane.title} ${direction}ing`}
              transform={`translate(${left} 6)`}
            >
              <Chart {...props} timeline={lane[direction]} slots={slots} />
            </g>
          ))}
        </g>
      ))}
    </Diagram>
  );
}
