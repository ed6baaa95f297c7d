// What the prebuilt modules are made from. `npm start` imports this before any package is
// installed, so it uses Node alone.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const WASM_FOLDER = join(ROOT, "wasm");
export const PREBUILT_FOLDER = join(WASM_FOLDER, "prebuilt");
export const HASH_FILE = "sources.sha256";

export const EMSCRIPTEN_VERSION = "4.0.9";
export const CLANG_VERSION = "21.1.8";

export const WARNING_FLAGS = ["-std=c11", "-Wall", "-Wextra", "-Werror"];
const COMMON_FLAGS = [
  ...WARNING_FLAGS,
  "-I.",
  "-DNDEBUG",
  "-nostdlib",
  "--no-entry",
  "-sSTANDALONE_WASM",
  "-sALLOW_MEMORY_GROWTH",
  "-sINITIAL_HEAP=0",
  "-lcompiler_rt",
];

/** "." is the files directly in wasm/. */
const COMMON_FOLDERS = [".", "ciphers", "modes"];

/**
 * Each module's compiler flags, and the folders whose C it holds. The traced one is small, the bulk
 * one fast.
 * @type {Record<string, { flags: string[], folders: string[] }>}
 */
export const MODULES = {
  "traced.wasm": {
    flags: [...COMMON_FLAGS, "-Os", "-DCIPHER_TRACE"],
    folders: [...COMMON_FOLDERS, "avalanche"],
  },
  "bulk.wasm": {
    // Left to itself, the compiler packs interleaved blocks into vectors, which slows their look-ups.
    flags: [...COMMON_FLAGS, "-O3", "-msimd128", "-fno-slp-vectorize", "-DCIPHER_TUNED"],
    folders: [...COMMON_FOLDERS, "fast"],
  },
  "variants.wasm": {
    flags: [...COMMON_FLAGS, "-Os", "-DCIPHER_TRACE"],
    folders: [...COMMON_FOLDERS, "variants"],
  },
};

/**
 * The C sources and headers under a folder, relative to it, in the same order on every system.
 * @param {string} folder
 */
export function cFilesIn(folder) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => /\.[ch]$/.test(path))
    .map((path) => path.replaceAll(sep, "/"))
    .sort();
}

/**
 * The C files that are compiled into a module, relative to wasm/.
 * @param {string} module
 */
export function sourcesOf(module) {
  const folders = MODULES[module]?.folders ?? [];
  const topFolder = (/** @type {string} */ path) => posix.dirname(path).replace(/\/.*/, "");
  return cFilesIn(WASM_FOLDER).filter(
    (path) => path.endsWith(".c") && folders.includes(topFolder(path)),
  );
}

/** A hash of the sources, the flags and the compiler's version. */
export function hashSources(folder = WASM_FOLDER) {
  const sources = cFilesIn(folder).map((path) => [
    path,
    readFileSync(join(folder, path), "utf8").replaceAll("\r\n", "\n"),
  ]);
  const recipe = JSON.stringify([EMSCRIPTEN_VERSION, CLANG_VERSION, MODULES, sources]);
  return createHash("sha256").update(recipe).digest("hex");
}

/** Whether the C has changed since the modules were built. `npm run build:wasm` is the cure. */
export function isWasmStale(folder = WASM_FOLDER) {
  const prebuilt = (/** @type {string} */ name) => join(folder, "prebuilt", name);
  if (![HASH_FILE, ...Object.keys(MODULES)].map(prebuilt).every(existsSync)) return true;
  return readFileSync(prebuilt(HASH_FILE), "utf8").trim() !== hashSources(folder);
}
