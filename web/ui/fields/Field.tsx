import type { ReactNode } from "react";
import styles from "./fields.module.css";

/** A caption over a control that names itself, lined up with the byte fields beside it. */
export function Field({ label, children }: { label?: string; children: ReactNode }): ReactNode {
  return (
    <div className={styles.field}>
      <div className={styles.heading} aria-hidden="true">
        {label}
      </div>
      {children}
    </div>
  );
}
