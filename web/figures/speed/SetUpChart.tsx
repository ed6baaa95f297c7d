import { scaleLinear, scaleLog } from "d3-scale";
import { line } from "d3-shape";
import type { ReactNode } from "react";
import { cipherTitle } from "../../engine/crypto/titles";
import { range } from "../../engine/lists";
import { describeBytes, roughly, setUpShare } from "../../engine/speed/estimates";
import { Diagram } from "../../ui/diagram/Diagram";
import { Label } from "../../ui/diagram/marks";
import { BestMark, Choice, GridLine, HEIGHT, Title, WIDTH } from "./parts";
import styles from "./speed.module.css";

export interface SetUpCurve {
  readonly cipher: string;
  /** The length of message that takes as long as the key's set-up. */
  readonly setUpBytes: number;
}

interface SetUpChartProps {
  curves: readonly SetUpCurve[];
  /** The message lengths on the axis. */
  lengths: readonly number[];
  length: number;
  current: string;
  onPick: (cipher: string) => void;
}

const [LEFT, RIGHT, TOP, BOTTOM] = [62, WIDTH - 225, 50, HEIGHT - 52];
const percent = (share: number) => `${roughly(100 * Math.max(share, 1e-5), 2)}%`;

/** The share of the time that goes on the key, against the message's length. */
export function SetUpChart({
  curves,
  lengths,
  length,
  current,
  onPick,
}: SetUpChartProps): ReactNode {
  const x = scaleLog([Math.min(...lengths), Math.max(...lengths)], [LEFT, RIGHT]);
  const y = scaleLinear([0, 1], [BOTTOM, TOP]);
  const steps = range(81).map((step) => x.invert(LEFT + ((RIGHT - LEFT) * step) / 80));
  const pathOf = ({ setUpBytes }: SetUpCurve) =>
    line<number>(x, (bytes) => y(setUpShare(setUpBytes, bytes)))(steps) ?? "";
  const ranked = curves.toSorted((a, b) => b.setUpBytes - a.setUpBytes);
  const chosen = curves.find(({ cipher }) => cipher === current);

  return (
    <Diagram
      width={WIDTH}
      height={HEIGHT}
      smallestText={14}
      label="Key set-up against message length"
    >
      <Title>Share of the time spent on key set-up, from rates measured here</Title>
      {lengths.map((tick) => (
        <GridLine key={tick} x={x(tick)} top={TOP} bottom={BOTTOM}>
          {describeBytes(tick)}
        </GridLine>
      ))}
      <Label x={(LEFT + RIGHT) / 2} y={HEIGHT - 14}>
        Message length
      </Label>
      {[0, 0.1, 0.5, 1].map((share) => (
        <g key={share}>
          <path
            className={share === 0.1 ? styles.guide : styles.grid}
            d={`M${LEFT} ${y(share)}H${RIGHT}`}
          />
          <Label x={LEFT - 8} y={y(share)} anchor="end" size={14} tone="plain">
            {`${100 * share}%`}
          </Label>
        </g>
      ))}
      {ranked.map((curve) => (
        <path key={curve.cipher} className={styles.curve} d={pathOf(curve)} />
      ))}
      <path className={styles.guide} d={`M${x(length)} ${TOP}V${BOTTOM}`} />
      {chosen && (
        <>
          <path className={styles.curve} data-current d={pathOf(chosen)} />
          <BestMark x={x(length)} y={y(setUpShare(chosen.setUpBytes, length))} />
          <Label
            x={Math.max(LEFT, x(chosen.setUpBytes)) + 16}
            y={y(0.53)}
            anchor="start"
            size={19}
            tone="data"
            bold
          >
            {cipherTitle(current)}
          </Label>
        </>
      )}
      <Label x={WIDTH - 20} y={TOP + 4} anchor="end" bold>
        {`At ${describeBytes(length)}, from the top`}
      </Label>
      {ranked.map(({ cipher, setUpBytes }, index) => {
        const middle = TOP + 42 + 40 * index;
        const share = percent(setUpShare(setUpBytes, length));
        return (
          <Choice
            key={cipher}
            label={`${cipherTitle(cipher)}: ${share} on set-up`}
            isCurrent={cipher === current}
            onPick={() => onPick(cipher)}
            box={{ x: RIGHT + 40, y: middle - 18, width: WIDTH - RIGHT - 50, height: 36 }}
          >
            <Label x={RIGHT + 50} y={middle} anchor="start" size={17} bold={cipher === current}>
              {cipherTitle(cipher)}
            </Label>
            <Label x={WIDTH - 20} y={middle} anchor="end" size={17} tone="data">
              {share}
            </Label>
          </Choice>
        );
      })}
    </Diagram>
  );
}
