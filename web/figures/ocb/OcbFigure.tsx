import { Fragment, type ReactNode } from "react";
import { at } from "../../engine/checked";
import type { TraceRecord } from "../../engine/crypto/trace";
import { Diagram } from "../../ui/diagram/Diagram";
import { Label, type Point, Spotlight, Wire, Xor } from "../../ui/diagram/marks";
import { type BlockShape, BlockValue, heightOf, widthOf } from "../modes/BlockValue";
import { ColumnMarks, type ColumnPlace, sideInputsOf } from "../modes/ColumnMarks";
import { type BlockColumn, ciphertextOf, windowStart } from "../modes/columns";
import { gapToFill, rowHeights, stackRows } from "../modes/rows";
import type { BlockView } from "../modes/view";
import { HEIGHT, WIDTH } from "./stage";

/** A block's column, with its links in the two running xors: the offset and the checksum. */
export interface OcbColumn extends BlockColumn {
  readonly offset: TraceRecord;
  /** The tag's column has none: it takes the finished sum as its input, and the last offset. */
  readonly sum?: TraceRecord;
}

interface OcbFigureProps {
  label: string;
  columns: readonly OcbColumn[];
  view: BlockView;
  /** The index of the column being worked on. */
  current?: number;
}

export const VISIBLE_COLUMNS = 5;
const MARGIN = 60;
const LINK_RADIUS = 9;
const [OFFSET_Y, SUM_Y] = [54, HEIGHT - 30];

interface PartProps {
  view: BlockView;
  place: ColumnPlace & { readonly column: OcbColumn };
  pitch: number;
  isFirst: boolean;
}

/** One link of a running xor: the value so far comes from the left, and something is added. */
function RunningXor(props: PartProps & { record: TraceRecord; y: number }): ReactNode {
  const { view, place, pitch, isFirst, record, y } = props;
  const [before, added] = [at(record.operands, 0), at(record.operands, 1)];
  const half = widthOf(place.shape) / 2 + 2;
  const xorX = place.x - half - 24;
  const phase = view.phaseOf(record);
  const tone = view.toneOf(record);
  const isOffset = record === place.column.offset;
  const name = (isOffset ? "offset " : "") + view.nameOf(record);
  const earlier = isOffset ? view.nameOf(before) : "…";
  const start = isFirst ? xorX - 20 : place.x - pitch + half;
  const along: Point[] = [
    [start, y],
    [place.x - half, y],
  ];
  const down: Point[] = [
    [xorX, y - 27],
    [xorX, y - LINK_RADIUS],
  ];
  return (
    <>
      <Wire points={along} tone={tone} phase={phase} />
      <Wire points={down} tone={view.toneOf(added)} phase={phase} />
      <Xor x={xorX} y={y} radius={LINK_RADIUS} phase={phase} />
      <Label x={xorX - 2} y={y - 40} tone={view.toneOf(added)} bold>
        {view.nameOf(added)}
      </Label>
      {isFirst && (
        <Label x={start - 4} y={y} anchor="end" tone={tone} bold>
          {before.operation === "constant" ? "0" : earlier}
        </Label>
      )}
      <BlockValue {...{ view, record, y }} name={name} shape={place.shape} x={place.x} />
    </>
  );
}

/** The offset runs down the column's left side, into each xor that takes it. */
function OffsetWires({ view, place, pitch }: PartProps): ReactNode {
  const { column, x, shape, rows } = place;
  const half = widthOf(shape) / 2 + 2;
  const [rail, under] = [x - half - 12, OFFSET_Y + heightOf(shape) / 2 + 2];
  const start: Point[] = column.sum
    ? [
        [x - half + 14, under],
        [x - half + 14, under + 9],
        [rail, under + 9],
      ]
    : [
        [x - pitch + half, OFFSET_Y],
        [rail, OFFSET_Y],
      ];
  return sideInputsOf(place)
    .filter(({ source }) => source === column.offset)
    .map(({ user, end }) => {
      const turn = user === column.call ? rows.before.y : end[1];
      const last: Point[] = turn === end[1] ? [end] : [[x, turn], end];
      const points: Point[] = [...start, [rail, turn], ...last];
      return <Wire key={user.index} points={points} tone="chain" phase={view.phaseOf(user)} />;
    });
}

/** The finished checksum goes round the tag's column to the top of it. */
function TagSources({ view, place, pitch, isFirst }: PartProps): ReactNode {
  const { column, x, shape, rows } = place;
  const half = widthOf(shape) / 2 + 2;
  if (isFirst) {
    // With no blocks there is no checksum to fetch, and no box for the offset to come from.
    return (
      <Label x={x - pitch + half - 6} y={OFFSET_Y} anchor="end" tone="chain" bold>
        {view.nameOf(column.offset)}
      </Label>
    );
  }
  const points: Point[] = [
    [x - pitch + half, SUM_Y],
    [x + half + 16, SUM_Y],
    [x + half + 16, rows.input.y],
    [x + half, rows.input.y],
  ];
  return <Wire points={points} phase={view.phaseOf(column.call)} />;
}

/** OCB as it is usually drawn: offsets along the top, a column for each block, the checksum below. */
export function OcbFigure({ label, columns, view, current }: OcbFigureProps): ReactNode {
  const shown = Math.min(VISIBLE_COLUMNS, columns.length);
  const first = windowStart(columns.length, shown, current ?? 0);
  const pitch = Math.min(260, (WIDTH - MARGIN - 4) / shown);
  const lines = at(columns, 0).call.width / 64;
  const cellWidth = Math.min(24, (pitch - 48) / 8);
  const shape: BlockShape = { cellWidth, cellHeight: lines > 1 ? 20 : 27, columns: 8, lines };
  const margin = Math.max(MARGIN, (WIDTH - shown * pitch) / 2);
  const centreOf = (index: number): number => margin + (index - first + 0.5) * pitch + 4;

  const heights = rowHeights(columns, view, shape, false);
  const clearance = heightOf(shape) / 2 + 38;
  const top = OFFSET_Y + clearance;
  const rows = stackRows(heights, top, gapToFill([heights], SUM_Y - clearance + 4 - top));
  const ciphertext = ciphertextOf(columns);

  return (
    <Diagram width={WIDTH} height={HEIGHT} label={label}>
      {current !== undefined && (
        <Spotlight x={centreOf(current) - pitch / 2 - 12} y={2} width={pitch} height={HEIGHT - 4} />
      )}
      {columns.slice(first, first + shown).map((column, index) => {
        const place = { column, rows, shape, x: centreOf(first + index) };
        const part = { view, place, pitch, isFirst: index === 0 };
        return (
          <Fragment key={first + index}>
            <OffsetWires {...part} />
            {column.sum ? (
              <>
                <RunningXor {...part} record={column.offset} y={OFFSET_Y} />
                <RunningXor {...part} record={column.sum} y={SUM_Y} />
              </>
            ) : (
              <TagSources {...part} />
            )}
            <ColumnMarks
              {...place}
              view={view}
              ciphertext={ciphertext}
              isNamed={(source) => source !== column.offset}
            />
          </Fragment>
        );
      })}
    </Diagram>
  );
}
