import type { ReactNode } from "react";
import type { TraceRecord } from "../../engine/crypto/trace";
import { binaryOf, bytesOf, hexOf } from "../../engine/crypto/values";
import { Label, pressable } from "../../ui/diagram/marks";
import { TwinBadge } from "./BlockValue";
import { lettersOf } from "./letters";
import styles from "./modes.module.css";
import { type BlockView, visibilityIn } from "./view";

export const CHIP_HEIGHT = 26;
/** The width of a monospaced character, as a share of its size. */
const ADVANCE = 0.6;
const ROOMY = 140;

interface ChipProps {
  view: BlockView;
  record: TraceRecord;
  /** The centre. */
  x: number;
  y: number;
  width: number;
  /** Cuts the start off and not the end, which is where a counter or a shift register changes. */
  showsEnd?: boolean;
  asBits?: boolean;
  /** Another block with the same value. */
  twin?: TraceRecord;
}

function textOf({ view, record, showsEnd, asBits }: ChipProps, room: number): string {
  const isBits = record.width === 1 || asBits;
  const digits = isBits ? binaryOf(record) : hexOf(record);
  const text = view.isText(record) && !isBits ? lettersOf(bytesOf(record)) : digits;
  if (text.length <= room) return text;
  const kept = 2 * Math.floor((room - 1) / 2);
  return showsEnd ? `…${text.slice(-kept)}` : `${text.slice(0, kept)}…`;
}

/** A value on one line, cut to fit. It stands in for `BlockValue` where there are many to draw. */
export function Chip(props: ChipProps): ReactNode {
  const { view, record, x, y, width, twin } = props;
  const visibility = visibilityIn(view, record);
  const isShown = visibility === "shown";
  const size = width > ROOMY ? 15 : 14;
  const text = textOf(props, Math.floor((width - 4) / (ADVANCE * size)));
  const [name, hex, tone] = [view.nameOf(record), hexOf(record), view.toneOf(record)];
  const hasTwin = isShown && twin !== undefined && visibilityIn(view, twin) === "shown";
  const box = { x: x - width / 2, y: y - CHIP_HEIGHT / 2, width, height: CHIP_HEIGHT, rx: 4 };
  const description = `${name.replace(/[_{}]/g, "")}: ${hex || "empty"}`;
  const { onSelect } = view;
  return (
    <>
      <g
        className={`${styles.block} ${styles.chip}`}
        data-name={record.name}
        data-hex={isShown ? hex : undefined}
        data-tone={tone}
        data-phase={view.phaseOf(record)}
        data-lit={view.lit.has(record)}
        data-twin={hasTwin}
        {...(isShown && onSelect && pressable(description, () => onSelect(record)))}
      >
        {isShown && <title>{description}</title>}
        <rect className={styles.paper} {...box} />
        <rect className={styles.outline} {...box} />
        {visibility !== "later" && (
          <text
            key={visibility}
            className={styles.contents}
            x={x}
            y={y + size * 0.36}
            fontSize={size}
            fontWeight={view.isText(record) ? 700 : undefined}
            textAnchor="middle"
          >
            {isShown ? text : "?".repeat(text.length)}
          </text>
        )}
      </g>
      <Label x={box.x + 1} y={box.y - 12} anchor="start" size={14} tone={tone} bold>
        {name}
      </Label>
      {hasTwin && (
        <TwinBadge right={box.x + width + 1} y={box.y - 10} text={`= ${view.nameOf(twin)}`} />
      )}
    </>
  );
}
