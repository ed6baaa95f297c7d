import { scaleBand, scaleLinear } from "d3-scale";
import { Fragment, type ReactNode } from "react";
import { at } from "../../engine/checked";
import { range } from "../../engine/lists";
import { Diagram } from "../../ui/diagram/Diagram";
import { Label } from "../../ui/diagram/marks";
import type { TableRead } from "./cache";
import { tableLabel } from "./round";

interface CacheFigureProps {
  /** The reads of the whole block. */
  reads: readonly TableRead[];
  round: number;
  concealed?: boolean;
}

const LINE = { width: 144, height: 18, top: 66 };
const LINE_STYLES = {
  missed: {
    label: "loaded in this round",
    fill: "color-mix(in srgb, var(--changed) 30%, var(--surface))",
    stroke: "var(--changed)",
    strokeWidth: 2,
  },
  present: {
    label: "already in the cache",
    fill: "color-mix(in srgb, var(--table) 25%, var(--surface))",
    stroke: "var(--table)",
    strokeWidth: 1,
  },
  absent: {
    label: "never touched",
    fill: "var(--surface)",
    stroke: "var(--rule-strong)",
    strokeWidth: 1,
    strokeDasharray: "2 3",
  },
};

function Line({
  state,
  ...box
}: {
  state: keyof typeof LINE_STYLES;
  x: number;
  y: number;
  width: number;
}): ReactNode {
  return (
    <rect
      {...box}
      height={LINE.height - 4}
      rx={2}
      {...{ ...LINE_STYLES[state], label: undefined }}
    />
  );
}

/** The tables as cache lines, and how many of them each round had to load. */
export function CacheFigure({ reads, round, concealed }: CacheFigureProps): ReactNode {
  const shown = reads.filter((read) => read.round <= (concealed ? round - 1 : round));
  const names = [...new Set(reads.map(({ tableName }) => tableName))];

  return (
    <Diagram
      width={900}
      height={560}
      label={`After round ${round}, ${shown.filter(({ isFirst }) => isFirst).length} cache lines have been touched`}
    >
      {Object.entries(LINE_STYLES).map(([state, { label }], index) => (
        <Fragment key={state}>
          <Line state={state as keyof typeof LINE_STYLES} x={58 + 210 * index} y={9} width={30} />
          <Label x={96 + 210 * index} y={16} anchor="start">
            {label}
          </Label>
        </Fragment>
      ))}
      <circle cx={684} cy={16} r={4.5} fill="var(--ink)" />
      <Label x={696} y={16} anchor="start">
        an entry read in this round
      </Label>
      {range(16).map((line) => (
        <Label
          key={line}
          x={48}
          y={LINE.top + line * LINE.height + 7}
          anchor="end"
          size={13}
          tone="plain"
        >
          {`line ${line}`}
        </Label>
      ))}
      {names.map((name, table) => {
        const x = 58 + 168 * table;
        const own = shown.filter(({ tableName }) => tableName === name);
        const { entriesPerLine } = at(
          reads.filter(({ tableName }) => tableName === name),
          0,
        );
        const stateOf = (line: number): keyof typeof LINE_STYLES => {
          const first = own.find((read) => read.line === line);
          return !first ? "absent" : first.round === round ? "missed" : "present";
        };
        return (
          <Fragment key={name}>
            <Label x={x + LINE.width / 2} y={LINE.top - 16} size={17} tone="table" bold>
              {tableLabel(name)}
            </Label>
            {range(256 / entriesPerLine).map((line) => (
              <Line
                key={line}
                state={stateOf(line)}
                x={x}
                y={LINE.top + line * LINE.height}
                width={LINE.width}
              />
            ))}
            {own
              .filter((read) => read.round === round)
              .map(({ index, line }, k) => (
                <circle
                  key={k}
                  cx={x + (((index % entriesPerLine) + 0.5) * LINE.width) / entriesPerLine}
                  cy={LINE.top + line * LINE.height + 7}
                  r={4.5}
                  fill="var(--ink)"
                />
              ))}
          </Fragment>
        );
      })}
      <MissChart reads={shown} rounds={at(reads, reads.length - 1).round} round={round} />
    </Diagram>
  );
}

function MissChart({
  reads,
  rounds,
  round,
}: {
  reads: readonly TableRead[];
  rounds: number;
  round: number;
}): ReactNode {
  const x = scaleBand(range(rounds, 1), [58, 874]).padding(0.3);
  const y = scaleLinear([0, 16], [526, 414]);
  return (
    <>
      <Label x={466} y={380} size={17} bold>
        Look-ups that miss, of the 16 in each round, starting from an empty cache
      </Label>
      <path d={`M58 ${y(0)}H874`} stroke="var(--rule-strong)" />
      <Label x={52} y={543} anchor="end" size={14} tone="plain">
        round
      </Label>
      {x.domain().map((each) => {
        const misses = reads.filter((read) => read.round === each && read.isFirst).length;
        const left = x(each) ?? 0;
        const centre = left + x.bandwidth() / 2;
        return (
          <Fragment key={each}>
            <rect
              x={left}
              y={y(misses)}
              width={x.bandwidth()}
              height={y(0) - y(misses)}
              fill={each === round ? "var(--changed)" : "var(--rule-strong)"}
            />
            {reads.some((read) => read.round === each) && (
              <Label x={centre} y={y(misses) - 11} bold>
                {misses}
              </Label>
            )}
            <Label x={centre} y={543} size={14} tone="plain">
              {each}
            </Label>
          </Fragment>
        );
      })}
    </>
  );
}
