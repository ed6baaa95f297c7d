/** A loop that someone is writing, and the two forms in which it is kept. */
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { InputError } from "../errors";
import { formatBytes, parseBytes } from "./bytes";

export interface Draft {
  readonly source: string;
  /** The text of each argument that the user has set, by its name. */
  readonly arguments: Readonly<Record<string, string>>;
}

const VERSION = 1;
/** A few bytes of link can inflate to gigabytes, so inflating stops here. */
const MAX_DRAFT_BYTES = 1 << 22;

function asDraft(value: unknown): Draft | undefined {
  const { source, arguments: given } = (value ?? {}) as Record<string, unknown>;
  if (typeof source !== "string" || typeof given !== "object" || given === null) return undefined;
  const entries = Object.entries(given).filter(
    (entry): entry is [string, string] => typeof entry[1] === "string",
  );
  return { source, arguments: Object.fromEntries(entries) };
}

/** For a link: the version, a dot, and the deflated JSON in Base64's URL alphabet. */
export function packDraft(draft: Draft): string {
  const base64 = formatBytes(deflateSync(strToU8(JSON.stringify(draft))), "base64") ?? "";
  return `${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export function unpackDraft(packed: string): Draft {
  const [version, base64 = ""] = packed.split(".");
  if (Number(version) > VERSION)
    throw new InputError("The loop in this link was saved by a newer Cipherscope.");
  let draft: Draft | undefined;
  try {
    draft = asDraft(
      JSON.parse(
        strFromU8(
          inflateSync(parseBytes(base64, "base64"), { out: new Uint8Array(MAX_DRAFT_BYTES) }),
        ),
      ),
    );
  } catch {
    // Each of the three layers has its own way to fail, and they all mean the same to the user.
  }
  if (!draft)
    throw new InputError("The loop in this link is damaged. Check that the whole link was copied.");
  return draft;
}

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
