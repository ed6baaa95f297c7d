import type { ReactNode } from "react";
import styles from "./text.module.css";

/** Says what kind of number something is. */
export function Origin({ kind }: { kind: "published" | "simulated" }): ReactNode {
  return (
    <span className={styles.origin} data-kind={kind}>
      {kind}
    </span>
  );
}
