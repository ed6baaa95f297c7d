import { use } from "react";
import tracedUrl from "../../../wasm/prebuilt/traced.wasm?url";
import { createTracedCore, type TracedCore } from "../../engine/crypto/traced-core";

async function fetchCore(): Promise<TracedCore> {
  const response = await fetch(tracedUrl);
  if (!response.ok) throw new Error(`The cipher core did not load (HTTP ${response.status}).`);
  // Bytes rather than a stream, because not every static host knows wasm's media type.
  return createTracedCore(await response.arrayBuffer());
}

const core = fetchCore();

/** The traced C core. The lab suspends until it has loaded. */
export function useCore(): TracedCore {
  return use(core);
}
