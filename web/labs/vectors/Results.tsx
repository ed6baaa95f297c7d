import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import type { Core } from "../../engine/crypto/core";
import { countRows, resultsToCsv, resultsToJson } from "../../engine/vectors/export";
import { type Row, type Status, STATUSES } from "../../engine/vectors/rows";
import { Progress } from "../../ui/controls/Progress";
import { Segmented } from "../../ui/controls/Segmented";
import { download } from "../../ui/download";
import { Hint } from "../../ui/text/Explanation";
import { ResultsTable } from "./ResultsTable";
import { RowDetail, STATUS_LOOKS } from "./RowDetail";
import type { BenchState } from "./useBench";
import styles from "./vectors.module.css";

function Summary({ bench }: { bench: BenchState }): ReactNode {
  const counts = useMemo(() => countRows(bench.rows), [bench.rows]);
  const isDone = bench.status === "done";
  const hasUnused = bench.files.some(({ error, questions }) => error ?? questions.length > 0);
  const isPass = isDone && counts.passed > 0 && !hasUnused;
  const { sign, tone } = STATUS_LOOKS[counts.failed > 0 ? "failed" : isPass ? "passed" : "skipped"];
  return (
    <p
      className={styles.summary}
      data-tone={tone}
      role="status"
      aria-busy={bench.status === "running"}
    >
      <strong>
        {tone !== "plain" && `${sign} `}
        {STATUSES.map((status) => `${counts[status].toLocaleString("en")} ${status}`).join(", ")}
      </strong>{" "}
      {bench.status === "cancelled" && "Cancelled before the end."}
      {isDone &&
        counts.passed + counts.failed === 0 &&
        "No vector could be run, so nothing has passed."}
      {isDone && counts.passed > 0 && hasUnused && "Not every file could be run."}
      {bench.error}
    </p>
  );
}

const mentions = ({ file, line, label, algorithm, reason, run }: Row, words: string[]): boolean => {
  const text =
    `${file}:${line} ${label} ${algorithm ?? ""} ${reason ?? ""} ${run?.key ?? ""}`.toLowerCase();
  return words.every((word) => text.includes(word));
};

export function Results({ core, bench }: { core: Core; bench: BenchState }): ReactNode {
  const [status, setStatus] = useState<Status | "all">("all");
  const [search, setSearch] = useState("");
  const [picked, setPicked] = useState<Row>();
  const query = useDeferredValue(search);
  const { rows, files } = bench;
  const shown = useMemo(() => {
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    const kept = status === "all" ? rows : rows.filter((row) => row.status === status);
    return words.length > 0 ? kept.filter((row) => mentions(row, words)) : kept;
  }, [rows, status, query]);
  const selected =
    picked && shown.includes(picked)
      ? picked
      : (shown.find((row) => row.status === "failed") ?? shown[0]);

  return (
    <>
      <div className={styles.bar}>
        <Summary bench={bench} />
        {bench.status === "running" && (
          <Progress label="Running" share={bench.share} onCancel={bench.cancel} />
        )}
      </div>
      <div className={styles.bar}>
        <Segmented<Status | "all">
          label="Show"
          options={[
            { value: "all", label: "All" },
            ...STATUSES.map((value) => ({ value, label: STATUS_LOOKS[value].word })),
          ]}
          value={status}
          onChange={setStatus}
        />
        <input
          type="search"
          className={styles.search}
          aria-label="Filter the results"
          placeholder="Filter by file, algorithm, reason or key"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <button
          type="button"
          disabled={shown.length === 0}
          onClick={() => download("results.csv", resultsToCsv(shown))}
        >
          Export CSV
        </button>
        <button
          type="button"
          disabled={shown.length === 0}
          onClick={() => download("results.json", resultsToJson(shown, files))}
        >
          Export JSON
        </button>
      </div>
      <ResultsTable rows={shown} selected={selected} onSelect={setPicked} />
      {shown.length < rows.length && (
        <Hint>
          {shown.length.toLocaleString("en")} of {rows.length.toLocaleString("en")} records are
          shown, and an export has only those.
        </Hint>
      )}
      {selected && <RowDetail core={core} row={selected} />}
    </>
  );
}
