import { scaleLog } from "d3-scale";
import type { ReactNode } from "react";
import { ATTACKERS } from "../../../content/published/key-search";
import { describeDuration, SEARCHED_BITS, searchSeconds, YEAR } from "../../engine/speed/estimates";
import type { Rate } from "../../engine/speed/sampling";
import { Diagram } from "../../ui/diagram/Diagram";
import { Label } from "../../ui/diagram/marks";
import { Caption, GridLine, PublishedMark, SampleMarks, Title, WIDTH } from "./parts";
import styles from "./speed.module.css";

const [LEFT, RIGHT, TOP, ROW] = [92, WIDTH - 150, 40, 62];
const BOTTOM = TOP + ROW * SEARCHED_BITS.length;
const LANDMARKS = [
  ["a second", 1],
  ["a day", 86_400],
  ["a century", 100 * YEAR],
  ["the age of the universe", 13.8e9 * YEAR],
  ["a trillion times that", 13.8e21 * YEAR],
] as const;

/** How long each length of key holds out at `rate` keys a second, on a scale of 38 powers of ten. */
export function SearchTimes({ rate }: { rate: Rate | undefined }): ReactNode {
  const x = scaleLog([1e-4, 1e34], [LEFT, RIGHT]).clamp(true);
  return (
    <Diagram width={WIDTH} height={BOTTOM + 32} smallestText={14} label="Time to find a key">
      <Title>Average time to find a key</Title>
      <path className={styles.bar} d="M260 10h20v16h-20z" />
      <Caption x={287}>at the rate measured here</Caption>
      <SampleMarks at={[482, 488, 491]} across={18} />
      <Caption x={500}>each sample</Caption>
      <PublishedMark x={700} y={18} />
      <Caption x={714}>published: the attackers below</Caption>
      {LANDMARKS.map(([name, seconds]) => (
        <GridLine key={name} x={x(seconds)} top={TOP} bottom={BOTTOM}>
          {name}
        </GridLine>
      ))}
      {SEARCHED_BITS.map((bits, index) => {
        const middle = TOP + ROW * index + 24;
        const seconds = rate && searchSeconds(bits, rate.best);
        const times = rate?.samples.map((sample) => x(searchSeconds(bits, sample))) ?? [];
        const said = seconds ? describeDuration(seconds) : "not measured yet";
        return (
          <g key={bits} role="img" aria-label={`${bits} bits: ${said}`}>
            <Label x={14} y={middle} anchor="start" size={18} bold>
              {`${bits} bits`}
            </Label>
            {seconds && (
              <>
                <path
                  className={styles.bar}
                  d={`M${LEFT} ${middle - 13}H${x(seconds)}v26H${LEFT}z`}
                />
                <SampleMarks at={times} across={middle} />
                <Label
                  x={Math.max(...times) + 9}
                  y={middle}
                  anchor="start"
                  size={19}
                  tone="data"
                  bold
                >
                  {said}
                </Label>
              </>
            )}
            {ATTACKERS.map(({ name, times: published }) => {
              const time = published[bits]?.seconds;
              return time && <PublishedMark key={name} x={x(time)} y={middle + 24} />;
            })}
          </g>
        );
      })}
    </Diagram>
  );
}

/** The DES report's Table 1. */
export function AttackerTable(): ReactNode {
  const lengths = [40, 56];
  return (
    <table className={styles.table}>
      <caption data-published>Published: Table 1 of TI’s report on DES, 2000</caption>
      <thead>
        <tr>
          {["Attacker", "Budget", ...lengths.map((bits) => `${bits} bits`)].map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {ATTACKERS.map(({ name, dollars, times }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>${dollars.toLocaleString("en")}</td>
            {lengths.map((bits) => (
              <td key={bits}>{times[bits]?.printed}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
