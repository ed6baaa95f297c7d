import type { ReactNode } from "react";
import { Field } from "./Field";
import styles from "./fields.module.css";

interface SwitchesFieldProps<Id> {
  label: string;
  switches: readonly { readonly id: Id; readonly name: string }[];
  on: readonly Id[];
  /** Takes those that are then on, in the order of `switches`. */
  onChange: (on: Id[]) => void;
}

/** A row of check boxes. */
export function SwitchesField<Id extends string>({
  label,
  switches,
  on,
  onChange,
}: SwitchesFieldProps<Id>): ReactNode {
  const toggle = (toggled: Id): void =>
    onChange(switches.map(({ id }) => id).filter((id) => on.includes(id) !== (id === toggled)));
  return (
    <Field label={label}>
      <div className={styles.switches} role="group" aria-label={label}>
        {switches.map(({ id, name }) => (
          <label key={id}>
            <input type="checkbox" checked={on.includes(id)} onChange={() => toggle(id)} /> {name}
          </label>
        ))}
      </div>
    </Field>
  );
}
