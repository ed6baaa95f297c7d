import { memo, type MouseEvent, type ReactNode, useMemo } from "react";
import { type Compilation, type CycleRecord, type Section, UNITS } from "../../engine/vliw";
import { channelKey, SECTION_NAMES } from "./naming";
import { lengthOf, pagesOf, sectionsOf, spanAt } from "./pages";
import styles from "./pipeline.module.css";

interface TimelineProps {
  compilation: Compilation;
  records: readonly CycleRecord[];
  cycle: number;
  onCycle?: (cycle: number) => void;
}

/** More than this are too narrow to tell apart. */
const MOST_SECTIONS = 30;

/** The whole run at a glance: how many units work in each cycle, and which part the grid shows. */
export function Timeline({ compilation, records, cycle, onCycle }: TimelineProps): ReactNode {
  const pages = useMemo(() => pagesOf(compilation, records), [compilation, records]);
  const page = spanAt(pages, cycle);
  const share = (cycles: number): string => `${(100 * cycles) / records.length}%`;

  function jump({ clientX, currentTarget }: MouseEvent): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    onCycle?.(Math.floor(((clientX - left) / width) * records.length));
  }

  return (
    <div className={styles.timeline}>
      <div className={styles.skyline} onClick={jump}>
        <Skyline records={records} channels={compilation.channels} />
        <span
          className={styles.window}
          style={{ left: share(page.first), width: share(lengthOf(page)) }}
        />
        <span className={styles.needle} style={{ translate: share(cycle + 0.5) }} />
      </div>
      <Sections records={records} />
    </div>
  );
}

const Skyline = memo(function Skyline(props: {
  records: readonly CycleRecord[];
  channels: number;
}): ReactNode {
  const paths = new Map<string, string>();
  for (const { cycle, issued } of props.records) {
    const keys = issued.map(({ channel }) => channelKey(channel, props.channels)).sort();
    for (const key of new Set(keys)) {
      const top = UNITS.length - keys.lastIndexOf(key) - 1;
      const height = keys.lastIndexOf(key) - keys.indexOf(key) + 1;
      paths.set(key, `${paths.get(key) ?? ""}M${cycle} ${top}h1v${height}h-1z`);
    }
  }
  return (
    <svg
      viewBox={`0 0 ${props.records.length} ${UNITS.length}`}
      preserveAspectRatio="none"
      role="img"
      aria-label={`Units at work in each of ${props.records.length} cycles`}
    >
      {[...paths].map(([key, path]) => (
        <path key={key} d={path} data-channel={key} fill="var(--channel)" />
      ))}
    </svg>
  );
});

const Sections = memo(function Sections(props: { records: readonly CycleRecord[] }): ReactNode {
  const spans = sectionsOf(props.records);
  const hasOneLoop = spans.filter(({ section }) => section === "kernel").length === 1;
  const spills = (section: Section): boolean =>
    hasOneLoop && (section === "prologue" || section === "epilogue");
  return (
    <div className={styles.sections}>
      {spans.length <= MOST_SECTIONS &&
        spans.map((span) => (
          <span
            key={span.first}
            style={{ flexGrow: lengthOf(span) }}
            data-spills={spills(span.section) ? span.section : undefined}
            title={`${SECTION_NAMES[span.section]}: cycles ${span.first} to ${span.last}`}
          >
            <span>{SECTION_NAMES[span.section].toLowerCase()}</span>
          </span>
        ))}
    </div>
  );
});
