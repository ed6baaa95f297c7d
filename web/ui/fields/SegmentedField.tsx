import type { ReactNode } from "react";
import { Segmented, type SegmentedProps } from "../controls/Segmented";
import { Field } from "./Field";

/** One of a few choices, under a caption. */
export function SegmentedField<Value extends string | number>(
  props: SegmentedProps<Value>,
): ReactNode {
  return (
    <Field label={props.label}>
      <Segmented {...props} />
    </Field>
  );
}
