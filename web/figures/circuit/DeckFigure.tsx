import { group } from "d3-array";
import type { ReactNode } from "react";
import { at } from "../../engine/checked";
import type { TraceRecord } from "../../engine/crypto/trace";
import { bytesOf } from "../../engine/crypto/values";
import { range } from "../../engine/lists";
import { Diagram } from "../../ui/diagram/Diagram";
import { Label } from "../../ui/diagram/marks";
import aes from "../aes/aes.module.css";
import { hexByte } from "../aes/round";
import { useDifference } from "../trace/difference";
import type { PlacedCircuit } from "./circuit";
import { CircuitMarks, type RecordView } from "./CircuitFigure";

interface DeckFigureProps {
  /** The permutation as it stands at this step. */
  deck: TraceRecord;
  /** The places to point at, by name. */
  pointers: Readonly<Record<string, number>>;
  /** The two places whose bytes have just changed over. */
  swapped?: readonly [number, number];
  circuit: PlacedCircuit | undefined;
  view: RecordView;
}

const [LEFT, TOP, CELL] = [30, 30, 32];
const cellOf = (place: number): { x: number; y: number } => ({
  x: LEFT + (place % 16) * CELL,
  y: TOP + (place >> 4) * CELL,
});
const SHADES = 8;

/** A line's places, in the stretches between those that are drawn apart. One text for each keeps a step quick. */
function runsOf(line: number, apart: readonly number[]): number[][] {
  const places = range(16, 16 * line).filter((place) => !apart.includes(place));
  return [...group(places, (place) => apart.filter((each) => each < place).length).values()];
}

/** RC4's permutation. A byte's shade is its value, so order shows as a gradient and shuffling as noise. */
export function DeckFigure({ deck, pointers, swapped, circuit, view }: DeckFigureProps): ReactNode {
  const bytes = bytesOf(deck);
  const changed = bytesOf({ width: deck.width, value: useDifference()(deck) });
  const cells = (wanted: (place: number) => boolean, height = CELL - 1): string =>
    range(256)
      .filter(wanted)
      .map(cellOf)
      .map(({ x, y }) => `M${x} ${y + CELL - 1}h${CELL - 1}v${-height}h${1 - CELL}z`)
      .join("");
  const marked = [...new Set(Object.values(pointers))];

  return (
    <Diagram
      width={900}
      height={560}
      label={`The permutation S, with ${
        Object.entries(pointers)
          .map(([name, place]) => `${name} at ${hexByte(place)}`)
          .join(", ") || "every byte in order"
      }`}
    >
      {range(SHADES).map((shade) => (
        <path
          key={shade}
          d={cells((place) => at(bytes, place) >> 5 === shade)}
          fill="var(--key)"
          opacity={0.04 + 0.06 * shade}
        />
      ))}
      <path d={cells((place) => changed[place] !== 0, 5)} fill="var(--changed)" />
      {range(16).map((line) => (
        <g key={line} className={aes.tableText} fontSize={15}>
          {runsOf(line, marked).map((places) => (
            <text
              key={places[0]}
              x={places
                .flatMap((place) => [7, 16].map((inset) => cellOf(place).x + inset))
                .join(" ")}
              y={cellOf(16 * line).y + 21}
            >
              {places.map((place) => hexByte(at(bytes, place))).join("")}
            </text>
          ))}
          <Label x={cellOf(line).x + 15} y={TOP - 14} size={13} tone="plain" bytes>
            {line.toString(16)}
          </Label>
          <Label x={LEFT - 15} y={cellOf(16 * line).y + 15} size={13} tone="plain" bytes>
            {`${line.toString(16)}0`}
          </Label>
        </g>
      ))}
      {marked.map((place) => {
        const { x, y } = cellOf(place);
        const from = cellOf(swapped?.includes(place) ? swapped[0] + swapped[1] - place : place);
        const names = Object.keys(pointers).filter((name) => pointers[name] === place);
        return (
          <g
            key={`${place} ${deck.index}`}
            className={aes.sliding}
            style={{
              ["--from-x" as string]: `${from.x - x}px`,
              ["--from-y" as string]: `${from.y - y}px`,
            }}
            data-pointer={names.join(" ")}
          >
            <rect
              x={x - 1}
              y={y - 1}
              width={CELL + 1}
              height={CELL + 1}
              rx={4}
              fill="var(--lit)"
              stroke="var(--ink)"
              strokeWidth={2}
            />
            <Label x={x + 15} y={y + 7} size={13} bold>
              {names.join(" ")}
            </Label>
            <Label x={x + 15} y={y + 22} size={14} bytes bold>
              {hexByte(at(bytes, place))}
            </Label>
          </g>
        );
      })}
      {circuit && (
        <CircuitMarks
          circuit={circuit}
          area={{ x: 560, y: 20, width: 336, height: 530 }}
          view={view}
        />
      )}
    </Diagram>
  );
}
