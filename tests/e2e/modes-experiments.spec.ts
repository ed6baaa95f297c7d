import { currentStep, expect, expectAccessible, field, test } from "./fixtures";

const group = (scope, name) => scope.getByRole("group", { name, exact: true });
const row = (page, title, name) => group(group(page, title), name);
const blocks = (strip) => strip.locator("[data-block]");
const answer = (page, subject) => page.locator(`[data-subject="${subject}"]`);
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const predict = (page, subject, label) =>
  page.getByLabel(`Prediction: ${subject}`).selectOption(label);

async function open(page, name) {
  await page.goto("#/modes");
  await page.getByRole("tab", { name }).click();
}

async function stepTo(page, label) {
  while ((await currentStep(page).textContent()) !== label) await press(page, "Next step");
}

test("one flipped CBC bit garbles one block and flips one bit of the next", async ({ page }) => {
  await open(page, "Damage");
  const cbc = blocks(row(page, "CBC", "decrypts to"));
  await expect(cbc.first()).toHaveText("????????");
  await stepTo(page, "OCB1 decrypts");
  const hits = await cbc.evaluateAll((all) =>
    all.map((one) => one.querySelectorAll("[data-hit]").length),
  );
  expect(hits[1]).toBeGreaterThan(16);
  expect(hits.toSpliced(1, 1)).toEqual([0, 1, 0, 0]);
  await expect(cbc.nth(2)).toHaveText("PIY BOB");
  await expect(row(page, "CTR", "decrypts to")).toContainText(
    "PAY BOB $900.00 PAY BOB $100.00 END",
  );
  await expect(group(page, "OCB1")).toContainText("Rejected");
  await expectAccessible(page);
});

test("a forger chooses a character in CBC and CTR, and ECB's blocks can be swapped", async ({
  page,
}) => {
  await page.goto("#/modes?view=damage&damage=forge&step=4");
  await page.getByLabel("Make it").fill("7");
  for (const mode of ["CBC", "CTR"]) {
    await expect(blocks(row(page, mode, "decrypts to")).nth(1)).toHaveText("$700.00");
  }
  await press(page, "Swap blocks");
  await stepTo(page, "ECB decrypts");
  await expect(row(page, "ECB", "decrypts to")).toContainText("PAY BOB PAY BOB $100.00 $100.00");
  await field(page, "Message").fill("short");
  await expect(page.getByRole("alert")).toContainText("needs at least 16 bytes. Add 11");
});

test("a reused IV gives CTR's second message away, and a new one does not", async ({ page }) => {
  await open(page, "Reuse");
  const read = (mode) =>
    row(page, mode, "C ⊕ C′ ⊕ P").locator('[data-mark="lit"]').allTextContents();
  await stepTo(page, "What OCB1 leaks");
  expect((await read("CTR")).join("")).toBe("PAY BOB $100.00 PAY EVE $250.00 END");
  expect((await read("CFB")).join("")).toBe("PAY BOB $100.00 PAY EVE ");
  expect((await read("CBC")).join("")).toBe("PAY BOB $100.00 ");
  await stepTo(page, "The cure: a new IV");
  await expect(page.getByText("0 of 35 bytes can be read")).toHaveCount(4);
});

test("a predictable IV confirms the right guess, until it is cured", async ({ page }) => {
  await open(page, "Predictable IV");
  await stepTo(page, "Guess “0”");
  await expect(group(page, "The sender")).toContainText("Not equal");
  await stepTo(page, "Guess “1”");
  await expect(group(page, "The sender")).toContainText("Equal: the guess is right");
  await stepTo(page, "The cure: an unpredictable IV");
  await expect(group(page, "a guess")).toContainText("$100.00");
  await expect(group(page, "The sender")).toContainText("Not equal");
});

test("the padding oracle gives up a block from its end, until a tag is checked", async ({
  page,
}) => {
  await open(page, "Padding oracle");
  await stepTo(page, "Byte 6");
  await expect(blocks(group(page, "receiver sees"))).toHaveText("?????030303");
  await expect(blocks(group(page, "plaintext"))).toHaveText("?????00");
  await stepTo(page, "Byte 1");
  await expect(blocks(group(page, "plaintext"))).toHaveText("$100.00");
  await stepTo(page, "The cure: check a tag first");
  await expect(page.getByText("0 of 255 changes accepted")).toBeVisible();
});

test("CBC-MAC gives a longer message the same tag, until the length goes first", async ({
  page,
}) => {
  await open(page, "Forged MAC");
  const tagOf = (who) =>
    group(page, who).locator('[data-name][data-tone="table"]').getAttribute("data-hex");
  await stepTo(page, "The same tag");
  expect(await tagOf("Receiver")).toMatch(/^[0-9a-f]{16}$/);
  expect(await tagOf("Receiver")).toBe(await tagOf("Sender"));
  await expect(page.getByText("The forgery is accepted")).toBeVisible();
  await stepTo(page, "The cure: the length first");
  expect(await tagOf("Receiver")).not.toBe(await tagOf("Sender"));
  await expect(page.getByText("The forgery is rejected")).toBeVisible();
});

test("CBC decrypts on every engine and encrypts on one, and the pipeline follows", async ({
  page,
}) => {
  await open(page, "Who waits");
  await press(page, "4");
  await expect(group(page, "CBC encrypting")).toContainText("12 calls in 12 turns");
  await expect(group(page, "CBC decrypting")).toContainText("12 calls in 3 turns");
  await expect(group(page, "OFB decrypting")).toContainText("12 calls in 12 turns");
  await group(page, "CBC encrypting").getByRole("button", { name: "Call 5" }).click();
  await expect(page.getByRole("region", { name: "Selection" })).toContainText(
    "needs the result of 4.",
  );
  await answer(page, "CBC").getByRole("link", { name: "decrypts on 4 channels" }).click();
  await expect(page).toHaveURL(/#\/pipeline\?kernel=des&channels=4/);
});

test("three channels encrypt three blocks a turn, and only three chains read them", async ({
  page,
}) => {
  await open(page, "Three channels");
  await expect(page.getByText("This buys speed, not security")).toBeVisible();
  await stepTo(page, "Turn 2");
  await expect(page.locator('[data-name^="C"][data-hex]')).toHaveCount(6);
  await stepTo(page, "Put it back together");
  await expect(group(page, "Three chains")).toContainText(
    await field(page, "Message").inputValue(),
  );
  await expect(group(page, "Ordinary CBC")).not.toContainText("$100.00");
});

test("a tag costs OCB three calls, and CBC a second pass", async ({ page }) => {
  await open(page, "Price of a tag");
  await expect(group(page, "OCB1: 19 calls")).toBeVisible();
  await expect(group(page, "CBC + CBC-MAC: 34 calls")).toBeVisible();
  await stepTo(page, "2 blocks");
  await expect(group(page, "OCB1: 5 calls")).toBeVisible();
});

test("predictions and results survive a reload, and print without the controls", async ({
  page,
}) => {
  await open(page, "Damage");
  await predict(page, "ECB", "One block is garbled");
  await predict(page, "CBC", "Garbled from there to the end");
  await predict(page, "CTR", "Nothing changes");
  await stepTo(page, "CBC decrypts");
  await expect(answer(page, "CBC")).toContainText("✗ You predicted: Garbled from there");
  await page.getByRole("tab", { name: "Lab report" }).click();
  await field(page, "Your explanation of entry 1").fill("<b>The chain</b> recovers.");
  await expect(page).toHaveURL(/view=report/);
  await page.reload();
  await expect(page.getByText("Predictions borne out: 1 of 2")).toBeVisible();
  await expectAccessible(page);
  await page.emulateMedia({ media: "print" });
  await expect(page.getByRole("row", { name: /^CBC/ })).toContainText(
    "A garbled block, and just those bits",
  );
  await expect(page.getByRole("row", { name: /^CTR/ })).toContainText("Not yet revealed");
  await expect(page.getByRole("paragraph").filter({ hasText: "<b>The chain</b>" })).toBeVisible();
  await expect(page.getByRole("button").or(page.getByRole("tab"))).toHaveCount(0);
});

test("an entry can be removed from the report, and stays removed", async ({ page }) => {
  for (const experiment of ["Who waits", "Price of a tag"]) {
    await open(page, experiment);
    await page.getByRole("button", { name: "Add to the lab report" }).click();
  }
  await page.getByRole("tab", { name: "Lab report" }).click();
  await page.getByRole("button", { name: "Remove entry 1" }).click();
  await expect(page).toHaveURL(/view=report/);
  await page.reload();
  await expect(page.getByRole("heading", { level: 2 })).toHaveText([/^1\. The price/]);
});

test("a report from a newer version is not written over", async ({ page }) => {
  const [key, newer] = ["cipherscope.modes-report", '{"version":2}'];
  await page.addInitScript(([key, newer]) => localStorage.setItem(key, newer), [key, newer]);
  await page.goto("#/modes?view=report");
  await field(page, "Name").fill("Ada");
  await expect(page.getByRole("alert")).toContainText("written by a newer Cipherscope");
  expect(await page.evaluate((key) => localStorage.getItem(key), key)).toBe(newer);
});
