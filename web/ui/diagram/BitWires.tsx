import { linkVertical } from "d3-shape";
import type { ReactNode } from "react";
import type { Tone } from "../tone";
import styles from "./diagram.module.css";
import type { Phase, Point } from "./marks";

export interface BitWire {
  readonly source: Point;
  readonly target: Point;
  /** The bit that it carries. Wires with a one are drawn stronger. */
  readonly isOne: boolean;
  readonly isLit: boolean;
}

const curve = linkVertical<BitWire, Point>().digits(1);

/** A bundle of one-bit wires running down the page, such as a permutation. */
export function BitWires(props: {
  wires: readonly BitWire[];
  tone?: Tone;
  phase?: Phase;
}): ReactNode {
  const { wires, tone = "data", phase = "done" } = props;
  const path = (wanted: (wire: BitWire) => boolean): string =>
    wires
      .filter(wanted)
      .map((wire) => curve(wire))
      .join("");
  const ones = path((wire) => wire.isOne);
  const lit = path((wire) => wire.isLit);
  return (
    <g className={styles.bitWires} data-tone={tone} data-phase={phase} data-has-lit={lit !== ""}>
      <path className={styles.zeroWires} d={path((wire) => !wire.isOne)} />
      <path className={styles.oneWires} d={ones} />
      {phase === "now" && <path className={styles.travellers} d={ones} />}
      <path className={styles.litHalo} d={lit} />
      <path className={styles.litWires} d={lit} />
    </g>
  );
}
