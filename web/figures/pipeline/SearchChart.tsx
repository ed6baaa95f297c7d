import { scaleLinear } from "d3-scale";
import type { ReactNode } from "react";
import type { LoopReport } from "../../engine/vliw";
import { Diagram } from "../../ui/diagram/Diagram";
import { Label } from "../../ui/diagram/marks";
import { KernelMiniature } from "./KernelMiniature";
import styles from "./pipeline.module.css";

/** A better schedule, and how many moves the search had made when it turned up. */
export interface Improvement {
  readonly moves: number;
  readonly ii: number;
}

interface SearchChartProps {
  /** The best so far, drawn in miniature. */
  loop: LoopReport;
  channels: number;
  improvements: readonly Improvement[];
  moves: number;
  bound: number;
  published?: number;
}

const WIDTH = 520;
const HEIGHT = 400;
const LEFT = 40;
const RIGHT = WIDTH - 128;
const BASE = HEIGHT - 48;
const compact = new Intl.NumberFormat("en", { notation: "compact" });

/** The best ii so far against the moves made, stepping down towards the lower bound. */
export function SearchChart(props: SearchChartProps): ReactNode {
  const { loop, channels, improvements, moves, bound, published } = props;
  const worst = Math.max(bound + 2, published ?? 0, ...improvements.map(({ ii }) => ii));
  const x = scaleLinear([0, Math.max(1, moves)], [LEFT, RIGHT]);
  const y = scaleLinear([Math.min(bound, published ?? bound) - 1, worst + 0.5], [BASE, 26]);
  const stairs = improvements.map(
    (step, index) => `${index ? "H" : "M"}${x(step.moves)}${index ? "V" : " "}${y(step.ii)}`,
  );
  const best = improvements.at(-1);
  return (
    <Diagram width={WIDTH} height={HEIGHT} label={`The best ii so far is ${best?.ii ?? "unknown"}`}>
      <Label x={4} y={10} anchor="start" bold>
        Best ii so far
      </Label>
      {y
        .ticks(7)
        .filter(Number.isInteger)
        .map((tick) => (
          <g key={tick}>
            <path d={`M${LEFT} ${y(tick)}H${RIGHT}`} stroke="var(--rule)" />
            <Label x={LEFT - 10} y={y(tick)} anchor="end" size={14} tone="plain">
              {tick}
            </Label>
          </g>
        ))}
      {(moves > 10 ? x.ticks(4) : []).map((tick) => (
        <Label key={tick} x={x(tick)} y={BASE + 16} size={14} tone="plain">
          {compact.format(tick)}
        </Label>
      ))}
      <Label x={(LEFT + RIGHT) / 2} y={BASE + 36} size={14} tone="plain">
        {moves > 0 ? "moves tried" : ""}
      </Label>
      <Label x={WIDTH - 54} y={10} bold>
        Its kernel
      </Label>
      <KernelMiniature
        {...{ loop, channels }}
        x={WIDTH - 102}
        y={30}
        width={96}
        rowHeight={Math.min(12, (BASE - 30) / loop.schedule.ii)}
      />
      <path className={styles.boundMark} d={`M${LEFT} ${y(bound)}H${RIGHT}`} />
      <Label x={LEFT + 12} y={y(bound) + 12} anchor="start" size={14} tone="changed">
        {`lower bound ${bound}`}
      </Label>
      {published !== undefined && (
        <g>
          <path className={styles.publishedLine} d={`M${LEFT} ${y(published)}H${RIGHT}`} />
          <Label x={RIGHT} y={y(published) - 11} anchor="end" size={14} tone="key">
            {`published ${published}`}
          </Label>
        </g>
      )}
      {best && <path className={styles.stairs} d={`${stairs.join("")}H${RIGHT}`} />}
      {improvements.map((step, index) => (
        <circle key={index} cx={x(step.moves)} cy={y(step.ii)} r={4.5} fill="var(--data)" />
      ))}
    </Diagram>
  );
}
