// `npm run bench [-- NAME...]`: builds the site and prints the measurements of docs/benchmarks.md.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ensureBrowser } from "./setup/browser.mjs";
import { fail, PROJECT_ROOT, run } from "./setup/commands.mjs";
import { ensurePackages } from "./setup/packages.mjs";

const benches = readdirSync(join(PROJECT_ROOT, "tests/bench"))
  .filter((file) => file.endsWith(".ts"))
  .map((file) => file.slice(0, -".ts".length));
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !benches.includes(name));
if (unknown) fail(`There is no benchmark called ${unknown}. Choose from: ${benches.join(", ")}.`);

ensurePackages();
await ensureBrowser();
if (!run("npm", ["run", "--silent", "build"])) fail("The build failed. Its message is above.");
for (const name of asked.length ? asked : benches) {
  if (!run("npx", ["tsx", `tests/bench/${name}.ts`])) fail(`The ${name} benchmark failed.`);
}
