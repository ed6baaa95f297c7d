// How long the modes lab takes over a 12-megapixel picture with AES, and whether the page stalls.
import type { Page } from "@playwright/test";
import { median } from "d3-array";
import { printTable, withSite } from "./support/site";

const [WIDTH, HEIGHT] = [4000, 3000];
const MODES = ["ECB", "CBC", "CFB", "OFB", "CTR", "OCB1", "OCB3"];
const KEYS = ["01", "02", "03"].map((byte) => byte.repeat(16));

/** A gradient, saved as a camera would save it. */
async function photograph(page: Page) {
  const bytes = await page.evaluate(
    async ([width, height]) => {
      const canvas = new OffscreenCanvas(width!, height!);
      const pen = canvas.getContext("2d")!;
      const gradient = pen.createConicGradient(0, width! / 2, height! / 2);
      ["red", "yellow", "blue"].forEach((colour, stop) => gradient.addColorStop(stop / 2, colour));
      pen.fillStyle = gradient;
      pen.fillRect(0, 0, width!, height!);
      const file = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.8 });
      return [...new Uint8Array(await file.arrayBuffer())];
    },
    [WIDTH, HEIGHT],
  );
  return { name: "large.jpg", mimeType: "image/jpeg", buffer: Buffer.from(bytes) };
}

/** From pressing a mode's button to the frame that has its picture, and the longest frame on the way. */
function addMode(page: Page, mode: string) {
  return page.getByRole("button", { name: mode, exact: true }).evaluate(async (button, name) => {
    const start = performance.now();
    let [last, longestFrame] = [start, 0];
    (button as HTMLElement).click();
    while (!document.querySelector(`figure[aria-label="${name}"]`)) {
      await new Promise(requestAnimationFrame);
      longestFrame = Math.max(longestFrame, performance.now() - last);
      last = performance.now();
    }
    const cipher = Number(new RegExp(`${name} (\\d+) ms`).exec(document.body.innerText)![1]);
    return { mode: name, total: last - start, cipher, longestFrame };
  }, mode);
}

await withSite(async (open) => {
  // One mode must stay chosen, and CFB8's thumbnail costs next to nothing.
  const page = await open("modes?view=pictures&cipher=aes&modes=cfb8");
  const settled = () => page.getByText(`large.jpg, ${WIDTH} × ${HEIGHT} pixels`).waitFor();
  await page.locator("input[type=file]").setInputFiles(await photograph(page));
  await settled();

  const samples: Awaited<ReturnType<typeof addMode>>[] = [];
  for (const key of KEYS) {
    await page.getByRole("textbox", { name: "Key", exact: true }).fill(key);
    await settled();
    for (const mode of MODES) {
      samples.push(await addMode(page, mode));
      await page.getByRole("button", { name: mode, exact: true }).click();
      await page.getByRole("figure", { name: mode, exact: true }).waitFor({ state: "detached" });
    }
  }
  printTable(
    [
      "12 megapixels, AES-128",
      "Click to picture, ms (target: 1,000)",
      "Of which encrypting, ms",
      "Longest frame, ms",
    ],
    MODES.map((mode) => {
      const own = samples.filter((sample) => sample.mode === mode);
      const columns = ["total", "cipher", "longestFrame"] as const;
      return [
        mode,
        ...columns.map((column) => median(own, (sample) => sample[column])!.toFixed(0)),
      ];
    }),
  );
});
