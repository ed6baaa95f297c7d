import type { CSSProperties, ReactNode } from "react";
import styles from "./diagram.module.css";

interface DiagramProps {
  /** The drawing's own units. A lab's stage on a laptop is about 900 × 530. */
  width: number;
  height: number;
  /** What the picture shows, for someone who cannot see it. */
  label: string;
  /** The size of the smallest text in it, which limits how far it may shrink. */
  smallestText?: number;
  children: ReactNode;
}

const SMALLEST_READABLE_PX = 11;

/** An SVG that fills its frame, and scrolls in it rather than shrink its text past reading. */
export function Diagram({
  width,
  height,
  label,
  smallestText = 13,
  children,
}: DiagramProps): ReactNode {
  const leastScale = SMALLEST_READABLE_PX / smallestText;
  const size = {
    "--least-width": `${Math.ceil(width * leastScale)}px`,
    "--least-height": `${Math.ceil(height * leastScale)}px`,
  } as CSSProperties;
  return (
    <div className={styles.frame} tabIndex={0} role="group" aria-label={label}>
      <svg viewBox={`0 0 ${width} ${height}`} style={size}>
        {children}
      </svg>
    </div>
  );
}
