import { scaleBand, scaleLinear } from "d3-scale";
import type { ReactNode } from "react";
import type { CipherPath } from "../../engine/crypto/catalogue";
import { range } from "../../engine/lists";
import { roughly } from "../../engine/speed/estimates";
import type { Rate } from "../../engine/speed/sampling";
import { Diagram } from "../../ui/diagram/Diagram";
import { Label } from "../../ui/diagram/marks";
import "../pipeline/channels.css";
import { Caption, HEIGHT, PublishedMark, SampleMarks, Title, WIDTH } from "./parts";
import styles from "./speed.module.css";

export interface PathColumn {
  readonly path: CipherPath;
  /** In Mbit/s. */
  readonly rate?: Rate;
  /** How many times as fast as one channel a paper found this many, on the C6x. */
  readonly publishedGain?: number;
}

const [LEFT, TOP, BASE, BAR] = [70, 78, 380, 104];

export function pathTitle({ kind, width }: CipherPath): string {
  if (kind === "interleaved") return width === 1 ? "1 channel" : `${width} channels`;
  return kind === "lanes" ? `${width} lanes` : "Bitsliced";
}

/** A cipher's rate on each of its paths, over a sketch of how that path holds its blocks. */
export function PathChart({ columns }: { columns: readonly PathColumn[] }): ReactNode {
  const x = scaleBand(range(columns.length), [LEFT, WIDTH - 10]);
  const single = columns[0]?.rate?.best ?? 0;
  const heights = columns.flatMap(({ rate, publishedGain = 0 }) => [
    rate?.best ?? 0,
    single * publishedGain,
  ]);
  const y = scaleLinear([0, Math.max(...heights) || 1000], [BASE, TOP]).nice(5);

  return (
    <Diagram width={WIDTH} height={HEIGHT} smallestText={14} label="Speed against blocks at once">
      <Title>Mbit/s in ECB</Title>
      <path className={styles.bar} d="M150 10h20v16h-20z" />
      <Caption x={177}>measured here: best</Caption>
      <SampleMarks at={[14, 20, 23]} across={345} upright />
      <Caption x={368}>each sample</Caption>
      {columns.some(({ publishedGain }) => publishedGain) && (
        <>
          <PublishedMark x={640} y={18} />
          <Caption x={654}>the gain published for the C6x, to this scale</Caption>
        </>
      )}
      {y.ticks(5).map((tick) => (
        <g key={tick}>
          <path className={styles.grid} d={`M${LEFT - 6} ${y(tick)}H${WIDTH - 10}`} />
          <Label x={LEFT - 12} y={y(tick)} anchor="end" size={14} tone="plain">
            {roughly(tick)}
          </Label>
        </g>
      ))}
      {columns.map(({ path, rate, publishedGain }, index) => {
        const middle = (x(index) ?? 0) + x.bandwidth() / 2;
        const said = rate ? `${roughly(rate.best)} Mbit/s` : "not measured yet";
        return (
          <g key={index} role="img" aria-label={`${pathTitle(path)}: ${said}`}>
            {rate && (
              <>
                <path
                  className={styles.bar}
                  d={`M${middle - BAR / 2} ${BASE}V${y(rate.best)}h${BAR}V${BASE}z`}
                />
                <SampleMarks at={rate.samples.map(y)} across={middle} upright />
                <Label x={middle} y={y(rate.best) - 33} size={21} bold>
                  {`${(rate.best / single).toFixed(2)}×`}
                </Label>
                <Label x={middle} y={y(rate.best) - 12} tone="data">
                  {roughly(rate.best)}
                </Label>
                {publishedGain && (
                  <PublishedMark x={middle + BAR / 2 + 13} y={y(single * publishedGain)} />
                )}
              </>
            )}
            <Label x={middle} y={BASE + 20} size={18} bold>
              {pathTitle(path)}
            </Label>
            <Sketch path={path} left={middle - 72} top={BASE + 40} />
            <Label x={middle} y={HEIGHT - 22} tone="plain">
              {SKETCH_CAPTIONS[path.kind](path.width)}
            </Label>
          </g>
        );
      })}
    </Diagram>
  );
}

const SKETCH_CAPTIONS = {
  interleaved: (width: number) => (width === 1 ? "each step waits" : `${width} blocks take turns`),
  lanes: (width: number) => `${width} blocks in every step`,
  bitsliced: (width: number) => `${width} blocks in every step`,
};

/** Time runs to the right. A square is one operation, in the row of the block that it serves. */
function Sketch({ path, left, top }: { path: CipherPath; left: number; top: number }): ReactNode {
  const [slots, side, tall] = [12, 12, 68];
  const isInterleaved = path.kind === "interleaved";
  const rows = isInterleaved ? 4 : Math.min(path.width, 16);
  const height = tall / rows;
  const cells = range(slots).flatMap((slot) =>
    (isInterleaved ? [slot % 4].filter((row) => row < path.width) : range(rows)).map((row) => ({
      slot,
      row,
    })),
  );
  return (
    <g>
      <rect
        x={left - 3}
        y={top - 3}
        width={slots * side + 4}
        height={tall + 5}
        rx={3}
        fill="var(--sunken)"
      />
      {cells.map(({ slot, row }) => (
        <rect
          key={`${slot} ${row}`}
          className={styles.block}
          data-channel={"abcd"[row % 4]}
          x={left + slot * side}
          y={top + row * height}
          width={side - 2}
          height={height - 1}
        />
      ))}
    </g>
  );
}
