import { existsSync, readFileSync } from "node:fs";
import { type Core, createBulkCore } from "../engine/crypto/core";
import { createTracedCore, type TracedCore } from "../engine/crypto/traced-core";
import { createVariants, type Variants } from "../engine/debug/mistakes";

/** The built command has the modules beside it; run from source, it finds them in wasm/. */
function readModule(name: string): BufferSource {
  const beside = new URL(name, import.meta.url);
  const inSource = new URL(`../../wasm/prebuilt/${name}`, import.meta.url);
  return readFileSync(existsSync(beside) ? beside : inSource);
}

export function loadBulkCore(): Promise<Core> {
  return createBulkCore(readModule("bulk.wasm"));
}

export function loadTracedCore(): Promise<TracedCore> {
  return createTracedCore(readModule("traced.wasm"));
}

export function loadVariants(): Promise<Variants> {
  return createVariants(readModule("variants.wasm"));
}
