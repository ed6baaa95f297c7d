import type { ReactNode } from "react";
import { Field } from "./Field";

interface SelectFieldProps<Value> {
  label: string;
  values: readonly Value[];
  value: Value;
  nameOf?: (value: Value) => string;
  onChange: (value: Value) => void;
}

export function SelectField<Value extends string | number>(
  props: SelectFieldProps<Value>,
): ReactNode {
  const { label, values, value, nameOf = String, onChange } = props;
  return (
    <Field label={label}>
      <select
        aria-label={label}
        value={value}
        onChange={(event) => onChange(values[event.target.selectedIndex] ?? value)}
      >
        {values.map((each) => (
          <option key={each} value={each}>
            {nameOf(each)}
          </option>
        ))}
      </select>
    </Field>
  );
}
