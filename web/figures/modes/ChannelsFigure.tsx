import type { ReactNode } from "react";
import { at } from "../../engine/checked";
import { range } from "../../engine/lists";
import { Diagram } from "../../ui/diagram/Diagram";
import { Junction, Label, type Point, Wire, Xor } from "../../ui/diagram/marks";
import { Chip, CHIP_HEIGHT } from "./Chip";
import { CipherBox, SMALL_CIPHER } from "./CipherBox";
import { type BlockColumn, cipherInputOf, windowStart } from "./columns";
import styles from "./modes.module.css";
import type { BlockView } from "./view";

interface ChannelsFigureProps {
  /** In the order of the stream, so that they take the channels in turn. */
  columns: readonly BlockColumn[];
  /** The start of each channel's key, in hex. */
  keys: readonly string[];
  view: BlockView;
  /** The index of a block that must be in sight. */
  focus: number;
}

const [WIDTH, HEIGHT, MARGIN] = [1040, 470, 130];
const VISIBLE = 9;
const [INPUT_Y, OUTPUT_Y, FIRST_BAND, BAND] = [42, HEIGHT - 22, 72, 110];
const RADIUS = 10;
const topOf = (channel: number): number => FIRST_BAND + channel * BAND;

/** One stream dealt out to several chains. A block falls straight down through its own. */
export function ChannelsFigure({ columns, keys, view, focus }: ChannelsFigureProps): ReactNode {
  const shown = Math.min(VISIBLE, columns.length);
  const first = windowStart(columns.length, shown, focus);
  const pitch = Math.min(180, (WIDTH - MARGIN - 6) / shown);
  const centreOf = (block: number): number => MARGIN + (block - first + 0.5) * pitch;

  function drawBlock(block: number): ReactNode {
    const column = at(columns, block);
    const mixed = cipherInputOf(column);
    const [x, top] = [centreOf(block), topOf(block % keys.length)];
    const [xorY, cipherY, tapY] = [top + 20, top + 60, top + 88];
    const phase = view.phaseOf(column.call);
    const down = (from: number, to: number): Point[] => [
      [x, from],
      [x, to],
    ];
    const source = centreOf(block - keys.length);
    const isFed = block - keys.length >= first;
    const feed: Point[] = isFed
      ? [
          [source, tapY],
          [source + pitch * 0.62, tapY],
          [source + pitch * 0.62, xorY],
        ]
      : [[x - 32, xorY]];
    return (
      <g key={block}>
        <Wire
          points={down(INPUT_Y + CHIP_HEIGHT / 2, xorY - RADIUS)}
          phase={view.phaseOf(column.input)}
        />
        <Wire points={down(xorY + RADIUS, cipherY - SMALL_CIPHER.height / 2)} phase={phase} />
        <Wire
          points={down(cipherY + SMALL_CIPHER.height / 2, OUTPUT_Y - CHIP_HEIGHT / 2)}
          phase={phase}
        />
        <Wire points={[...feed, [x - RADIUS, xorY]]} tone="chain" phase={phase} />
        {isFed ? (
          <Junction x={source} y={tapY} tone="chain" />
        ) : (
          <Label x={x - 36} y={xorY} anchor="end" tone="chain" bold>
            {view.nameOf(at(mixed.operands, 1))}
          </Label>
        )}
        <Xor x={x} y={xorY} radius={RADIUS} phase={phase} />
        <CipherBox view={view} call={column.call} x={x} y={cipherY} small />
        <Chip view={view} record={column.input} x={x} y={INPUT_Y} width={pitch - 10} />
        <Chip view={view} record={column.output} x={x} y={OUTPUT_Y} width={pitch - 10} />
      </g>
    );
  }

  return (
    <Diagram width={WIDTH} height={HEIGHT} label="One stream dealt out to three CBC chains">
      <Label x={14} y={INPUT_Y} anchor="start" size={17} bold>
        One stream in
      </Label>
      {keys.map((key, channel) => (
        <g key={channel} transform={`translate(0 ${topOf(channel)})`}>
          <rect className={styles.track} x={6} width={WIDTH - 12} height={BAND - 8} rx={8} />
          <Label x={14} y={48} anchor="start" size={17} bold>
            {`Channel ${channel + 1}`}
          </Label>
          <Label x={14} y={72} anchor="start" size={13} tone="key" bytes>
            {`key ${key}…`}
          </Label>
        </g>
      ))}
      <Label x={14} y={OUTPUT_Y} anchor="start" size={17} bold>
        One stream out
      </Label>
      {range(shown, first).map(drawBlock)}
    </Diagram>
  );
}
