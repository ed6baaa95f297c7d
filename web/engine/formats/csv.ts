/** CSV that a spreadsheet shows as it was written. */

export type Cell = string | number | undefined;

/** A spreadsheet would run a cell that starts like a formula. */
function quoted(value: Cell = ""): string {
  const text = String(value).replace(/^(?=\s*[=+@-]|[\t\r])/, "'");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Hex has 0x in front, or a spreadsheet would round the values that look like numbers. */
export function hexCell(hex: string | undefined): string {
  return hex ? `0x${hex}` : "";
}

export function toCsv(rows: readonly (readonly Cell[])[]): string {
  return rows.map((cells) => `${cells.map((cell) => quoted(cell)).join(",")}\r\n`).join("");
}
