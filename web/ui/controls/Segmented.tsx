import type { ReactNode } from "react";
import styles from "./controls.module.css";

export interface SegmentedProps<Value> {
  label: string;
  options: readonly { value: Value; label: ReactNode }[];
  value: Value;
  onChange: (value: Value) => void;
}

/** One of a few choices. Buttons rather than radios, so that the arrow keys keep stepping. */
export function Segmented<Value extends string | number>(props: SegmentedProps<Value>): ReactNode {
  return (
    <div className={styles.segmented} role="group" aria-label={props.label}>
      {props.options.map(({ value, label }) => (
        <button
          key={value}
          type="button"
          aria-pressed={value === props.value}
          onClick={() => props.onChange(value)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}
