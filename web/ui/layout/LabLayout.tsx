import { type ReactNode, useState } from "react";
import { useLargeType, useSetting } from "../pages/setting";
import styles from "./LabLayout.module.css";
import { Problems } from "../text/Problem";

interface LabLayoutProps {
  title: string;
  /** A few words under the title. */
  subtitle?: string;
  inputs: ReactNode;
  /** What was wrong with the link, from a `LinkReader`. */
  problems?: readonly string[];
  /** True while a field holds bad input, so that the picture is of the last good value. */
  stale?: boolean;
  map?: ReactNode;
  stage: ReactNode;
  side?: ReactNode;
  transport?: ReactNode;
}

/** The frame of every lab. On a laptop it fills the window exactly, and the stage takes the rest. */
export function LabLayout(props: LabLayoutProps): ReactNode {
  const { title, subtitle, inputs, problems = [], stale = false, map, stage, side } = props;
  const { isFigure } = useSetting();
  const isCompact = useLargeType() || isFigure;
  // A figure is not its page's subject, so its title is no heading.
  const Title = isFigure ? "strong" : "h1";
  const [inputsAsked, setInputsAsked] = useState(false);
  // Large type takes room, and the picture matters more to the back row than the fields do.
  const showsInputs = !isCompact || inputsAsked || stale;

  return (
    <div className={styles.lab}>
      <div className={styles.inputs} data-folded={!showsInputs}>
        <hgroup>
          <Title>{title}</Title>
          {subtitle && <p>{subtitle}</p>}
        </hgroup>
        {showsInputs && inputs}
        {isCompact && (
          <button
            type="button"
            className={styles.fold}
            aria-expanded={showsInputs}
            onClick={() => setInputsAsked(!inputsAsked)}
          >
            {showsInputs ? "Hide inputs" : "Show inputs"}
          </button>
        )}
      </div>
      <Problems texts={problems} />
      <div className={styles.body} data-stale={stale}>
        {map && !isCompact && (
          <nav className={styles.map} aria-label="Map of the steps">
            {map}
          </nav>
        )}
        <div className={styles.stage} data-picture>
          {stage}
        </div>
        {side && <aside className={styles.side}>{side}</aside>}
      </div>
      {props.transport}
    </div>
  );
}
