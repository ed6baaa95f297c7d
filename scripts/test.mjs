// `npm test`: sets up what it needs, then runs every check and names those that failed.
import { ensureBrowser } from "./setup/browser.mjs";
import { fail, run } from "./setup/commands.mjs";
import { ensurePackages } from "./setup/packages.mjs";

const CHECKS = ["lint", "typecheck", "test:c", "build", "test:unit", "test:e2e"];

ensurePackages();
await ensureBrowser();

const failed = CHECKS.filter((check) => !run("npm", ["run", check]));
if (failed.length) fail(`Failed: ${failed.map((check) => `npm run ${check}`).join(", ")}`);
console.log("Every check passed.");
