import { Fragment, type ReactNode } from "react";
import { at } from "../../engine/checked";
import type { TraceRecord } from "../../engine/crypto/trace";
import { range } from "../../engine/lists";
import { bitCentre, rowWidth } from "../../ui/diagram/BitRow";
import { Diagram } from "../../ui/diagram/Diagram";
import { Box, Label, type Phase, Spotlight } from "../../ui/diagram/marks";
import type { Tone } from "../../ui/tone";
import type { Provenance } from "./provenance";
import { type PlacedRecord, RecordBits, RecordWires, visibilityOf } from "./RecordBits";

export interface WiringLevel {
  /** One value, or two halves side by side, with the name to write beside each. */
  readonly values: readonly (readonly [name: string, record: TraceRecord])[];
  readonly groupSize: number;
  /** What the wires into this level are called. */
  readonly operation?: string;
  /** The share of the height that those wires get. */
  readonly room?: number;
  readonly phase?: Phase;
}

interface WiringFigureProps {
  label: string;
  levels: readonly WiringLevel[];
  tone?: Tone;
  provenance: Provenance;
  concealed?: boolean;
  /** Notes written over bits of the first level, in place of its bit numbers. */
  notes?: readonly { bit: number; text: string; tone: Tone }[];
}

const WIDTH = 900;
const HEIGHT = 560;
const CENTRE = 476;
const TOP = 38;
const BOTTOM = 514;
const CELL = { cellWidth: 11.4, cellHeight: 24, gap: 3 };
const GAP_BETWEEN_HALVES = 16;

function place(levels: readonly WiringLevel[]): PlacedRecord[][] {
  const rooms = levels.map((level, index) => (index === 0 ? 0 : (level.room ?? 1)));
  const roomUpTo = (index: number): number => rooms.slice(0, index + 1).reduce((a, b) => a + b);
  return levels.map(({ values, groupSize }, index) => {
    const y = TOP + ((BOTTOM - TOP) * roomUpTo(index)) / roomUpTo(levels.length - 1);
    return values.map(([, record], side) => {
      const width = rowWidth({ ...CELL, groupSize }, record.width);
      const halfX =
        side === 0 ? CENTRE - GAP_BETWEEN_HALVES / 2 - width : CENTRE + GAP_BETWEEN_HALVES / 2;
      const x = values.length === 1 ? CENTRE - width / 2 : halfX;
      return { record, geometry: { ...CELL, groupSize, x, y } };
    });
  });
}

/** Values that differ only in where their bits lie, one above another, with a wire for each bit. */
export function WiringFigure(props: WiringFigureProps): ReactNode {
  const { levels, tone = "data", provenance, concealed = false } = props;
  const rows = place(levels);
  const first = at(at(rows, 0), 0);
  const numbers = at(rows, 0).flatMap(({ record, geometry }) =>
    range(record.width / geometry.groupSize).map((group) => {
      const bit = group * geometry.groupSize;
      return { x: bitCentre(geometry, bit), text: String(bit + 1), tone: "plain" as Tone };
    }),
  );
  const notes = props.notes?.map((note) => ({ ...note, x: bitCentre(first.geometry, note.bit) }));

  return (
    <Diagram width={WIDTH} height={HEIGHT} label={props.label}>
      {levels.map(({ operation, phase = "done" }, index) => {
        const above = rows[index - 1];
        if (!above) return null;
        const top = at(above, 0).geometry.y + CELL.cellHeight;
        const bottom = at(at(rows, index), 0).geometry.y;
        const middle = (top + bottom) / 2;
        return (
          <Fragment key={index}>
            {phase === "now" && (
              <Spotlight x={6} y={top + 4} width={WIDTH - 12} height={bottom - top + 28} />
            )}
            <RecordWires
              from={above}
              to={at(rows, index)}
              provenance={provenance}
              tone={tone}
              phase={phase}
            />
            {operation && (
              <>
                <Box x={52} y={middle} width={84} height={30} tone="table" phase={phase} />
                <Label x={52} y={middle} tone="table" bold>
                  {operation}
                </Label>
              </>
            )}
          </Fragment>
        );
      })}
      {levels.flatMap(({ values, phase = "done" }, index) =>
        values.map(([name], side) => {
          const { record, geometry } = at(at(rows, index), side);
          const x = side === 0 ? geometry.x - 8 : geometry.x + rowWidth(geometry, record.width) + 6;
          return (
            <Fragment key={`${index} ${side}`}>
              <Label
                x={x}
                y={geometry.y + 12}
                anchor={side === 0 ? "end" : "start"}
                size={17}
                tone={tone}
                bold
              >
                {name}
              </Label>
              <RecordBits
                record={record}
                geometry={geometry}
                tone={tone}
                provenance={provenance}
                visibility={visibilityOf(phase, concealed)}
              />
            </Fragment>
          );
        }),
      )}
      {(notes ?? numbers).map((note) => (
        <Label key={note.x} x={note.x} y={TOP - 13} size={13} tone={note.tone}>
          {note.text}
        </Label>
      ))}
    </Diagram>
  );
}
