// Builds wasm/prebuilt/ from the C. With --check it changes nothing, and fails if a fresh build
// differs from what is there.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { firstInstalled, installPinnedEmcc, main, pinned, run } from "./toolchain.mjs";
import {
  HASH_FILE,
  hashSources,
  MODULES,
  PREBUILT_FOLDER,
  ROOT,
  sourcesOf,
  WASM_FOLDER,
} from "./wasm-sources.mjs";

const OUTPUTS = [...Object.keys(MODULES), HASH_FILE];

/** @param {boolean} mustBePinned */
function findEmcc(mustBePinned) {
  const emcc = installPinnedEmcc() ?? (mustBePinned ? undefined : firstInstalled(["emcc"]));
  if (!emcc) {
    throw new Error(
      "No Emscripten to build with. Install micromamba (https://mamba.readthedocs.io) or conda " +
        "and run this again: it then fetches the pinned compiler by itself.",
    );
  }
  if (emcc !== pinned("emcc")) {
    console.warn("Using your own emcc. Its modules work, but commit only the pinned compiler's.");
  }
  return emcc;
}

/**
 * @param {string} emcc
 * @param {string} folder
 */
function build(emcc, folder) {
  // The binaryen that conda ships is too old for this Emscripten: every optimised link fails.
  const binaryen = { EM_BINARYEN_ROOT: join(ROOT, "node_modules", "binaryen") };
  const env = emcc === pinned("emcc") ? { ...process.env, ...binaryen } : process.env;
  writeFileSync(join(folder, HASH_FILE), `${hashSources()}\n`);
  for (const [name, { flags }] of Object.entries(MODULES)) {
    // Relative paths keep this folder's name out of the trace points, and so out of the bytes.
    run(emcc, [...sourcesOf(name), ...flags, "-o", join(folder, name)], { cwd: WASM_FOLDER, env });
  }
}

/** @param {string} folder */
function compare(folder) {
  const different = OUTPUTS.filter(
    (name) => !readFileSync(join(folder, name)).equals(readFileSync(join(PREBUILT_FOLDER, name))),
  );
  if (different.length > 0) {
    throw new Error(
      `A fresh build differs from wasm/prebuilt/ in ${different.join(", ")}. ` +
        "Run `npm run build:wasm` and commit the result.",
    );
  }
  console.log("wasm/prebuilt/ is what the sources build.");
}

/** @param {string} folder */
function install(folder) {
  for (const name of OUTPUTS) {
    writeFileSync(join(PREBUILT_FOLDER, name), readFileSync(join(folder, name)));
  }
  console.log(`Built ${Object.keys(MODULES).join(" and ")} in wasm/prebuilt/.`);
}

main(() => {
  const { check } = parseArgs({ options: { check: { type: "boolean", default: false } } }).values;
  const emcc = findEmcc(check);
  // A failed link can leave a module behind, so nothing is built in place.
  const folder = mkdtempSync(join(tmpdir(), "cipherscope-wasm-"));
  try {
    build(emcc, folder);
    (check ? compare : install)(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
});
