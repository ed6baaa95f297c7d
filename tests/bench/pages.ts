// What the labs cost to load, to step and to play, in Chromium.
import { gzipSync } from "node:zlib";
import { quantile } from "d3-array";
import { type Open, printTable, withSite } from "./support/site";

const STEPS = 60;
const PLAY_MS = 4000;

async function loadedKilobytes(open: Open, route: string) {
  const bodies: Promise<Buffer>[] = [];
  const page = await open(route, (fresh) =>
    fresh.on(
      "response",
      (response) => /\.(js|wasm)$/.test(response.url()) && bodies.push(response.body()),
    ),
  );
  const sizes = (await Promise.all(bodies)).map((body) => gzipSync(body).length);
  await page.close();
  return sizes.reduce((sum, size) => sum + size) / 1000;
}

/** From the key press to the end of that frame's style, layout and paint on the main thread. */
async function stepMilliseconds(open: Open, route: string) {
  const page = await open(route);
  const times = await page.evaluate(async (steps) => {
    const position = document.querySelector<HTMLInputElement>("[data-scrubber]")!;
    const press = (key: string) =>
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    const measured = [];
    while (measured.length < steps) {
      await new Promise((resolve) => setTimeout(resolve, 50));
      await new Promise(requestAnimationFrame);
      const [start, before] = [performance.now(), position.value];
      press(before === position.max ? "Home" : "ArrowRight");
      // A message posted from an animation frame arrives once that frame has been painted.
      await new Promise((resolve) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = resolve;
        port2.postMessage(null);
      });
      if (position.value === before) throw new Error("The step was not drawn in its frame");
      measured.push(performance.now() - start);
    }
    return measured;
  }, STEPS);
  await page.close();
  return times;
}

async function playback(open: Open, route: string) {
  const page = await open(route);
  await page.getByLabel("Speed", { exact: true }).selectOption("8");
  await page.getByRole("button", { name: "Play", exact: true }).click();
  const rates = await page.evaluate(async (duration) => {
    const position = document.querySelector<HTMLInputElement>("[data-scrubber]")!;
    const start = await new Promise(requestAnimationFrame);
    const firstStep = position.valueAsNumber;
    let [now, frames] = [start, 0];
    for (; now - start < duration && position.value !== position.max; frames++) {
      now = await new Promise(requestAnimationFrame);
    }
    return [frames, position.valueAsNumber - firstStep].map(
      (count) => (1000 * count) / (now - start),
    );
  }, PLAY_MS);
  await page.close();
  return rates.map((rate) => rate.toFixed(1));
}

await withSite(async (open) => {
  const size = await loadedKilobytes(open, "cipher/des");
  console.log(
    `The DES lab loads ${size.toFixed(0)} kB of script and wasm, gzipped (target: at most 250).\n`,
  );

  const stepping = [];
  for (const route of [
    "cipher/des",
    "cipher/des?view=keys",
    "cipher/des?view=software",
    "cipher/aes",
    "cipher/aes?view=tables",
    "modes",
    "ocb",
    "pipeline?kernel=des&channels=3",
  ]) {
    const times = await stepMilliseconds(open, route);
    stepping.push([
      `\`${route}\``,
      ...[0.5, 0.95].map((share) => quantile(times, share)!.toFixed(1)),
    ]);
  }
  printTable(["A step (target: 16 ms)", "Median, ms", "95th percentile, ms"], stepping);

  const playing = [];
  for (const route of [1, 3].map((channels) => `pipeline?kernel=des&channels=${channels}`)) {
    playing.push([`\`${route}\``, ...(await playback(open, route))]);
  }
  printTable(["Playing at 8× (target: 60 frames)", "Frames a second", "Cycles a second"], playing);
});
