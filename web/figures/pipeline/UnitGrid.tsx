import { type CSSProperties, memo, type ReactNode, useEffect, useMemo, useRef } from "react";
import {
  type Compilation,
  type CycleRecord,
  type IssueRecord,
  type Unit,
  UNITS,
} from "../../engine/vliw";
import {
  channelKey,
  type OperationRef,
  percent,
  plainName,
  SECTION_NAMES,
  subjectOf,
  UNIT_JOBS,
} from "./naming";
import { pagesOf, spanAt } from "./pages";
import { STALL_NAMES } from "./memory/stalls";
import styles from "./UnitGrid.module.css";

interface UnitGridProps {
  compilation: Compilation;
  /** From a run with `record` set. */
  records: readonly CycleRecord[];
  cycle: number;
  selected?: OperationRef;
  /** Keep it the same function between renders, or every row is drawn again. */
  onSelect?: (operation: OperationRef) => void;
}

/** Short pages are padded to this, so that their rows keep a sensible height. */
const LEAST_ROWS = 13;

/** The eight units, cycle by cycle. It fills its parent and shows the page that holds `cycle`. */
export function UnitGrid(props: UnitGridProps): ReactNode {
  const { compilation, records, cycle, selected, onSelect } = props;
  const pages = useMemo(() => pagesOf(compilation, records), [compilation, records]);
  const { first, last } = spanAt(pages, cycle);
  const rows = useMemo(() => records.slice(first, last + 1), [records, first, last]);
  const multiplies = useMemo(
    () => records.some(({ issued }) => issued.some(({ unit }) => unit.startsWith("M"))),
    [records],
  );

  const marks = useMarks(compilation, selected);
  const frame = useRef<HTMLDivElement>(null);
  const progress = (cycle - first) / Math.max(1, last - first);
  // Where the rows do not all fit, the frame scrolls along with the cursor.
  useEffect(() => {
    const box = frame.current;
    if (box) box.scrollTop = progress * (box.scrollHeight - box.clientHeight);
  }, [progress]);

  return (
    <div ref={frame} className={styles.frame} tabIndex={0} role="group" aria-label="Unit grid">
      <div
        className={styles.grid}
        role="table"
        aria-label={`What each unit issues in cycles ${first} to ${last}`}
        data-multiplies={multiplies}
        data-selectable={onSelect !== undefined}
        style={{ "--rows": Math.max(LEAST_ROWS, rows.length) } as CSSProperties}
      >
        <Heading />
        {rows.map((record, row) => (
          <Row
            key={row}
            record={record}
            channels={compilation.channels}
            current={record.cycle === cycle}
            opensSection={row > 0 && record.section !== rows[row - 1]?.section}
            marks={record.loop === selected?.loop ? marks : undefined}
            onSelect={onSelect}
          />
        ))}
        <Footing rows={rows} />
        <div
          aria-hidden="true"
          className={styles.cursor}
          style={{ translate: `0 ${100 * (cycle - first)}%` }}
        />
      </div>
    </div>
  );
}

type Marks = ReadonlyMap<number, "selected" | "input">;

/** The selected operation, and those whose results it reads. */
function useMarks({ loops }: Compilation, selected: OperationRef | undefined): Marks | undefined {
  const edges = loops[selected?.loop ?? -1]?.edges;
  const operation = selected?.operation;
  return useMemo(() => {
    if (!edges || operation === undefined) return undefined;
    const inputs = edges.filter(({ to, kind }) => to === operation && kind === "flow");
    const marks = new Map<number, "selected" | "input">(inputs.map(({ from }) => [from, "input"]));
    return marks.set(operation, "selected");
  }, [edges, operation]);
}

const Heading = memo(function Heading(): ReactNode {
  return (
    <div role="row" className={styles.heading}>
      <span role="columnheader">
        <small>cycle</small>
      </span>
      {UNITS.map((unit) => (
        <span key={unit} role="columnheader" data-unit={unit}>
          <b>.{unit}</b> <small>{UNIT_JOBS[unit.charAt(0)]}</small>
        </span>
      ))}
    </div>
  );
});

const Footing = memo(function Footing({ rows }: { rows: readonly CycleRecord[] }): ReactNode {
  // Where a page has any of the kernel, that is the part that counts.
  const kernel = rows.filter(({ section }) => section === "kernel");
  const counted = kernel.length > 0 ? kernel : rows;
  const shareOf = (unit: Unit): number =>
    counted.filter(({ issued }) => issued.some((issue) => issue.unit === unit)).length /
    counted.length;
  return (
    <div role="row" className={styles.footing}>
      <span role="rowheader">busy</span>
      {UNITS.map((unit) => (
        <span key={unit} role="cell" data-unit={unit}>
          {percent(shareOf(unit))}
        </span>
      ))}
    </div>
  );
});

interface RowProps {
  record: CycleRecord;
  channels: number;
  current: boolean;
  opensSection: boolean;
  marks: Marks | undefined;
  onSelect: UnitGridProps["onSelect"];
}

/** Memoised, so that a step draws only the row that the cursor leaves and the one it enters. */
const Row = memo(function Row(props: RowProps): ReactNode {
  const { record, channels, current, opensSection, marks, onSelect } = props;
  const { loop } = record;
  return (
    <div
      role="row"
      className={styles.row}
      aria-current={current || undefined}
      data-opens={opensSection || undefined}
    >
      <span role="rowheader" title={SECTION_NAMES[record.section]}>
        {record.cycle}
      </span>
      {record.stall ? (
        <span role="cell" aria-colspan={UNITS.length} className={styles.stall}>
          stall: {STALL_NAMES[record.stall.cause]}
        </span>
      ) : (
        UNITS.map((unit) => {
          const issue = record.issued.find((candidate) => candidate.unit === unit);
          if (!issue) return <span key={unit} role="cell" data-unit={unit} />;
          const { operation } = issue;
          const mark = marks?.get(operation ?? -1);
          const selectable = loop !== undefined && operation !== undefined;
          return (
            <span
              key={unit}
              role="cell"
              title={issue.text}
              data-unit={unit}
              data-channel={channelKey(issue.channel, channels)}
              data-deep={(issue.iteration ?? 1) % 2 === 0 || undefined}
              data-off={!issue.executed || undefined}
              data-operation={operation}
              data-lit={mark === "selected" || undefined}
              data-input={mark === "input" || undefined}
              onClick={selectable ? () => onSelect?.({ loop, operation }) : undefined}
            >
              <Issue issue={issue} channels={channels} />
            </span>
          );
        })
      )}
    </div>
  );
});

function Issue({ issue, channels }: { issue: IssueRecord; channels: number }): ReactNode {
  const { mnemonic, reads, writes, channel, iteration } = issue;
  const names = (values: IssueRecord["reads"]): string[] => values.map(({ name }) => name);
  const letter = channels > 1 && channel !== undefined ? channelKey(channel, channels) : "";
  return (
    <>
      <i>
        {letter}
        <small>{iteration === undefined ? "" : iteration + 1}</small>
      </i>
      <b>{mnemonic}</b>
      <span>{plainName(subjectOf(mnemonic, names(reads), names(writes)), channel)}</span>
    </>
  );
}
