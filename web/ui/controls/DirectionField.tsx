import type { ReactNode } from "react";
import { Field } from "../fields/Field";
import { Segmented } from "./Segmented";

export const DIRECTIONS = ["encrypt", "decrypt"] as const;
type Direction = (typeof DIRECTIONS)[number];

interface DirectionFieldProps {
  value: Direction;
  onChange: (direction: Direction) => void;
}

export function DirectionField({ value, onChange }: DirectionFieldProps): ReactNode {
  return (
    <Field label="Direction">
      <Segmented
        label="Direction"
        options={[
          { value: "encrypt", label: "Encrypt" },
          { value: "decrypt", label: "Decrypt" },
        ]}
        value={value}
        onChange={(direction) => direction !== value && onChange(direction)}
      />
    </Field>
  );
}
