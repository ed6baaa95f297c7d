/** A loop that someone is writing, and the two forms in which it is kept. */
import { pack, unpack } from "./packed";

export interface Draft {
  readonly source: string;
  /** The text of each argument that the user has set, by its name. */
  readonly arguments: Readonly<Record<string, string>>;
}

const VERSION = 1;

function asDraft(value: unknown): Draft | undefined {
  const { source, arguments: given } = (value ?? {}) as Record<string, unknown>;
  if (typeof source !== "string" || typeof given !== "object" || given === null) return undefined;
  const entries = Object.entries(given).filter(
    (entry): entry is [string, string] => typeof entry[1] === "string",
  );
  return { source, arguments: Object.fromEntries(entries) };
}

export const packDraft = (draft: Draft): string => pack(VERSION, draft);
export const unpackDraft = (packed: string): Draft => unpack(packed, VERSION, "loop", asDraft);

/** For the browser's storage: the newest first. */
export function writeDrafts(drafts: readonly Draft[]): string {
  return JSON.stringify({ version: VERSION, drafts });
}

/** Undefined if the text is from a newer release, and so must not be written over. */
export function readDrafts(stored: string | undefined): Draft[] | undefined {
  try {
    const { version, drafts } = JSON.parse(stored ?? "{}") as Record<string, unknown>;
    if (Number(version) > VERSION) return undefined;
    return Array.isArray(drafts) ? drafts.flatMap((each) => asDraft(each) ?? []) : [];
  } catch {
    return [];
  }
}
