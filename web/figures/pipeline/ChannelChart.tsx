import { scaleBand, scaleLinear } from "d3-scale";
import { memo, type ReactNode } from "react";
import type { LoopReport } from "../../engine/vliw";
import { Diagram } from "../../ui/diagram/Diagram";
import { Label, pressable } from "../../ui/diagram/marks";
import { KernelMiniature } from "./KernelMiniature";
import { counted, percent } from "./naming";
import styles from "./pipeline.module.css";

/** All figures are cycles for one block. */
export interface ChannelPoint {
  readonly channels: number;
  readonly loop: LoopReport;
  /** Iterations × ii. */
  readonly inLoop: number;
  /** The whole simulated call. */
  readonly inCall: number;
  readonly bound: number;
  readonly published?: number;
}

interface ChannelChartProps {
  points: readonly ChannelPoint[];
  current: number;
  onPick: (channels: number) => void;
  /** What the darker part of a bar is. */
  loopCaption?: string;
}

const WIDTH = 1000;
const HEIGHT = 505;
const BASE = 372;
const BAR = 112;
const CARD_HEIGHT = 120;

/** Cycles per block against channels, with each kernel in miniature beside its bar. */
export const ChannelChart = memo(function ChannelChart(props: ChannelChartProps): ReactNode {
  const { points, current, onPick, loopCaption = "its loop: 16 × ii ÷ channels" } = props;
  const x = scaleBand(
    points.map(({ channels }) => channels),
    [64, WIDTH - 10],
  );
  const most = Math.max(...points.map(({ inCall, published = 0 }) => Math.max(inCall, published)));
  const y = scaleLinear([0, most], [BASE, 56]).nice(6);
  const rowHeight = (CARD_HEIGHT - 18) / Math.max(...points.map(({ loop }) => loop.schedule.ii));

  return (
    <Diagram width={WIDTH} height={HEIGHT} label="Cycles per block against channels">
      <Label x={14} y={18} anchor="start" bold>
        Cycles per block
      </Label>
      {y.ticks(6).map((tick) => (
        <g key={tick}>
          <path d={`M58 ${y(tick)}H${WIDTH - 10}`} stroke="var(--rule)" />
          <Label x={50} y={y(tick)} anchor="end" size={14} tone="plain">
            {tick}
          </Label>
        </g>
      ))}
      {points.map((point) => {
        const { channels, loop } = point;
        const left = (x(channels) ?? 0) + 6;
        const width = x.bandwidth() - 12;
        const captions = [`ii = ${loop.schedule.ii}`, `${percent(loop.schedule.utilisation)} busy`];
        return (
          <g
            key={channels}
            className={styles.column}
            data-current={channels === current || undefined}
            {...pressable(
              `${counted(channels, "channel")}: ${Math.round(point.inCall)} cycles per block`,
              () => onPick(channels),
            )}
          >
            <rect x={left} y={BASE + 7} width={width} height={CARD_HEIGHT} rx={6} />
            <Bar point={point} left={left + (width - BAR) / 2} y={y} />
            <KernelMiniature
              {...{ loop, channels, rowHeight }}
              x={left + 12}
              y={BASE + 17}
              width={88}
            />
            <Label x={left + 112} y={BASE + 26} anchor="start" size={18} bold>
              {counted(channels, "channel")}
            </Label>
            {captions.map((caption, row) => (
              <Label key={row} x={left + 112} y={BASE + 50 + 21 * row} anchor="start" size={16}>
                {caption}
              </Label>
            ))}
          </g>
        );
      })}
      <Legend
        loopCaption={loopCaption}
        published={points.some(({ published }) => published !== undefined)}
      />
    </Diagram>
  );
});

const DIAMOND = "m0 -8l8 8l-8 8l-8 -8z";

function Bar(props: { point: ChannelPoint; left: number; y: (n: number) => number }): ReactNode {
  const { point, left, y } = props;
  const { inLoop, inCall, bound, published } = point;
  const block = (cycles: number): string => `M${left} ${BASE}V${y(cycles)}h${BAR}V${BASE}z`;
  return (
    <g>
      <path className={styles.callBar} d={block(inCall)} />
      <path className={styles.loopBar} d={block(Math.min(inLoop, inCall))} />
      <path className={styles.boundMark} d={`M${left - 7} ${y(bound)}h${BAR + 14}`} />
      <Label x={left + BAR / 2} y={y(inCall) - 15} size={21} bold>
        {Math.round(inCall)}
      </Label>
      <Label x={left + BAR / 2} y={BASE - 16} size={16}>
        {Math.round(inLoop)}
      </Label>
      {published !== undefined && (
        <path className={styles.publishedMark} d={`M${left + BAR / 2} ${y(published)}${DIAMOND}`} />
      )}
    </g>
  );
}

const SWATCH = "m-10 -8h20v16h-20z";

function Legend({
  published,
  loopCaption,
}: {
  published: boolean;
  loopCaption: string;
}): ReactNode {
  const entries = [
    { x: 180, className: styles.callBar, shape: SWATCH, text: "the whole call (simulated)" },
    { x: 400, className: styles.loopBar, shape: SWATCH, text: loopCaption },
    { x: 620, className: styles.boundMark, shape: "m-12 0h24", text: "lower bound" },
    {
      x: 755,
      className: styles.publishedMark,
      shape: DIAMOND,
      text: "TI’s compiler’s loop (published)",
    },
  ];
  return entries.slice(0, published ? undefined : -1).map(({ x, className, shape, text }) => (
    <g key={text}>
      <path className={className} d={`M${x} 18${shape}`} />
      <Label x={x + 17} y={18} anchor="start">
        {text}
      </Label>
    </g>
  ));
}
