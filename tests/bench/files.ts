// The time and memory that the calculator takes for a file at its size limit.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { printTable, withSite } from "./support/site";

const SIZE = 256 * 2 ** 20;
const SAMPLE_MS = 100;

/** Resident bytes of this process's descendants, which are the browser's processes. */
function browserMemory() {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" })
    .trim()
    .split("\n")
    .map((row) => row.trim().split(/\s+/).map(Number));
  const below = (parent: number): number =>
    rows.reduce(
      (sum, [pid, ppid, kilobytes]) =>
        sum + (ppid === parent ? 1024 * kilobytes! + below(pid!) : 0),
      0,
    );
  return below(process.pid);
}

const folder = mkdtempSync(join(tmpdir(), "cipherscope-"));
const file = join(folder, "large.bin");
writeFileSync(file, Buffer.alloc(SIZE, "Cipherscope"));

await withSite(async (open) => {
  const page = await open("calculator");
  const [before, start] = [browserMemory(), performance.now()];
  let peak = before;
  const sampler = setInterval(() => (peak = Math.max(peak, browserMemory())), SAMPLE_MS);
  await page.locator("input[type=file]").setInputFiles(file);
  await page.getByText("These are the first").waitFor({ timeout: 300_000 });
  clearInterval(sampler);
  const seconds = (performance.now() - start) / 1000;
  printTable(
    ["A file of 256 MiB", "Seconds", "Peak extra memory, in file sizes"],
    [["AES-128-CBC, encrypting", seconds.toFixed(1), ((peak - before) / SIZE).toFixed(1)]],
  );
}).finally(() => rmSync(folder, { recursive: true }));
