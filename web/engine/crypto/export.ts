// A trace as text for people, and as JSON for programs.
import type { Call, Trace, TraceRecord } from "./trace";
import { hexOf } from "./values";

/** The values that FIPS 197's appendix C prints, by the call that it would print them for. */
const FIPS_197_NAMES: Readonly<Record<string, readonly string[]>> = {
  "aes.encrypt": ["input", "start", "s_box", "s_row", "m_col", "k_sch", "output"],
  "aes.decrypt": ["input", "start", "s_row", "s_box", "k_sch", "k_add", "output"],
};

function isPrintedByFips197(record: TraceRecord, names: readonly string[], last: number): boolean {
  // There, the first and last AddRoundKey appear only as the next line: `start` and `output`.
  if (record.name === "k_add" && (record.round === 0 || record.round === last)) return false;
  return names.includes(record.name);
}

function line(record: TraceRecord, prefix = ""): string {
  const label = `round[${String(record.round).padStart(2)}].${prefix}${record.name}`;
  return `${label.padEnd(19)} ${hexOf(record)}`;
}

function linesOf(call: Call): string[] {
  const names = FIPS_197_NAMES[call.name];
  if (!names || !call.byName.has("s_box")) return call.records.map((record) => line(record));
  const last = call.records.at(-1)?.round ?? 0;
  return call.records
    .filter((record) => isPrintedByFips197(record, names, last))
    .map((record) => line(record, call.name === "aes.decrypt" ? "i" : ""));
}

function withDescendants(call: Call): Call[] {
  return [call, ...call.children.flatMap(withDescendants)];
}

/** A call after those that it made, so that the text ends with the final result. */
function inOrderOfFinishing(call: Call): Call[] {
  return [...call.children.flatMap(inOrderOfFinishing), call];
}

/**
 * One value to a line, as `round[ 1].s_box` and its hex, under a `#` heading for each call. A
 * textbook AES call has exactly the lines of FIPS 197's appendix C, and since those hold the round
 * keys, its key schedule is left out.
 */
export function traceToText({ root }: Pick<Trace, "root">): string {
  const isOneBlock = root.byName.has("output");
  const calls = inOrderOfFinishing(root).filter(
    (call) => call.name !== "aes.key_schedule" && !(call === root && isOneBlock),
  );
  const sections = calls.map((call) =>
    [...(calls.length > 1 ? [`# ${call.name}`] : []), ...linesOf(call)].join("\n"),
  );
  return `${sections.join("\n\n")}\n`;
}

export const TRACE_JSON_VERSION = 1;

/** Every call and record. They refer to each other by their places in `calls` and `records`. */
export function traceToJson(trace: Trace): string {
  const calls = withDescendants(trace.root);
  const places = new Map(calls.map((call, place) => [call, place]));
  const placeOf = (call: Call | undefined) => call && places.get(call);
  const records = trace.records.map((record) => ({
    name: record.name,
    call: placeOf(record.call),
    round: record.round,
    width: record.width,
    hex: hexOf(record),
    operation: record.operation,
    operands: record.operands.map((operand) => operand.index),
    amount: record.amount,
    table: record.table?.name,
    callee: placeOf(record.callee),
    formula: record.formula,
    file: record.file,
    line: record.line,
  }));
  const contents = {
    format: "cipherscope-trace",
    version: TRACE_JSON_VERSION,
    depth: trace.depth,
    calls: calls.map((call) => ({ name: call.name, parent: placeOf(call.parent) })),
    records,
  };
  return `${JSON.stringify(contents, null, 2)}\n`;
}
