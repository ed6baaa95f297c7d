/** Where the parts of a block's column lie. All the columns of a diagram share one set of rows. */
import type { TraceRecord } from "../../engine/crypto/trace";
import { type BlockShape, heightOf } from "./BlockValue";
import { CIPHER_HEIGHT } from "./CipherBox";
import { type BlockColumn, cipherInputOf } from "./columns";
import type { BlockView } from "./view";

export const XOR_RADIUS = 11;

export interface Row {
  readonly top: number;
  readonly y: number;
  readonly bottom: number;
}

type RowName = "input" | "before" | "cipherInput" | "cipher" | "cipherOutput" | "after" | "output";
/** A row that no column needs has no height, and no gap of its own. */
export type Rows = Readonly<Record<RowName, Row>>;
export type RowHeights = Readonly<Record<RowName, number>>;

export function hasXorBefore(column: BlockColumn): boolean {
  const value = cipherInputOf(column);
  return value.operation === "xor" && value !== column.input && value !== column.offset;
}

export const hasXorAfter = ({ call, output }: BlockColumn): boolean =>
  output !== call && output.operation === "xor";

/** With `inner`, the values going into and out of the cipher get boxes of their own. */
export function rowHeights(
  columns: readonly BlockColumn[],
  view: BlockView,
  shape: BlockShape,
  inner: boolean,
): RowHeights {
  const ifAny = (needs: (column: BlockColumn) => boolean, height: number): number =>
    columns.some(needs) ? height : 0;
  const tallest = (pick: (column: BlockColumn) => TraceRecord): number =>
    heightOf(shape, columns.map(pick).some(view.isText)) + 4;
  const innerHeight = inner ? heightOf(shape) + 4 : 0;
  return {
    input: tallest((column) => column.input),
    before: ifAny(hasXorBefore, 2 * XOR_RADIUS),
    cipherInput: ifAny((column) => cipherInputOf(column) !== column.input, innerHeight),
    cipher: CIPHER_HEIGHT,
    cipherOutput: ifAny((column) => column.call !== column.output, innerHeight),
    after: ifAny(hasXorAfter, 2 * XOR_RADIUS),
    output: tallest((column) => column.output),
  };
}

/** The length that each wire between two rows can have, if these stacks share `room`. */
export function gapToFill(stacks: readonly RowHeights[], room: number): number {
  const heights = stacks.flatMap((stack) => Object.values(stack)).filter(Boolean);
  return (room - heights.reduce((sum, height) => sum + height)) / (heights.length - stacks.length);
}

export function stackRows(heights: RowHeights, top: number, gap: number): Rows {
  let next = top;
  const rows = Object.entries(heights).map(([name, height]) => {
    const row = { top: next, y: next + height / 2, bottom: next + height };
    if (height > 0) next += height + gap;
    return [name, row];
  });
  return Object.fromEntries(rows) as Rows;
}
