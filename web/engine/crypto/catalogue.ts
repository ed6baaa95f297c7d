// Reads the C's descriptors, so that no cipher, size or table is typed a second time here.
import { range } from "../lists";
import { type CoreExports, isTuned, type Pointer } from "./exports";
import type { Memory } from "./memory";

/** "textbook" follows the standard step by step; "software" gets the same from merged tables. */
export type Form = "textbook" | "software";
/** The bulk module also has each cipher "tuned", from wasm/fast/. That form has no trace. */
export type BulkForm = Form | "tuned";
export type Direction = "encrypt" | "decrypt";

export interface Table {
  readonly name: string;
  readonly entries: readonly number[];
}

/** As cipher_path in wasm/fast/paths.h. */
export interface CipherPath {
  readonly kind: "interleaved" | "lanes" | "bitsliced";
  /** How many blocks it takes at once. */
  readonly width: number;
  readonly descriptor: Pointer;
}

export interface CipherInfo {
  /** As in links and on the command line: "des", "3des", "aes". */
  readonly name: string;
  /** In bytes, like every size here. */
  readonly blockSize: number;
  /** A stream cipher has a block size of 1, and takes no mode but "stream". */
  readonly isStream: boolean;
  readonly keySizes: readonly number[];
  /** The C descriptor of each form that the cipher has. */
  readonly forms: Readonly<Partial<Record<BulkForm, Pointer>>>;
  /** The tuned form's ways of taking independent blocks, narrowest first. */
  readonly paths: readonly CipherPath[];
  readonly tables: ReadonlyMap<string, Table>;
}

export interface ModeInfo {
  /** As on the command line: "cbc", "cfb8", "ocb3". */
  readonly name: string;
  readonly descriptor: Pointer;
  /** The only block size that the mode is defined for, if it has one. */
  readonly blockSize: number | undefined;
  /** Whether a message must be padded to a whole number of blocks. */
  readonly wholeBlocks: boolean;
  readonly takesAd: boolean;
  readonly hasTag: boolean;
  /** A MAC: its output is the tag alone, and it has no decryption. */
  readonly tagOnly: boolean;
  /** The sizes of IV or nonce that it takes with this block size: `[0]` if it takes none. */
  ivSizes(blockSize: number): number[];
  fits(cipher: CipherInfo): boolean;
}

function rowsOf(rowAt: (index: number) => Pointer): Pointer[] {
  const rows: Pointer[] = [];
  for (let row = rowAt(0); row !== 0; row = rowAt(rows.length)) rows.push(row);
  return rows;
}

function readTables(c: CoreExports, memory: Memory, cipher: Pointer): [string, Table][] {
  return rowsOf((index) => c.table_at(cipher, index)).map((table) => {
    const name = memory.readText(c.table_name(table));
    const read = c.table_entry_size(table) === 1 ? "readBytes" : "readWords";
    const entries = [...memory[read](c.table_entries(table), c.table_length(table))];
    return [name, { name, entries }];
  });
}

function readPaths(c: CoreExports, memory: Memory, cipher: Pointer): CipherPath[] {
  if (!isTuned(c)) return [];
  return rowsOf((index) => c.path_at(cipher, index)).map((path) => ({
    kind: memory.readText(c.path_kind(path)) as CipherPath["kind"],
    width: c.path_width(path),
    descriptor: path,
  }));
}

export function readCiphers(c: CoreExports, memory: Memory): CipherInfo[] {
  const ciphers = new Map<string, CipherInfo>();
  for (const row of rowsOf(c.cipher_at)) {
    const name = memory.readText(c.cipher_name(row));
    const earlier = ciphers.get(name);
    ciphers.set(name, {
      name,
      blockSize: c.cipher_block_size(row),
      isStream: c.cipher_block_size(row) === 1,
      keySizes: range(c.cipher_max_key_size(row) + 1).filter((n) => c.cipher_accepts_key(row, n)),
      forms: { ...earlier?.forms, [memory.readText(c.cipher_form(row))]: row },
      paths: [...(earlier?.paths ?? []), ...readPaths(c, memory, row)],
      tables: new Map([...(earlier?.tables ?? []), ...readTables(c, memory, row)]),
    });
  }
  return [...ciphers.values()];
}

export function readModes(c: CoreExports, memory: Memory): ModeInfo[] {
  return rowsOf(c.mode_at).map((row) => ({
    name: memory.readText(c.mode_name(row)),
    descriptor: row,
    blockSize: c.mode_block_size(row) || undefined,
    wholeBlocks: Boolean(c.mode_whole_blocks(row)),
    takesAd: Boolean(c.mode_takes_ad(row)),
    hasTag: Boolean(c.mode_has_tag(row)),
    tagOnly: Boolean(c.mode_tag_only(row)),
    fits: ({ forms }) => Boolean(c.mode_fits(row, forms.textbook ?? 0)),
    ivSizes: (blockSize) =>
      range(blockSize + 1).filter((n) => c.mode_accepts_iv(row, blockSize, n)),
  }));
}
