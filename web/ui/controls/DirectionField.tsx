import type { ReactNode } from "react";
import { SegmentedField } from "../fields/SegmentedField";

export const DIRECTIONS = ["encrypt", "decrypt"] as const;
type Direction = (typeof DIRECTIONS)[number];

interface DirectionFieldProps {
  value: Direction;
  onChange: (direction: Direction) => void;
}

export function DirectionField({ value, onChange }: DirectionFieldProps): ReactNode {
  return (
    <SegmentedField
      label="Direction"
      options={[
        { value: "encrypt", label: "Encrypt" },
        { value: "decrypt", label: "Decrypt" },
      ]}
      value={value}
      onChange={(direction) => direction !== value && onChange(direction)}
    />
  );
}
