import { type ReactNode, useState } from "react";
import {
  type Entry,
  type Finding,
  scoreOf,
  withEntry,
  withoutEntry,
  writeNotebook,
} from "../../../engine/experiments/notebook";
import { download } from "../../../ui/download";
import styles from "./report.module.css";
import { changeNotebook, clearNotebook, useNotebook } from "./useNotebook";

function markOf({ prediction, result }: Finding): string {
  if (prediction === undefined || result === undefined) return "";
  return prediction === result ? "✓ " : "✗ ";
}

function EntrySection({ entry, number }: { entry: Entry; number: number }): ReactNode {
  const { experiment, setup, findings, note = "" } = entry;
  const hasPredictions = findings.some(({ prediction }) => prediction !== undefined);
  return (
    <section>
      <h2>
        {number}. {experiment}
      </h2>
      <button
        type="button"
        aria-label={`Remove entry ${number}`}
        onClick={() => changeNotebook((notebook) => withoutEntry(notebook, entry))}
      >
        Remove
      </button>
      <p>{setup}</p>
      <table>
        <thead>
          <tr>
            <th scope="col">Subject</th>
            {hasPredictions && <th scope="col">Prediction</th>}
            <th scope="col">Result</th>
          </tr>
        </thead>
        <tbody>
          {findings.map((finding) => (
            <tr key={finding.subject}>
              <th scope="row">{finding.subject}</th>
              {hasPredictions && <td>{markOf(finding) + (finding.prediction ?? "None made")}</td>}
              <td>{finding.result ?? "Not yet revealed"}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <textarea
        aria-label={`Your explanation of entry ${number}`}
        placeholder="Why did it happen? Explain in your own words."
        value={note}
        onChange={({ target: { value } }) =>
          changeNotebook((notebook) => withEntry(notebook, { ...entry, note: value }))
        }
      />
      <p className={styles.printed}>{note}</p>
    </section>
  );
}

function ClearButton(): ReactNode {
  const [isAsking, setIsAsking] = useState(false);
  return (
    <button
      type="button"
      onBlur={() => setIsAsking(false)}
      onClick={() => {
        if (isAsking) clearNotebook();
        setIsAsking(!isAsking);
      }}
    >
      {isAsking ? "Press again to clear it for good" : "Clear the report"}
    </button>
  );
}

export function Report(): ReactNode {
  const { notebook, problem } = useNotebook();
  const { right, tested } = scoreOf(notebook);
  return (
    <article className={styles.report}>
      <h1>Lab report: modes of operation</h1>
      <div className={styles.actions}>
        <label>
          Name{" "}
          <input
            value={notebook.student}
            autoComplete="name"
            onChange={({ target: { value } }) =>
              changeNotebook((old) => ({ ...old, student: value }))
            }
          />
        </label>
        <button type="button" onClick={() => print()}>
          Print
        </button>
        <button
          type="button"
          onClick={() => download("modes-report.json", writeNotebook(notebook))}
        >
          Save as JSON
        </button>
        <ClearButton />
      </div>
      {problem && <p role="alert">⚠ {problem}</p>}
      <p>
        {new Date().toLocaleDateString("en-GB", { dateStyle: "long" })}.{" "}
        {tested > 0 && `Predictions borne out: ${right} of ${tested}.`}
      </p>
      {notebook.entries.length === 0 && (
        <p>
          Nothing is here yet. Make a prediction in an experiment and step to its result, or press
          “Add to the lab report” there. The report stays in this browser.
        </p>
      )}
      {notebook.entries.map((entry, index) => (
        <EntrySection key={entry.experiment + entry.setup} entry={entry} number={index + 1} />
      ))}
    </article>
  );
}
