// `npm start`: installs the packages, builds the site and serves it. Arguments go to the server.
import { fail, run } from "./setup/commands.mjs";
import { ensurePackages } from "./setup/packages.mjs";
import { isWasmStale } from "./wasm-sources.mjs";

ensurePackages();
if (isWasmStale()) {
  console.warn("The C in wasm/ has changed since it was compiled. Run `npm run build:wasm`.");
}

console.log("Building…");
if (!run("npm", ["run", "--silent", "build"])) fail("The build failed. Its message is above.");
process.exitCode = run(process.execPath, ["dist/cli/cipherscope.js", ...process.argv.slice(2)])
  ? 0
  : 1;
