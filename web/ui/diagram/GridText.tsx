import type { ReactNode } from "react";
import styles from "./diagram.module.css";

export interface GridCell {
  /** The centre. */
  readonly x: number;
  readonly y: number;
  readonly text: string;
  /** Becomes the `data-state` of the text's span. */
  readonly state?: string;
}

/** The width of a character of the monospaced font, in ems. */
const ADVANCE = 0.6;

interface GridTextProps {
  cells: readonly GridCell[];
  size: number;
}

/**
 * The contents of many cells as one element, with every character placed by hand. A browser lays
 * out each `<text>` apart, and a hundred of them take longer than a frame.
 */
export function GridText({ cells, size }: GridTextProps): ReactNode {
  const [xs, ys]: [number[], number[]] = [[], []];
  const runs: { text: string; state: string | undefined }[] = [];
  for (const { x, y, text, state } of cells.filter(({ text }) => text !== "")) {
    for (let index = 0; index < text.length; index++) {
      xs.push(Math.round(10 * (x + (index - text.length / 2) * ADVANCE * size)) / 10);
      ys.push(Math.round(y + size * 0.35));
    }
    const run = runs.at(-1);
    if (run && run.state === state) run.text += text;
    else runs.push({ text, state });
  }
  if (runs.length === 0) return null;
  return (
    <text
      className={styles.bytes}
      x={xs.join(" ")}
      y={ys.join(" ")}
      fontSize={size}
      textAnchor="start"
    >
      {runs.map(({ text, state }, index) => (
        <tspan key={index} data-state={state}>
          {text}
        </tspan>
      ))}
    </text>
  );
}
