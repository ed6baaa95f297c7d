import { Fragment, type ReactNode } from "react";
import { at } from "../../engine/checked";
import type { TraceRecord } from "../../engine/crypto/trace";
import { Diagram } from "../../ui/diagram/Diagram";
import { Label, type Point, Spotlight, Wire } from "../../ui/diagram/marks";
import { type BlockShape, BlockValue, widthOf } from "./BlockValue";
import { ColumnMarks, type ColumnPlace, type SideInput, sideInputsOf } from "./ColumnMarks";
import { type BlockColumn, cipherInputOf, ciphertextOf, windowStart } from "./columns";
import styles from "./modes.module.css";
import { gapToFill, rowHeights, type Rows, stackRows } from "./rows";
import type { BlockView } from "./view";

/** One mode's run. */
export interface Lane {
  readonly title: string;
  readonly caption: string;
  readonly columns: readonly BlockColumn[];
}

interface ModesFigureProps {
  label: string;
  /** They have the same number of blocks. */
  lanes: readonly Lane[];
  view: BlockView;
  /** The index of the block being worked on. */
  current?: number;
  /** The index of a block that must be in sight. */
  focus: number;
  fillerOf?: (record: TraceRecord) => number;
}

export const VISIBLE_BLOCKS = 5;
const WIDTH = 1040;
/** Lanes that cannot keep `LEAST_GAP` between their rows in this height make the figure taller. */
const USUAL_HEIGHT = 600;
const LEAST_GAP = 22;
/** Room over a lane for the names of its first row, and under it. */
const [HEADROOM, FOOTROOM] = [36, 16];

/** The height at which a column shows `record`, if it does. */
function levelOf(record: TraceRecord, { column, rows }: ColumnPlace): number | undefined {
  if (record === column.input) return rows.input.y;
  if (record === column.output) return rows.output.y;
  if (record === column.call) return rows.cipherOutput.y;
  return record === cipherInputOf(column) ? rows.cipherInput.y : undefined;
}

interface ChainProps extends SideInput {
  view: BlockView;
  place: ColumnPlace;
  previous: ColumnPlace | undefined;
  pitch: number;
}

/** A wire from the column to the left. The first column's comes from a box in the margin. */
function Chain({ view, source, user, end, place, previous, pitch }: ChainProps): ReactNode {
  const { x, shape } = place;
  const level = (previous && levelOf(source, previous)) ?? end[1];
  const points: Point[] = [
    [x - pitch + widthOf(shape) / 2 + 2, level],
    [x - pitch / 2, level],
    [x - pitch / 2, end[1]],
    end,
  ];
  return (
    <>
      <Wire points={points} tone="chain" phase={view.phaseOf(user)} />
      {!previous && (
        <BlockValue view={view} record={source} shape={shape} x={x - pitch} y={level} />
      )}
    </>
  );
}

function LaneHeading({ lane, rows, note }: { lane: Lane; rows: Rows; note: string }): ReactNode {
  return (
    <>
      <Label x={12} y={rows.input.top - 10} anchor="start" size={26} bold>
        {lane.title}
      </Label>
      <Label x={12} y={rows.input.top + 16} anchor="start" size={14} tone="plain">
        {lane.caption}
      </Label>
      <Label x={12} y={rows.cipher.y} anchor="start" size={14} tone="plain">
        {note}
      </Label>
    </>
  );
}

/** Modes at work on one message, one above another, each drawn from what its trace did. */
export function ModesFigure(props: ModesFigureProps): ReactNode {
  const { lanes, view, current, focus, fillerOf } = props;
  const { columns } = at(lanes, 0);
  const shown = Math.min(VISIBLE_BLOCKS, columns.length);
  const first = windowStart(columns.length, shown, focus);
  const pitch = Math.min(250, WIDTH / (shown + 1));
  const centreOf = (index: number): number => (index - first + 1.5) * pitch;
  const lines = at(columns, 0).call.width / 64;
  const cellWidth = Math.min(26, (pitch - 22) / 8);
  const shape: BlockShape = { cellWidth, cellHeight: lines > 1 ? 20 : 27, columns: 8, lines };
  const note =
    shown < columns.length ? `blocks ${first + 1} to ${first + shown} of ${columns.length}` : "";

  const stacks = lanes.map((lane) => rowHeights(lane.columns, view, shape, true));
  const room = USUAL_HEIGHT - lanes.length * (HEADROOM + FOOTROOM);
  const gap = Math.max(LEAST_GAP, gapToFill(stacks, room));
  const laneRows = stacks.reduce<Rows[]>((above, stack) => {
    const top = (above.at(-1)?.output.bottom ?? -FOOTROOM) + FOOTROOM + HEADROOM;
    return [...above, stackRows(stack, top, gap)];
  }, []);
  const height = at(laneRows, lanes.length - 1).output.bottom + FOOTROOM;

  return (
    <Diagram width={WIDTH} height={height} label={props.label}>
      {current !== undefined && (
        <Spotlight x={centreOf(current) - pitch / 2} y={4} width={pitch} height={height - 8} />
      )}
      {lanes.map((lane, number) => {
        const rows = at(laneRows, number);
        const ciphertext = ciphertextOf(lane.columns);
        const places = lane.columns
          .slice(first, first + shown)
          .map((column, index) => ({ column, rows, shape, x: centreOf(first + index) }));
        return (
          <g key={lane.title} role="group" aria-label={lane.title}>
            {number > 0 && (
              <path className={styles.rule} d={`M0 ${rows.input.top - HEADROOM}h${WIDTH}`} />
            )}
            <LaneHeading lane={lane} rows={rows} note={note} />
            {places.map((place, index) => (
              <Fragment key={first + index}>
                {sideInputsOf(place).map((side) => (
                  <Chain
                    key={side.source.index}
                    {...{ ...side, view, place, pitch }}
                    previous={places[index - 1]}
                  />
                ))}
                <ColumnMarks {...place} {...{ view, fillerOf }} ciphertext={ciphertext} />
              </Fragment>
            ))}
          </g>
        );
      })}
    </Diagram>
  );
}
