import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useRef } from "react";
import type { Row } from "../../engine/vectors/rows";
import { STATUS_LOOKS } from "./RowDetail";
import styles from "./vectors.module.css";

interface ResultsTableProps {
  rows: readonly Row[];
  selected: Row | undefined;
  onSelect: (row: Row) => void;
}

const HEADINGS = ["Result", "File and line", "Record", "Algorithm", "Reason"];
const ROW_HEIGHT_IN_REM = 1.8;

const rowHeight = (): number =>
  Math.round(ROW_HEIGHT_IN_REM * parseFloat(getComputedStyle(document.documentElement).fontSize));

/** Only the rows in view exist, so it can hold any number. */
export function ResultsTable({ rows, selected, onSelect }: ResultsTableProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const height = rowHeight();
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => frame.current,
    estimateSize: () => height,
    overscan: 8,
  });

  return (
    <div
      ref={frame}
      className={styles.table}
      role="table"
      aria-label="Results"
      aria-rowcount={rows.length + 1}
      tabIndex={0}
    >
      <div role="row" aria-rowindex={1} className={styles.headings}>
        {HEADINGS.map((heading) => (
          <span key={heading} role="columnheader">
            {heading}
          </span>
        ))}
      </div>
      <div role="rowgroup" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start, size }) => {
          const row = rows[index];
          if (!row) return null;
          const { sign, word, tone } = STATUS_LOOKS[row.status];
          return (
            <div
              key={index}
              role="row"
              aria-rowindex={index + 2}
              data-selected={row === selected}
              style={{ top: start, height: size }}
              onClick={() => onSelect(row)}
            >
              <span role="cell" data-tone={tone}>
                <button type="button" aria-current={row === selected}>
                  {sign} {word}
                </button>
              </span>
              <span role="cell" className={styles.place} title={row.file}>
                <span>{row.file.slice(row.file.lastIndexOf("/") + 1)}</span>:{row.line}
              </span>
              {[row.label, row.algorithm, row.reason].map((text, column) => (
                <span key={column} role="cell" title={text}>
                  {text}
                </span>
              ))}
            </div>
          );
        })}
      </div>
    </div>
  );
}
