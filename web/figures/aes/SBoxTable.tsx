import type { ReactNode } from "react";
import { range } from "../../engine/lists";
import styles from "./aes.module.css";
import { hexByte } from "./round";

interface SBoxTableProps {
  x: number;
  y: number;
  entries: readonly number[];
  /** Every index that this step reads. */
  read: Iterable<number>;
  /** The one being followed. */
  lit?: number;
}

const CELL = 22;
export const S_BOX_SIZE = 16 * CELL;

/** The 256 entries: the high hex digit of a byte picks the row, and the low digit the column. */
export function SBoxTable({ x, y, entries, read, lit }: SBoxTableProps): ReactNode {
  const cell = (index: number) => ({
    x: (index % 16) * CELL,
    y: (index >> 4) * CELL,
    width: CELL,
    height: CELL,
  });
  // One text to a row, with every digit placed by hand, is far cheaper than 256 elements.
  const digitXs = range(16)
    .flatMap((column) => [column * CELL + 3.2, column * CELL + 11])
    .join(" ");
  return (
    <g transform={`translate(${x} ${y})`} data-tone="table" fontSize={13}>
      <rect width={S_BOX_SIZE} height={S_BOX_SIZE} fill="var(--surface)" stroke="var(--tone)" />
      {[...new Set(read)].map((index) => (
        <rect key={index} {...cell(index)} fill="var(--tint)" stroke="var(--tone)" rx={3} />
      ))}
      {lit !== undefined && (
        <>
          <path
            d={`M0 ${cell(lit).y}h${S_BOX_SIZE}v${CELL}H0zM${cell(lit).x} 0h${CELL}v${S_BOX_SIZE}h${-CELL}z`}
            fill="var(--tone)"
            opacity={0.16}
          />
          <rect {...cell(lit)} fill="var(--lit)" stroke="var(--ink)" strokeWidth={2} rx={3} />
        </>
      )}
      <g className={styles.tableText}>
        <text
          x={range(16)
            .map((column) => column * CELL + 7)
            .join(" ")}
          y={-6}
          fill="var(--table)"
          fontWeight={700}
        >
          0123456789abcdef
        </text>
        <text
          x={range(16).fill(-14).join(" ")}
          y={range(16)
            .map((row) => row * CELL + 16)
            .join(" ")}
          fill="var(--table)"
          fontWeight={700}
        >
          0123456789abcdef
        </text>
        {range(16).map((row) => (
          <text key={row} x={digitXs} y={row * CELL + 16}>
            {entries
              .slice(16 * row, 16 * row + 16)
              .map(hexByte)
              .join("")}
          </text>
        ))}
      </g>
    </g>
  );
}
