/** Runs a DES kernel on real keys and blocks. The chip does the sixteen rounds, and C the rest. */

import { at } from "../checked";
import type { Direction } from "../crypto/catalogue";
import { createBulkCore, type Core } from "../crypto/core";
import { desLoadHalves, desPackedKeys, desSpTables, desStoreHalves } from "../crypto/des";
import {
  layOut,
  run,
  wordsOf,
  type Compilation,
  type Run,
  type RunInput,
  type RunOptions,
} from "../vliw";

/** One channel's work. */
export interface DesJob {
  readonly key: Uint8Array;
  readonly block: Uint8Array;
  readonly direction?: Direction;
}

export interface DesRunOptions extends RunOptions {
  /** A page or a worker fetches one if this is absent. Node must pass its own. */
  readonly core?: Core;
}

let fetched: Promise<Core> | undefined;

export function fetchCore(): Promise<Core> {
  fetched ??= fetch(new URL("../../../wasm/prebuilt/bulk.wasm", import.meta.url)).then(
    async (response) => {
      if (!response.ok) throw new Error(`The cipher core did not load (HTTP ${response.status}).`);
      return createBulkCore(await response.arrayBuffer());
    },
  );
  return fetched;
}

/** The arguments `state`, `keys` and `tables`. */
export function desInput(core: Core, jobs: readonly DesJob[]): RunInput {
  const state = jobs.flatMap(({ block }) => [...desLoadHalves(core, block)]);
  const keys = jobs.flatMap(({ key, direction }) => [...desPackedKeys(core, key, direction)]);
  return layOut([Uint32Array.from(state), Uint32Array.from(keys), desSpTables(core)]);
}

/** There must be one job for each channel of the kernel. */
export async function runDes(
  compilation: Compilation,
  jobs: readonly DesJob[],
  options: DesRunOptions = {},
): Promise<{ run: Run; ciphertexts: Uint8Array[] }> {
  const core = options.core ?? (await fetchCore());
  const result = run(compilation, desInput(core, jobs), options);
  const state = wordsOf(at(result.memory, 0));
  const ciphertexts = jobs.map((_, channel) =>
    desStoreHalves(core, at(state, 2 * channel), at(state, 2 * channel + 1)),
  );
  return { run: result, ciphertexts };
}
