/** What the speed lab's charts share. Blue is measured here, and amber is published. */
import type { ReactNode } from "react";
import type { Processor } from "../../../content/published/cipher-speeds";
import { Label, type Point, pressable } from "../../ui/diagram/marks";
import styles from "./speed.module.css";

export const WIDTH = 1000;
export const HEIGHT = 530;

const SHAPES: Record<Processor, string> = {
  C6201: "m0 -9l9 9l-9 9l-9 -9z",
  C64x: "m0 -10l9 17h-18z",
  "Pentium Pro": "m-5.5 -5.5h11v11h-11z",
};

interface Place {
  x: number;
  y: number;
}

export function PublishedMark(props: Place & { processor?: Processor }): ReactNode {
  const { x, y, processor = "C6201" } = props;
  return (
    <path
      className={styles.published}
      data-hollow={processor === "Pentium Pro" || undefined}
      d={`M${x} ${y}${SHAPES[processor]}`}
    />
  );
}

export function BestMark({ x, y }: Place): ReactNode {
  return <circle className={styles.best} cx={x} cy={y} r={7} />;
}

/** A stroke for each sample, across a row or, if `upright`, up a column. */
export function SampleMarks(props: { at: number[]; across: number; upright?: boolean }): ReactNode {
  const { at, across, upright } = props;
  const stroke = (place: number) =>
    upright ? `M${across - 16} ${place}h32` : `M${place} ${across - 8}v16`;
  return <path className={styles.sample} d={at.map(stroke).join("")} />;
}

export function Caption({
  x,
  y = 18,
  children,
}: {
  x: number;
  y?: number;
  children: string;
}): ReactNode {
  return (
    <Label x={x} y={y} anchor="start">
      {children}
    </Label>
  );
}

/** Moves a part of a legend, which is drawn as if at the start of the first line. */
export function LegendPart(props: { at: Point; children: ReactNode }): ReactNode {
  return <g transform={`translate(${props.at.join(" ")})`}>{props.children}</g>;
}

export function Title({ children }: { children: string }): ReactNode {
  return (
    <Label x={14} y={18} anchor="start" bold>
      {children}
    </Label>
  );
}

/** An upright line of the grid, named at its foot. */
export function GridLine(props: {
  x: number;
  top: number;
  bottom: number;
  children: string;
}): ReactNode {
  const { x, top, bottom, children } = props;
  return (
    <g>
      <path className={styles.grid} d={`M${x} ${top}V${bottom}`} />
      <Label x={x} y={bottom + 14} size={14} tone="plain">
        {children}
      </Label>
    </g>
  );
}

interface ChoiceProps {
  label: string;
  isCurrent: boolean;
  onPick: () => void;
  box: Place & { width: number; height: number };
  children: ReactNode;
}

/** A part of a chart that selects its cipher. */
export function Choice({ label, isCurrent, onPick, box, children }: ChoiceProps): ReactNode {
  return (
    <g
      className={styles.choice}
      data-current={isCurrent || undefined}
      aria-pressed={isCurrent}
      {...pressable(label, onPick)}
    >
      <rect {...box} rx={6} />
      {children}
    </g>
  );
}
