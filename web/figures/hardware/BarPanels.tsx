import { scaleLinear, scaleLog } from "d3-scale";
import { Fragment, type ReactNode } from "react";
import { Diagram } from "../../ui/diagram/Diagram";
import { Label } from "../../ui/diagram/marks";
import type { Tone } from "../../ui/tone";

export interface Bar {
  readonly value: number;
  readonly note?: string;
  /** Drawn as an outline: a figure that was worked out, not printed. */
  readonly isHollow?: boolean;
}

export interface BarRow {
  readonly name: string;
  readonly tone: Tone;
  /** Leaves a little room above it. */
  readonly startsGroup?: boolean;
  /** One for each panel. */
  readonly bars: readonly (Bar | undefined)[];
}

interface BarPanelsProps {
  label: string;
  /** A panel with `logRange` has a log axis between those values. */
  panels: readonly { readonly title: string; readonly logRange?: readonly [number, number] }[];
  rows: readonly BarRow[];
}

const [NAMES, TOP, BOTTOM, VALUE_ROOM] = [268, 44, 530, 62];
const short = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** Rows of bars, in panels side by side that share the rows' names. */
export function BarPanels({ label, panels, rows }: BarPanelsProps): ReactNode {
  const groupsUpTo = (row: number): number =>
    rows.slice(1, row + 1).filter(({ startsGroup }) => startsGroup).length;
  const pitch = Math.min(80, (BOTTOM - TOP) / (rows.length + groupsUpTo(rows.length) / 2));
  const y = (row: number): number => TOP + (row + 0.5 + groupsUpTo(row) / 2) * pitch;
  const thickness = Math.min(36, 0.64 * pitch);
  const width = (900 - NAMES) / panels.length;
  const size = Math.min(17, Math.max(14, pitch * 0.66));

  return (
    <Diagram width={900} height={560} label={label}>
      {rows.map(({ name }, row) => (
        <Label key={row} x={NAMES - 10} y={y(row)} anchor="end" size={size}>
          {name}
        </Label>
      ))}
      {panels.map(({ title, logRange }, panel) => {
        const reach = [0, width - VALUE_ROOM];
        const x = logRange
          ? scaleLog(logRange, reach)
          : scaleLinear([0, Math.max(...rows.map(({ bars }) => bars[panel]?.value ?? 0))], reach);
        const decades = logRange
          ? x.ticks().filter((tick) => Number.isInteger(Math.round(1e6 * Math.log10(tick)) / 1e6))
          : [];
        return (
          <g key={title} transform={`translate(${NAMES + panel * width} 0)`} data-panel={title}>
            <Label x={0} y={20} anchor="start" size={17} bold>
              {title}
            </Label>
            {decades.map((tick) => (
              <Fragment key={tick}>
                <path d={`M${x(tick)} ${TOP}V${BOTTOM}`} stroke="var(--rule)" />
                <Label x={x(tick)} y={BOTTOM + 14} size={14} tone="plain">
                  {short.format(tick)}
                </Label>
              </Fragment>
            ))}
            {rows.map(({ tone, bars }, row) => {
              const bar = bars[panel];
              return (
                bar && (
                  <g key={row} data-tone={tone}>
                    <rect
                      y={y(row) - thickness / 2}
                      width={Math.max(1.5, x(bar.value))}
                      height={thickness}
                      fill={bar.isHollow ? "var(--tint)" : "var(--tone)"}
                      stroke="var(--tone)"
                    />
                    <Label x={x(bar.value) + 6} y={y(row)} anchor="start" size={size}>
                      {short.format(bar.value) + (bar.note ?? "")}
                    </Label>
                  </g>
                )
              );
            })}
          </g>
        );
      })}
    </Diagram>
  );
}
