import type { Page } from "@playwright/test";
import { clipboard, currentStep, expect, expectAccessible, result, test } from "./fixtures";

// The values are those of FIPS 197's appendices.
const grid = (page: Page, name: string) => page.locator(`g[data-name="${name}"]`).first();
const working = (page: Page) => page.getByRole("region", { name: "The selected byte" });

test("the state moves through the four steps as appendix B prints them", async ({ page }) => {
  await page.goto("#/cipher/aes");
  await expect(result(page)).toContainText("3925841d02dc09fbdc118597196a0b32");
  const states = {
    SubBytes: "d42711aee0bf98f1b8b45de51e415230",
    ShiftRows: "d4bf5d30e0b452aeb84111f11e2798e5",
    MixColumns: "046681e5e0cb199a48f8d37a2806264c",
    AddRoundKey: "a49c7ff2689f352b6b5bea43026a5049",
  };
  for (const [name, state] of Object.entries(states)) {
    await expect(currentStep(page)).toHaveText(`Round 1 · ${name}`);
    await expect(grid(page, "the state after")).toHaveText(state);
    await page.keyboard.press("ArrowRight");
  }
});

test("step numbers in links keep their meaning", async ({ page }) => {
  const meanings = {
    "step=0": "The block as a state",
    "step=1": "First AddRoundKey",
    "step=40": "Round 10 · AddRoundKey",
    "step=41": "The result",
    "direction=decrypt&step=2": "Round 1 · InvShiftRows",
    "view=keys&step=40": "Round key 10 · word 43",
    "view=tables&step=0": "How an entry is built",
    "view=tables&step=11": "Round 2 · add the key",
    "view=tables&step=12": "Round 2 · cache lines",
  };
  for (const [link, meaning] of Object.entries(meanings)) {
    await page.goto(`#/cipher/aes?${link}`);
    await expect(currentStep(page)).toHaveText(meaning);
  }
});

test("a byte opens to its arithmetic", async ({ page }) => {
  await page.goto("#/cipher/aes?step=4");
  await expect(working(page)).toContainText("02 · d4 = b3");
  await page.getByRole("slider", { name: "Bytes of the state after", exact: true }).press("End");
  await expect(working(page)).toContainText("Row 3, column 3");
  await expect(working(page)).toContainText("03 · 1e = 22");
});

test("longer keys run in both directions", async ({ page }) => {
  const ciphertexts = {
    "AES-192, appendix C.2": "dda97ca4864cdfe06eaf70a0ec0d7191",
    "AES-256, appendix C.3": "8ea2b7ca516745bfeafc49904b496089",
  };
  for (const [example, ciphertext] of Object.entries(ciphertexts)) {
    await page.goto("#/cipher/aes?step=999");
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("AES-128");
    await page.getByLabel("Examples").selectOption(example);
    await expect(result(page)).toContainText(ciphertext);
    await page.getByRole("button", { name: "Decrypt this result" }).click();
    await expect(result(page)).toHaveText("Plaintext00112233445566778899aabbccddeeff");
  }
});

test("key expansion shows appendix A's working", async ({ page }) => {
  await page.goto("#/cipher/aes?view=keys&step=1");
  await expect(grid(page, "rotated")).toHaveText("cf4f3c09");
  await expect(grid(page, "substituted")).toHaveText("8a84eb01");
  await expect(grid(page, "w4")).toHaveText("a0fafe17");
});

test("the tables give the textbook's round, and the last round reads the S-box", async ({
  page,
}) => {
  await page.goto("#/cipher/aes?view=tables&step=5");
  await expect(grid(page, "the sums")).toHaveText("046681e5e0cb199a48f8d37a2806264c");
  await expect(grid(page, "the result")).toHaveText("a49c7ff2689f352b6b5bea43026a5049");
  await expect(page.getByText("They are equal")).toBeVisible();
  await page.goto("#/cipher/aes?view=tables&step=55");
  await expect(page.getByRole("heading", { name: "The last round differs" })).toBeVisible();
  await expect(grid(page, "entry 0")).toHaveText("e9");
});

test("round 1 touches one cache line for each high digit in each row", async ({ page }) => {
  // The rows of the state are 19 a0 9a e9, 3d f4 c6 f8, e3 e2 8d 48 and be 2b 2a 08: 4 + 3 + 3 + 3.
  await page.goto("#/cipher/aes?view=tables&step=6");
  await expect(page.getByText("This round had to load")).toContainText("13 new lines");
});

test("the trace copies in the standard's layout", async ({ page }) => {
  await page.goto("#/cipher/aes");
  await page.getByLabel("Examples").selectOption("AES-128, appendix C.1");
  await page.getByRole("button", { name: "Copy trace" }).click();
  expect(await clipboard(page)).toMatch(/^round\[ 1\]\.s_box +63cab7040953d051cd60e0e7ba70e18c$/m);
  await expectAccessible(page);
});
