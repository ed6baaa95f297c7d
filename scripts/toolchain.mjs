// Finds, and if asked installs, the C compilers.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { CLANG_VERSION, EMSCRIPTEN_VERSION } from "./wasm-sources.mjs";

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "cipherscope");
const PREFIX = join(CACHE, `emscripten-${EMSCRIPTEN_VERSION}`);

/**
 * A program of the pinned toolchain. Its folder stays off PATH: it holds another Node and an `ld`.
 * @param {string} name
 */
export function pinned(name) {
  return join(PREFIX, "bin", name);
}

/**
 * The first of these programs that is installed.
 * @param {string[]} programs
 */
export function firstInstalled(programs) {
  return programs.find((program) => spawnSync(program, ["--version"]).status === 0);
}

/**
 * Runs a program, showing its output, and throws if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function run(program, args, options) {
  const { status, error } = spawnSync(program, args, { stdio: "inherit", ...options });
  if (status !== 0) throw new Error(`${program} failed${error ? `: ${error.message}` : "."}`);
}

/** The pinned `emcc`, installed first if need be; undefined if nothing here can install it. */
export function installPinnedEmcc() {
  if (existsSync(pinned("emcc"))) return pinned("emcc");
  const installer = firstInstalled(["micromamba", "mamba", "conda"]);
  if (!installer) return undefined;
  console.log(`Installing Emscripten ${EMSCRIPTEN_VERSION} (2 GB) in ${PREFIX}.`);
  const packages = [`emscripten=${EMSCRIPTEN_VERSION}`, `clang=${CLANG_VERSION}`];
  const channel = ["--override-channels", "-c", "conda-forge"];
  run(installer, ["create", "-y", "-q", "-p", PREFIX, ...channel, ...packages]);
  return pinned("emcc");
}

/**
 * Runs a script's work, and reports a failure as one line and exit code 1.
 * @param {() => void} work
 */
export function main(work) {
  try {
    work();
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}
