import type { CSSProperties, ReactNode } from "react";
import { toHex } from "../../engine/formats/bytes";
import type { Point } from "../../ui/diagram/marks";
import { Picker } from "../../ui/diagram/Picker";
import type { Tone } from "../../ui/tone";
import { type Visibility, visibleText } from "../trace/RecordBits";
import styles from "./aes.module.css";
import { hexByte } from "./round";
import type { TraceRecord } from "../../engine/crypto/trace";
import { bytesOf } from "../../engine/crypto/values";
import { useDifference } from "../trace/difference";

export interface GridGeometry {
  readonly x: number;
  readonly y: number;
  readonly cellWidth: number;
  readonly cellHeight: number;
  /** Bytes fill the grid column by column. The default is the state's four rows. */
  readonly rows?: number;
}

export function cellCentre(
  { x, y, cellWidth, cellHeight, rows = 4 }: GridGeometry,
  byte: number,
): Point {
  return [x + (Math.floor(byte / rows) + 0.5) * cellWidth, y + ((byte % rows) + 0.5) * cellHeight];
}

interface ByteGridProps {
  name: string;
  /** A record also shows which of its bytes differ in a flipped run. */
  bytes: Uint8Array | TraceRecord;
  geometry: GridGeometry;
  tone?: Tone;
  visibility?: Visibility | ((byte: number) => Visibility);
  /** The selection and its sources. */
  lit?: readonly number[];
  /** Bytes to fill in, so that the eye can follow them. */
  marked?: readonly number[];
  /** Where each byte slides in from. */
  origin?: (byte: number) => Point;
  onSelect?: (byte: number) => void;
}

/** AES's state, or any other few bytes, as a matrix. */
export function ByteGrid(props: ByteGridProps): ReactNode {
  const {
    name,
    bytes: value,
    geometry,
    tone = "data",
    visibility = "shown",
    lit = [],
    marked = [],
    origin,
    onSelect,
  } = props;
  const difference = useDifference();
  const isRecord = !(value instanceof Uint8Array);
  const bytes = isRecord ? bytesOf(value) : value;
  const changes = isRecord ? bytesOf({ width: value.width, value: difference(value) }) : [];
  const { cellWidth, cellHeight, rows = 4 } = geometry;
  const fontSize = Math.max(13, Math.min(cellWidth * 0.46, cellHeight * 0.68));
  const centres = Array.from(bytes, (_, byte) => cellCentre(geometry, byte));

  const cells = centres.map(([x, y], byte) => {
    const seen = typeof visibility === "function" ? visibility(byte) : visibility;
    const emphasis = lit.includes(byte) ? "lit" : marked.includes(byte) ? "marked" : undefined;
    const isChanged = seen === "shown" && Boolean(changes[byte]);
    const [fromX, fromY] = origin?.(byte) ?? [x, y];
    const slide =
      origin && ({ "--from-x": `${fromX - x}px`, "--from-y": `${fromY - y}px` } as CSSProperties);
    return (
      <g
        key={byte}
        data-state={seen === "later" ? seen : emphasis}
        data-tone={isChanged ? "changed" : undefined}
        className={slide && styles.sliding}
        style={slide}
      >
        <rect
          x={x - cellWidth / 2 + 1}
          y={y - cellHeight / 2 + 1}
          width={cellWidth - 2}
          height={cellHeight - 2}
          rx={3}
        />
        {isChanged && (
          <path
            className={styles.changed}
            d={`M${x - cellWidth / 2 + 2} ${y + cellHeight / 2 - 2.5}h${cellWidth - 4}`}
          />
        )}
        <text x={x} y={y + fontSize * 0.36}>
          {visibleText(hexByte(bytes[byte] ?? 0), seen)}
        </text>
      </g>
    );
  });

  const [selected] = lit;
  const area = {
    x: geometry.x,
    y: geometry.y,
    width: Math.ceil(bytes.length / rows) * cellWidth,
    height: rows * cellHeight,
  };
  const spoken = visibility === "shown" ? toHex(bytes, " ") : "not shown yet";
  return (
    <g className={styles.grid} data-tone={tone} data-name={name} fontSize={fontSize}>
      {cells}
      {onSelect && (
        <Picker
          label={`Bytes of ${name}`}
          valueText={
            selected === undefined
              ? spoken
              : `row ${selected % rows}, column ${Math.floor(selected / rows)}`
          }
          area={area}
          centres={centres}
          selected={selected}
          onSelect={onSelect}
        />
      )}
    </g>
  );
}
