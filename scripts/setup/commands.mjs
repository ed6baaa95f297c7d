// These scripts run before any package is installed, so they use nothing but Node.
import { spawn, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const PROJECT_ROOT = fileURLToPath(new URL("../..", import.meta.url));

/**
 * On Windows npm and npx are batch files, which only a shell can start.
 * @param {string} command
 */
function optionsFor(command) {
  return { cwd: PROJECT_ROOT, shell: process.platform === "win32" && /^np[mx]$/.test(command) };
}

/**
 * Runs a command in the project's root, showing its output.
 * @param {string} command
 * @param {readonly string[]} args
 * @returns {boolean} Whether it succeeded.
 */
export function run(command, args) {
  return spawnSync(command, args, { ...optionsFor(command), stdio: "inherit" }).status === 0;
}

/**
 * As `run`, but alongside other work. The output is shown in one piece at the end.
 * @param {string} command
 * @param {readonly string[]} args
 * @returns {Promise<boolean>}
 */
export function runAside(command, args) {
  const child = spawn(command, args, optionsFor(command));
  /** @type {Buffer[]} */
  const output = [];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (part) => output.push(part));
  return new Promise((resolve) => {
    child.on("error", () => resolve(false));
    child.on("close", (status) =>
      process.stdout.write(Buffer.concat(output), () => resolve(status === 0)),
    );
  });
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}
