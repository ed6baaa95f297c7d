import { memo, type ReactNode } from "react";
import { at } from "../../engine/checked";
import type { TraceRecord } from "../../engine/crypto/trace";
import { bytesOf } from "../../engine/crypto/values";
import { fromHex, toHex } from "../../engine/formats/bytes";
import { range } from "../../engine/lists";
import { Label, pressable } from "../../ui/diagram/marks";
import { type Visibility, visibleText } from "../trace/RecordBits";
import { letterOf } from "./letters";
import styles from "./modes.module.css";
import { type BlockView, visibilityIn } from "./view";

/** The grid that a value's bytes fill. A short value leaves the rest of it empty. */
export interface BlockShape {
  readonly cellWidth: number;
  readonly cellHeight: number;
  readonly columns: number;
  readonly lines: number;
}

const SPELLING_HEIGHT = 21;

export function widthOf(shape: BlockShape): number {
  return shape.columns * shape.cellWidth;
}

export function heightOf(shape: BlockShape, isText = false): number {
  return shape.lines * shape.cellHeight + (isText ? SPELLING_HEIGHT : 0);
}

/** A whole value on one line. */
export function stripShape(bytes: number, cellWidth: number): BlockShape {
  return { cellWidth, cellHeight: Math.max(20, cellWidth), columns: bytes, lines: 1 };
}

interface BlockValueProps {
  view: BlockView;
  record: TraceRecord;
  shape: BlockShape;
  /** The centre. */
  x: number;
  y: number;
  nameAt?: "above" | "left";
  /** Replaces the view's name for the record. */
  name?: string;
  /** How many bytes at the end are padding. */
  filler?: number;
  /** Other blocks with the same value. */
  twins?: readonly TraceRecord[];
}

/** Plain values only, so that a block which a step leaves alone is not drawn again. */
interface ContentsProps extends BlockShape {
  hex: string;
  /** What it would have been, undamaged. */
  originalHex: string;
  visibility: Visibility;
  isText: boolean;
  filler: number;
}

/** The bytes themselves. Each is shaded by its value, so that equal blocks look alike from afar. */
const Contents = memo(function Contents(props: ContentsProps): ReactNode {
  const { cellWidth, cellHeight, columns, lines, visibility, filler } = props;
  const [bytes, original] = [fromHex(props.hex), fromHex(props.originalHex)];
  const top = props.isText ? SPELLING_HEIGHT : 0;
  const size = Math.max(13, cellWidth * 0.62);
  const left = (index: number): number => (index % columns) * cellWidth;

  function kindOf(index: number): string | undefined {
    if (index >= bytes.length - filler) return "filler";
    return bytes[index] === original[index] ? undefined : "changed";
  }
  const letters = [...bytes.subarray(0, bytes.length - filler)].map(letterOf);

  return (
    <g className={styles.contents} textAnchor="middle" aria-hidden="true">
      {visibility === "shown" &&
        [...bytes].map((byte, index) => (
          <rect
            key={index}
            className={styles.byte}
            x={left(index) + 1}
            y={top + Math.floor(index / columns) * cellHeight + 1}
            width={cellWidth - 2}
            height={cellHeight - 2}
            rx={2}
            fillOpacity={0.04 + (0.4 * byte) / 255}
            data-kind={kindOf(index)}
          />
        ))}
      {range(lines).map((line) => {
        const digits = toHex(bytes.subarray(line * columns, (line + 1) * columns));
        const places = range(digits.length).map(
          (digit) => left(digit >> 1) + cellWidth / 2 + (digit % 2 ? 0.29 : -0.29) * size,
        );
        const y = top + (line + 0.5) * cellHeight + size * 0.36;
        return (
          <text key={line} x={places.join(" ") || 0} y={y} fontSize={size}>
            {visibleText(digits, visibility)}
          </text>
        );
      })}
      {top > 0 && visibility === "shown" && (
        <text
          className={styles.spelling}
          x={letters.map((_, index) => ((index + 0.5) * cellWidth) / lines).join(" ") || 0}
          y={16}
          fontSize={Math.min(17, Math.max(14, (1.3 * cellWidth) / lines))}
        >
          {letters.join("")}
        </text>
      )}
    </g>
  );
});

export function TwinBadge({
  right,
  y,
  text,
}: {
  right: number;
  y: number;
  text: string;
}): ReactNode {
  const width = 7 * text.length + 6;
  return (
    <g className={styles.badge}>
      <rect x={right - width} y={y - 11} width={width} height={22} rx={4} />
      <Label x={right - width / 2} y={y - 2} bold>
        {text}
      </Label>
    </g>
  );
}

/** One value of a mode, as a named box of bytes. */
export function BlockValue(props: BlockValueProps): ReactNode {
  const { view, record, shape, x, y, nameAt = "above", filler = 0 } = props;
  const { name = view.nameOf(record) } = props;
  const [width, height] = [widthOf(shape), heightOf(shape, view.isText(record))];
  const visibility = visibilityIn(view, record);
  const isShown = visibility === "shown";
  const twins = (props.twins ?? []).filter(
    (twin) => isShown && visibilityIn(view, twin) === "shown",
  );
  const hex = toHex(bytesOf(record));
  const original = view.originalOf?.(record);
  const description = `${name.replace(/[_{}]/g, "")}: ${hex || "empty"}`;
  const { onSelect } = view;
  const label = nameAt === "above" ? { x: 1, y: -14 } : { x: -10, y: height / 2 };

  return (
    <g transform={`translate(${x - width / 2} ${y - height / 2})`}>
      <g
        className={styles.block}
        data-name={record.name}
        data-hex={isShown ? hex : undefined}
        data-tone={view.toneOf(record)}
        data-phase={view.phaseOf(record)}
        data-lit={view.lit.has(record)}
        data-twin={twins.length > 0}
        {...(isShown && onSelect && pressable(description, () => onSelect(record)))}
      >
        <rect className={styles.paper} x={-2} y={-2} width={width + 4} height={height + 4} rx={4} />
        <rect
          className={styles.outline}
          x={-2}
          y={-2}
          width={width + 4}
          height={height + 4}
          rx={4}
        />
        {visibility !== "later" && (
          <Contents
            key={visibility}
            {...shape}
            {...{ hex, visibility, filler }}
            originalHex={original ? toHex(bytesOf(original)) : hex}
            isText={view.isText(record)}
          />
        )}
      </g>
      <Label
        {...label}
        anchor={nameAt === "above" ? "start" : "end"}
        size={16}
        tone={view.toneOf(record)}
        bold
      >
        {name}
      </Label>
      {twins.length > 0 ? (
        <TwinBadge right={width + 3} y={-13} text={`= ${view.nameOf(at(twins, 0))}`} />
      ) : (
        isShown &&
        filler > 0 && (
          <Label x={width} y={-12} anchor="end" size={13} tone="plain">
            {`+${filler} padding`}
          </Label>
        )
      )}
    </g>
  );
}
