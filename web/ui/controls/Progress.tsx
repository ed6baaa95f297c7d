import type { ReactNode } from "react";
import styles from "./controls.module.css";

interface ProgressProps {
  label: string;
  /** From 0 to 1, or undefined when it is not known. */
  share: number | undefined;
  onCancel: () => void;
}

export function Progress({ label, share, onCancel }: ProgressProps): ReactNode {
  return (
    <div className={styles.progress}>
      <label>
        {label} <progress value={share} />
      </label>
      <button type="button" onClick={onCancel}>
        Cancel
      </button>
    </div>
  );
}
