import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail, PROJECT_ROOT, run } from "./commands.mjs";

const STAMP = join(PROJECT_ROOT, "node_modules", ".installed-lockfile-hash");

/**
 * Installs the locked packages, unless this very lock file is already installed.
 * @returns {void}
 */
export function ensurePackages() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    fail(`Cipherscope needs Node 20.19 or later, and this is ${process.versions.node}.`);
  }

  const lockfile = readFileSync(join(PROJECT_ROOT, "package-lock.json"));
  const hash = createHash("sha256").update(lockfile).digest("hex");
  if (existsSync(STAMP) && readFileSync(STAMP, "utf8") === hash) return;

  console.log("Installing packages…");
  // No package needs its install script, and ours would build the site before it is wanted.
  if (!run("npm", ["ci", "--include=dev", "--ignore-scripts"])) {
    fail("The packages could not be installed. npm's message is above.");
  }
  writeFileSync(STAMP, hash);
}
