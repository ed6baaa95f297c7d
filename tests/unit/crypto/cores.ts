import { readFileSync } from "node:fs";
import { createBulkCore } from "../../../web/engine/crypto/core";
import { createTracedCore } from "../../../web/engine/crypto/traced-core";

const prebuilt = (name: string) =>
  readFileSync(new URL(`../../../wasm/prebuilt/${name}.wasm`, import.meta.url));

export const traced = await createTracedCore(prebuilt("traced"));
export const bulk = await createBulkCore(prebuilt("bulk"));
