import type { ReactNode } from "react";
import styles from "./diagram.module.css";

export const INSET_WIDTH = 312;

/** A small drawing in the side panel's text. */
export function Inset({
  height,
  label,
  children,
}: {
  height: number;
  label: string;
  children: ReactNode;
}): ReactNode {
  return (
    <svg
      className={styles.inset}
      viewBox={`0 0 ${INSET_WIDTH} ${height}`}
      role="group"
      aria-label={label}
    >
      {children}
    </svg>
  );
}
