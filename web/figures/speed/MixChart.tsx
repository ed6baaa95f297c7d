import { scaleBand } from "d3-scale";
import type { ReactNode } from "react";
import { cipherTitle } from "../../engine/crypto/titles";
import { roughly } from "../../engine/speed/estimates";
import { type Kind, KINDS, type OperationMix } from "../../engine/speed/operation-mix";
import { Diagram } from "../../ui/diagram/Diagram";
import { Label } from "../../ui/diagram/marks";
import { Choice, HEIGHT, Title, WIDTH } from "./parts";
import styles from "./speed.module.css";

interface MixChartProps {
  mixes: readonly OperationMix[];
  current: string;
  onPick: (cipher: string) => void;
}

const [LEFT, RIGHT, TOP] = [112, WIDTH - 90, 72];

/** A row for each cipher and a column for each kind of operation, with a bar for its share. */
export function MixChart({ mixes, current, onPick }: MixChartProps): ReactNode {
  const x = scaleBand(KINDS, [LEFT, RIGHT]);
  const y = scaleBand(
    mixes.map(({ cipher }) => cipher),
    [TOP, HEIGHT - 6],
  );
  const largest = Math.max(
    ...mixes.flatMap(({ counts, total }) => KINDS.map((kind) => counts[kind] / total)),
  );

  return (
    <Diagram
      width={WIDTH}
      height={HEIGHT}
      smallestText={15}
      label="The mix of operations in each cipher"
    >
      <Title>Share of each cipher’s operations, counted from its trace</Title>
      {KINDS.map((kind) => (
        <g key={kind}>
          <path className={styles.grid} d={`M${x(kind)} ${TOP - 26}V${HEIGHT - 6}`} />
          <Label x={(x(kind) ?? 0) + 6} y={TOP - 15} anchor="start" size={17} bold>
            {kind}
          </Label>
        </g>
      ))}
      <Label x={WIDTH - 16} y={TOP - 15} anchor="end" size={17} bold>
        Per byte
      </Label>
      {mixes.map(({ cipher, counts, total, bytes }) => {
        const top = y(cipher) ?? 0;
        const middle = top + y.bandwidth() / 2;
        const used = KINDS.filter((kind) => counts[kind] > 0);
        const percent = (kind: Kind) => `${Math.round((100 * counts[kind]) / total)}%`;
        const length = (kind: Kind) => ((x.bandwidth() - 44) * counts[kind]) / total / largest;
        return (
          <Choice
            key={cipher}
            label={`${cipherTitle(cipher)}: ${used.map((kind) => `${kind} ${percent(kind)}`).join(", ")}`}
            isCurrent={cipher === current}
            onPick={() => onPick(cipher)}
            box={{ x: 6, y: top + 1, width: WIDTH - 12, height: y.bandwidth() - 2 }}
          >
            <Label x={16} y={middle} anchor="start" size={17} bold={cipher === current}>
              {cipherTitle(cipher)}
            </Label>
            {used.map((kind) => (
              <g key={kind}>
                <rect
                  className={styles.bar}
                  x={x(kind)}
                  y={middle - 12}
                  width={length(kind)}
                  height={24}
                />
                <Label x={(x(kind) ?? 0) + length(kind) + 5} y={middle} anchor="start">
                  {percent(kind)}
                </Label>
              </g>
            ))}
            <Label x={WIDTH - 16} y={middle} anchor="end" size={17}>
              {roughly(total / bytes)}
            </Label>
          </Choice>
        );
      })}
    </Diagram>
  );
}
