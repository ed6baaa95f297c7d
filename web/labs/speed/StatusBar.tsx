import type { ReactNode } from "react";
import { samplesToCsv, TURNS } from "../../engine/speed/sampling";
import { Progress } from "../../ui/controls/Progress";
import { download } from "../../ui/download";
import styles from "./speed.module.css";
import type { Measurement } from "./useMeasurement";

/** Where a stepping lab has its transport bar. */
export function StatusBar({ measurement }: { measurement: Measurement }): ReactNode {
  const { samples, isRunning, share, error, cancel, restart } = measurement;
  const turns = Object.values(samples)[0]?.length ?? 0;
  const summary =
    turns === TURNS
      ? `Measured in this browser: ${TURNS} samples of each, taken in turn. Other work can only slow a sample down, so the best one counts.`
      : `Stopped after ${turns} of ${TURNS} samples.`;
  return (
    <div className={styles.status}>
      {isRunning ? (
        <Progress label="Measuring this browser" share={share} onCancel={cancel} />
      ) : (
        <>
          <button type="button" onClick={restart}>
            Measure again
          </button>
          {error ? <p role="alert">⚠ {error}</p> : <p role="status">{summary}</p>}
          <button
            type="button"
            disabled={turns === 0}
            onClick={() => download("cipherscope-speed.csv", samplesToCsv(samples))}
          >
            Samples as CSV
          </button>
        </>
      )}
    </div>
  );
}
