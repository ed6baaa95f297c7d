import type { ReactNode } from "react";
import type { ParamChange } from "../link/link";
import { Field } from "./Field";
import styles from "./fields.module.css";

export interface Example {
  readonly title: string;
  readonly params: ParamChange;
}

interface ExamplesProps {
  examples: readonly Example[];
  onPick: (params: ParamChange) => void;
}

export function Examples({ examples, onPick }: ExamplesProps): ReactNode {
  return (
    <Field>
      <select
        className={styles.examples}
        aria-label="Examples"
        value=""
        onChange={(event) => {
          const example = examples.find(({ title }) => title === event.target.value);
          if (example) onPick(example.params);
          event.target.blur();
        }}
      >
        <option value="" hidden>
          Examples
        </option>
        {examples.map(({ title }) => (
          <option key={title}>{title}</option>
        ))}
      </select>
    </Field>
  );
}
