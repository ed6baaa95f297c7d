import { createHash } from "node:crypto";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import sirv from "sirv";
import { expect, result, test } from "./fixtures";

test.use({ serviceWorkers: "allow" });

/** Changes the page, and its entry in the worker's list, as a new build would. */
function release(site: string) {
  const edit = (file: string, from: string, to: string) =>
    writeFileSync(join(site, file), readFileSync(join(site, file), "utf8").replace(from, to));
  const revision = () =>
    createHash("md5")
      .update(readFileSync(join(site, "index.html")))
      .digest("hex");
  const before = revision();
  edit("index.html", "<body>", '<body data-release="next">');
  edit("sw.js", before, revision());
}

test("after one visit the app works offline, and a new release keeps the user's work", async ({
  page,
}, { outputDir }) => {
  const site = join(outputDir, "course");
  cpSync("dist/site", site, { recursive: true });
  const host = createServer(sirv(outputDir, { dev: true })).listen(0, "127.0.0.1");
  try {
    await once(host, "listening");
    const address = `http://127.0.0.1:${(host.address() as AddressInfo).port}/course/`;
    await page.goto(`${address}#/cipher/des?step=4`);
    await expect(result(page)).toContainText("85e813540f0ab405");
    await page.getByRole("button", { name: "Share" }).click();
    await page.getByRole("button", { name: "Add this view to my deck" }).click();
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null);

    release(site);
    await page.reload();
    await page.getByRole("button", { name: "Reload now" }).click({ timeout: 60_000 });
    await expect(page.locator("body")).toHaveAttribute("data-release", "next");
    await expect(page).toHaveURL(/step=4/);

    host.close().closeAllConnections();
    await page.goto(`${address}#/decks`);
    await page.reload();
    await expect(page.getByRole("textbox", { name: "Title of slide 1" })).toHaveValue(/^DES/);
    await page.goto(`${address}#/pipeline?channels=3`);
    await expect(result(page)).toContainText("85e813540f0ab405");
  } finally {
    host.close().closeAllConnections();
  }
});
