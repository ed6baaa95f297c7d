// The time that the vector bench takes for 100,000 vectors, in the page and from the command line.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { generateRsp } from "../../web/engine/vectors/generate";
import { bulk } from "../unit/crypto/cores";
import { printTable, withSite } from "./support/site";

const COUNT = 100_000;
const folder = mkdtempSync(join(tmpdir(), "cipherscope-"));

async function secondsFor(work: () => unknown): Promise<string> {
  const start = performance.now();
  await work();
  return ((performance.now() - start) / 1000).toFixed(1);
}

await withSite(async (open) => {
  const rows: string[][] = [];
  for (const [cipher = "", mode = ""] of [
    ["aes", "ecb"],
    ["3des", "cbc"],
    ["blowfish", "ecb"],
  ]) {
    const file = join(folder, `${cipher}.rsp`);
    writeFileSync(file, generateRsp(bulk, { cipher, mode, seed: 1, count: COUNT / 2 }));
    const page = await open("vectors");
    const inPage = await secondsFor(async () => {
      await page.locator("input[type=file]").first().setInputFiles(file);
      await page.getByText("100,000 passed").waitFor({ timeout: 120_000 });
    });
    await page.close();
    const command = await secondsFor(() => {
      const { stdout } = spawnSync(process.execPath, ["dist/cli/cipherscope.js", "vectors", file]);
      if (!String(stdout).includes(`${COUNT} passed`)) throw new Error(`${file} did not pass`);
    });
    rows.push([`${cipher} ${mode}`.toUpperCase(), inPage, command]);
  }
  printTable(["100,000 vectors of 1 to 10 blocks", "Page, seconds", "Command, seconds"], rows);
}).finally(() => rmSync(folder, { recursive: true }));
