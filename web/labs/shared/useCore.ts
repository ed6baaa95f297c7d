import { use } from "react";
import tracedUrl from "../../../wasm/prebuilt/traced.wasm?url";
import { createTracedCore, type TracedCore } from "../../engine/crypto/traced-core";
import { fetchModule } from "./fetchModule";

export const tracedCore: Promise<TracedCore> = fetchModule(tracedUrl).then(createTracedCore);

/** The traced C core. The lab suspends until it has loaded. */
export function useCore(): TracedCore {
  return use(tracedCore);
}
