/** A log travels in the link, to be sent to an instructor. One that is too long stays in this browser. */
import { InputError } from "../../engine/errors";
import { pack, unpack } from "../../engine/formats/packed";
import type { Params } from "../../ui/link/link";
import { readStored, writeStored } from "../../ui/storage";

const VERSION = 1;
const LONGEST_PLAIN = 4000;
/** Browsers take more, but mail and chat programs cut it. */
const LONGEST_PACKED = 16_000;
const STORAGE_KEY = "cipherscope.debug.log";

export const NO_LOG = { log: undefined, packedLog: undefined, keptLog: undefined };

export interface LinkedLog {
  readonly text: string;
  /** Why the link does not have the log. */
  readonly notice?: string;
}

const OMITTED = "This log is too long for the link, so send it as a file.";
const KEPT = `${OMITTED} This browser keeps the latest such log.`;
const NOT_KEPT = `${OMITTED} This browser could not keep it either, so reloading will lose it.`;
const ELSEWHERE = "This link's log was too long to be part of it. Paste the log, or open its file.";

const unpackLog = (packed: string): string =>
  unpack(packed, VERSION, "log", (value) => (typeof value === "string" ? value : undefined));

/** `keptLog` names the stored log, so that no link opens with another link's. */
export function keepLog(text: string): LinkedLog & { params: Params } {
  if (text.length <= LONGEST_PLAIN) return { text, params: { ...NO_LOG, log: text } };
  const packedLog = pack(VERSION, text);
  if (packedLog.length <= LONGEST_PACKED) return { text, params: { ...NO_LOG, packedLog } };
  const keptLog = crypto.getRandomValues(new Uint32Array(1)).join();
  const isKept = writeStored(STORAGE_KEY, `${keptLog} ${packedLog}`);
  return { text, params: { ...NO_LOG, keptLog }, notice: isKept ? KEPT : NOT_KEPT };
}

/** Undefined if the link says nothing of a log. */
export function logInLink({ log, packedLog, keptLog }: Params): LinkedLog | undefined {
  if (log !== undefined) return { text: log };
  try {
    if (packedLog !== undefined) return { text: unpackLog(packedLog) };
    if (keptLog === undefined) return undefined;
    const [name, packed = ""] = readStored(STORAGE_KEY)?.split(" ") ?? [];
    if (name !== keptLog) return { text: "", notice: ELSEWHERE };
    return { text: unpackLog(packed), notice: KEPT };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { text: "", notice: error.message };
  }
}
