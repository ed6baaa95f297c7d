// These scripts run before any package is installed, so they use nothing but Node.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const PROJECT_ROOT = fileURLToPath(new URL("../..", import.meta.url));

/**
 * Runs a command in the project's root, showing its output.
 * @param {string} command
 * @param {readonly string[]} args
 * @returns {boolean} Whether it succeeded.
 */
export function run(command, args) {
  // On Windows npm and npx are batch files, which only a shell can start.
  const shell = process.platform === "win32" && /^np[mx]$/.test(command);
  return spawnSync(command, args, { cwd: PROJECT_ROOT, stdio: "inherit", shell }).status === 0;
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}
