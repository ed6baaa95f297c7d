// `npm run screenshot`: redraws the README's picture from the built site.
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { findChromium } from "./setup/browser.mjs";

const server = await preview({ preview: { host: "127.0.0.1" } });
const browser = await chromium.launch({ executablePath: findChromium() });
const page = await browser.newPage({
  viewport: { width: 1366, height: 768 },
  reducedMotion: "reduce",
});
await page.goto(`${server.resolvedUrls?.local[0]}#/pipeline?kernel=des&channels=3&step=78`);
await page.getByTestId("result").getByText("✓").waitFor();
await page.waitForLoadState("networkidle");
await page.screenshot({ path: "docs/pipeline.png" });
await browser.close();
await server.close();
