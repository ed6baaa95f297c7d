import { existsSync } from "node:fs";
import { join } from "node:path";

/**
 * The path of outside reference material (published vectors, GNU as), which the repository does
 * not carry. Without it a check is skipped with a message, except in CI, where it must run.
 */
export function referencePath(relative: string): string | undefined {
  const folder = process.env.CIPHERSCOPE_REFERENCE;
  const path = folder && join(folder, relative);
  if (path && existsSync(path)) return path;
  const message = `${relative} was not found in the folder named by CIPHERSCOPE_REFERENCE`;
  if (process.env.CIPHERSCOPE_REQUIRE_ALL) throw new Error(message);
  console.warn(`Skipped: ${message}.`);
  return undefined;
}
