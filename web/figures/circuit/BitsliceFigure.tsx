import { Fragment, type ReactNode } from "react";
import { at, required } from "../../engine/checked";
import type { TraceRecord } from "../../engine/crypto/trace";
import { bitAt } from "../../engine/crypto/values";
import { range } from "../../engine/lists";
import { bitCentre } from "../../ui/diagram/BitRow";
import { Diagram } from "../../ui/diagram/Diagram";
import { Box, Label, Wire } from "../../ui/diagram/marks";
import { RecordBits } from "../trace/RecordBits";
import type { RecordView } from "./CircuitFigure";
import { operationText, toneOf } from "./operations";

interface BitsliceFigureProps {
  /** The result of a `bitslice` operation. */
  record: TraceRecord;
  /** The bit position that is followed, counted from the left. */
  column: number;
  view: RecordView;
}

const CELL = { x: 96, cellWidth: 23.5, cellHeight: 27, groupSize: 8, gap: 8, bitsPerLine: 32 };
const Y = { input: 22, table: 262, output: 412 };
const STACK_HEIGHT = 4 * 30;
const entryX = (index: number): number => 128 + 47 * index;

/** Serpent's S-box layer: four words stacked, and each column of four bits through one small table. */
export function BitsliceFigure({ record, column, view }: BitsliceFigureProps): ReactNode {
  const input = at(record.operands, 0);
  const bits = range(4).map((word) => 32 * word + column);
  const nibble = bits.reduce((sum, bit, word) => sum + (bitAt(input, bit) << word), 0);
  const { entries } = required(record.table, "the S-box");
  const provenance = {
    lit: new Map([input, record].map((each) => [each, new Set(bits)])),
    onSelect: view.onSelect && (({ bit }: { bit: number }) => view.onSelect?.(record, bit)),
  };
  const x = bitCentre({ ...CELL, y: 0 }, column);
  const asBits = (value: number): string =>
    `${value.toString(2).padStart(4, "0")} = ${value.toString(16)}`;
  const tone = toneOf(input);

  return (
    <Diagram
      width={900}
      height={560}
      label="Each of the 32 columns of four bits passes through the same S-box"
    >
      {(
        [
          [input, Y.input],
          [record, Y.output],
        ] as const
      ).map(([stack, y]) => (
        <Fragment key={y}>
          {range(4).map((word) => (
            <Label
              key={word}
              x={CELL.x - 10}
              y={y + 30 * word + 13}
              anchor="end"
              size={16}
              tone={tone}
              bold
            >
              {`word ${word}`}
            </Label>
          ))}
          <RecordBits
            record={stack}
            geometry={{ ...CELL, y }}
            tone={tone}
            provenance={provenance}
            visibility={stack === record && view.concealed ? "asked" : "shown"}
          />
        </Fragment>
      ))}
      <Wire
        points={[
          [x, Y.input + STACK_HEIGHT],
          [x, 172],
          [entryX(nibble), 196],
          [entryX(nibble), Y.table - 38],
        ]}
        tone={tone}
        phase="now"
      />
      <Label x={CELL.x - 10} y={Y.table + 10} anchor="end" size={22} tone="table" bold>
        {operationText(record) ?? ""}
      </Label>
      {entries.map((entry, index) => (
        <Fragment key={index}>
          <Label x={entryX(index)} y={Y.table - 25} tone="plain" size={16} bytes>
            {index.toString(16)}
          </Label>
          <Box
            x={entryX(index)}
            y={Y.table + 10}
            width={43}
            height={43}
            tone="table"
            lit={index === nibble && !view.concealed}
          />
          <Label x={entryX(index)} y={Y.table + 10} size={22} bytes>
            {entry.toString(16)}
          </Label>
        </Fragment>
      ))}
      <Wire
        points={[
          [entryX(nibble), Y.table + 32],
          [entryX(nibble), 336],
          [x, 376],
          [x, Y.output - 3],
        ]}
        tone={tone}
        phase="now"
      />
      <Label x={480} y={548} size={17}>
        {`Read upwards, this column is ${asBits(nibble)}, and becomes ${view.concealed ? "?" : asBits(at(entries, nibble))}.`}
      </Label>
    </Diagram>
  );
}
