/** A log as a list of values. Each may be whole, or several smaller ones: the trace decides. */
import { at } from "../checked";
import { range } from "../lists";
import { plainReadings, type Reading, type Shapes, usable } from "./readings";
import { type LogLine, type Run, type Token } from "./tokens";

export interface LogValue {
  readonly lines: readonly number[];
  /** The words in front of it, or else the title above it. */
  readonly label: string;
  /** A grid's lines may be its rows or its columns. */
  readonly isGrid: boolean;
  readonly readings: readonly Reading[];
  /** The ways to take it apart, likeliest first. */
  readonly splits: () => readonly (readonly LogValue[])[];
}

type Place = Pick<LogValue, "lines" | "label" | "isGrid">;

const GRID_SIDE = 4;
const WORD_WIDTH = 32;

export const withoutDigits = (label: string): string => label.replace(/[\d\s_-]+/g, "");

function chunksOf<Item>(items: readonly Item[], size: number): Item[][] {
  return range(Math.ceil(items.length / size)).map((index) =>
    items.slice(index * size, (index + 1) * size),
  );
}

/** A long value cut into blocks, or a block into words. */
function piecesOf(place: Place, reading: Reading | undefined, shapes: Shapes): LogValue[][] {
  if (!reading) return [];
  const sizes = [...new Set([shapes.blockWidth, WORD_WIDTH, 48, 28, 16])].filter(
    (width) =>
      shapes.widths.includes(width) &&
      width < reading.width &&
      (reading.width % width === 0 || width === shapes.blockWidth),
  );
  return sizes.map((width) =>
    range(Math.floor(reading.width / width)).map((index) => {
      const value = BigInt.asUintN(
        width,
        reading.value >> BigInt(reading.width - width * (index + 1)),
      );
      const piece = { ...reading, width, value };
      return {
        ...place,
        readings: usable([piece], shapes),
        splits: () => piecesOf(place, piece, shapes),
      };
    }),
  );
}

function valueOf(place: Place, tokens: readonly Token[], shapes: Shapes): LogValue {
  const plain = plainReadings(tokens, shapes);
  const digits = tokens.length === 1 ? at(tokens, 0).digits : "";
  // One long number that is no value of the cipher may be several, end to end.
  const whole: Reading | undefined =
    plain.find(({ isLoose }) => !isLoose) ??
    (digits.length % 16 === 0 && digits.length > 16 && digits.length < 4096 && /[a-f]/.test(digits)
      ? {
          width: 4 * digits.length,
          value: BigInt(`0x${digits}`),
          notation: "hex",
          layout: "as printed",
        }
      : undefined);
  const splits = (): LogValue[][] => {
    const hasWords = tokens.length > 1 && tokens.some((token) => token.digits.length > 3);
    const apart = tokens.map((token) =>
      valueOf({ ...place, label: token.label || place.label }, [token], shapes),
    );
    const isApartUsable =
      hasWords && apart.every(({ readings }) => readings.some(({ isLoose }) => !isLoose));
    const pieces = piecesOf(place, whole, shapes);
    return isApartUsable && (whole?.width ?? 0) <= shapes.blockWidth * 2
      ? [apart, ...pieces]
      : [...pieces, ...(hasWords ? [apart] : [])];
  };
  return { ...place, readings: usable(plain, shapes), splits };
}

function valuesOn({ runs, heading }: LogLine, shapes: Shapes): LogValue[] {
  return runs.map(({ lines, label, tokens, isNested }) =>
    valueOf({ lines, label: label || heading, isGrid: isNested }, tokens, shapes),
  );
}

const lastRun = ({ runs }: LogLine): Run => at(runs, runs.length - 1);

/** How many bytes a line would be as a row of something larger. */
function rowSize({ tokens }: Run): number {
  if (tokens.length === 1 && at(tokens, 0).digits.length > 3) {
    const { length } = at(tokens, 0).digits;
    return length === 32 && /^[01]+$/.test(at(tokens, 0).digits) ? 4 : length <= 10 ? 4 : 0;
  }
  const isByte = ({ digits }: Token): boolean => digits.length <= 3 || /^[01]{8}$/.test(digits);
  return tokens.every(isByte) ? tokens.length : 0;
}

/** Whether a line could be the next row of the same grid. */
function continues(previous: LogLine, line: LogLine): boolean {
  const [above, run] = [lastRun(previous), lastRun(line)];
  return (
    !line.followsProse &&
    line.runs.length === 1 &&
    rowSize(run) > 0 &&
    rowSize(run) === rowSize(above) &&
    run.tokens.length === above.tokens.length &&
    (run.label === "" || withoutDigits(run.label) === withoutDigits(above.label))
  );
}

function blockOf(rows: readonly LogLine[], shapes: Shapes): LogValue {
  const runs = rows.map(lastRun);
  const isRowLabel = runs.every(({ label }) => label !== "");
  const { heading } = at(rows, 0);
  const label = isRowLabel ? `${heading} ${at(runs, 0).label}` : at(runs, 0).label || heading;
  const place = { lines: runs.flatMap(({ lines }) => lines), label, isGrid: true };
  const apart = (): LogValue[] => rows.flatMap((row) => valuesOn(row, shapes));
  const size = rowSize(at(runs, 0));
  if (size > GRID_SIDE && rows.length === GRID_SIDE && shapes.layouts.includes("transposed")) {
    // FIPS 197's appendix B sets a round's grids side by side.
    const grids = (): LogValue[] =>
      range(size / GRID_SIDE).map((grid) =>
        valueOf(
          place,
          runs.flatMap(({ tokens }) => tokens.slice(GRID_SIDE * grid, GRID_SIDE * (grid + 1))),
          shapes,
        ),
      );
    return {
      ...place,
      readings: [],
      splits: () => (size === 16 ? [apart(), grids()] : [grids(), apart()]),
    };
  }
  const whole = valueOf(
    place,
    runs.flatMap(({ tokens }) => tokens),
    shapes,
  );
  return { ...whole, splits: () => [apart(), ...whole.splits()] };
}

/** How many lines of this size make one value. */
function rowsInValue(size: number, { widths, layouts, blockWidth }: Shapes): number {
  if (layouts.includes("transposed") && size >= 12 && size <= 20 && size % GRID_SIDE === 0)
    return GRID_SIDE;
  const width = widths.includes(2048) ? 2048 : blockWidth;
  // The halves of a 64-bit block are values in their own right.
  return size > 0 && width % (8 * size) === 0 && !(width === 64 && size === 4)
    ? width / (8 * size)
    : 1;
}

const isRuler = ({ tokens }: Run): boolean =>
  /^(0,1,2,3|1,2,3,4)/.test(tokens.map(({ digits }) => digits).join());

export function readLog(lines: readonly LogLine[], shapes: Shapes): LogValue[] {
  const stretches: LogLine[][] = [];
  for (const line of lines) {
    const stretch = stretches.at(-1);
    const previous = stretch?.at(-1);
    if (stretch && previous && continues(previous, line)) stretch.push(line);
    else stretches.push([line]);
  }
  return stretches.flatMap((stretch) => {
    const first = lastRun(at(stretch, 0));
    const count = rowsInValue(rowSize(first), shapes);
    const rows =
      stretch.length % count === 1 && stretch.length > 1 && isRuler(first)
        ? stretch.slice(1)
        : stretch;
    return chunksOf(rows, count).flatMap((chunk) =>
      chunk.length === count && count > 1
        ? [blockOf(chunk, shapes)]
        : chunk.flatMap((line) => valuesOn(line, shapes)),
    );
  });
}
