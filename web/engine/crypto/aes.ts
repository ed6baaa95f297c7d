// The GF(2^8) arithmetic behind one byte of AES, traced on request. Each function returns a call
// whose result is its record `output`; docs/trace.md lists the others.
import { at } from "../checked";
import type { Direction } from "./catalogue";
import type { Call } from "./trace";
import type { TracedCore } from "./traced-core";

function traceDetail(core: TracedCore, work: () => void): Call {
  const [trace] = core.record("operations", () => core.memory.scoped(work));
  return at(trace.root.children, 0);
}

/** The C indexes tables with a row, so one outside the state must not reach it. */
function checkRow(row: number): void {
  if (![0, 1, 2, 3].includes(row)) throw new RangeError(`The state has no row ${row}`);
}

/** a × b, as xtime steps on a: one round for each bit of b, lowest first. */
export function traceProduct(core: TracedCore, a: number, b: number): Call {
  return traceDetail(core, () => core.c.aes_work_product(a & 255, b & 255));
}

/** An S-box entry from its definition: the inverse and the affine map. */
export function traceSBox(core: TracedCore, byte: number, direction: Direction = "encrypt"): Call {
  const work = direction === "encrypt" ? core.c.aes_work_s_box : core.c.aes_work_inverse_s_box;
  return traceDetail(core, () => work(byte & 255));
}

/** The byte in `row` of a mixed column, from the four bytes of the column before mixing. */
export function traceMixedByte(
  core: TracedCore,
  column: ArrayLike<number>,
  row: number,
  direction: Direction = "encrypt",
): Call {
  checkRow(row);
  if (column.length !== 4) throw new RangeError(`A column has 4 bytes, not ${column.length}`);
  return traceDetail(core, () => {
    const bytes = core.memory.write(Uint8Array.from(column));
    core.c.aes_work_mixed_byte(bytes, row, direction === "decrypt");
  });
}

/** Entry `byte` of the table for `row` (T0 to T3), by the code that fills the tables. */
export function traceTableEntry(
  core: TracedCore,
  row: number,
  byte: number,
  direction: Direction = "encrypt",
): Call {
  checkRow(row);
  return traceDetail(core, () => core.c.aes_table_entry(row, byte & 255, direction === "decrypt"));
}
