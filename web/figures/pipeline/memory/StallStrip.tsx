import { memo, type MouseEvent, type ReactNode } from "react";
import type { StallCause } from "../../../engine/vliw";
import styles from "./memory.module.css";
import type { StallEvent } from "./stalls";

interface StallStripProps {
  /** One row each. */
  causes: readonly StallCause[];
  stalls: readonly StallEvent[];
  /** The cycles that were recorded. */
  length: number;
  cycle: number;
  onCycle: (cycle: number) => void;
}

export const CAUSE_TITLES: Readonly<Record<StallCause, string>> = {
  "cross-path": "Cross path",
  bank: "Bank clashes",
  "program-miss": "Program misses",
  "data-miss": "Data misses",
  "write-buffer": "Write buffer",
};

const Marks = memo(function Marks(
  props: Pick<StallStripProps, "stalls" | "length"> & { cause: StallCause },
): ReactNode {
  const own = props.stalls.filter(({ cause }) => cause === props.cause);
  return (
    <svg
      viewBox={`0 0 ${props.length} 1`}
      preserveAspectRatio="none"
      role="img"
      aria-label={`${CAUSE_TITLES[props.cause]}: ${own.length} in ${props.length} cycles`}
    >
      <path
        className={styles.miss}
        d={own.map(({ cycle, cycles }) => `M${cycle} 0h${cycles}v1h${-cycles}z`).join("")}
      />
    </svg>
  );
});

/** When each kind of stall happens in the run. What is still to come is pale. */
export function StallStrip({ causes, stalls, length, cycle, onCycle }: StallStripProps): ReactNode {
  function jump({ clientX, currentTarget }: MouseEvent): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    onCycle(Math.floor(((clientX - left) / width) * length));
  }
  return (
    <div className={styles.strip}>
      <div>
        {causes.map((cause) => (
          <span key={cause}>{CAUSE_TITLES[cause]}</span>
        ))}
      </div>
      <div className={styles.tracks} onClick={jump}>
        {causes.map((cause) => (
          <Marks key={cause} {...{ cause, stalls, length }} />
        ))}
        <span style={{ left: `${(100 * (cycle + 1)) / length}%` }} />
      </div>
    </div>
  );
}
