import { createCipheriv } from "node:crypto";
import { currentStep, expect, expectAccessible, field, result, test } from "./fixtures";

const lane = (page, mode) => page.getByRole("group", { name: mode, exact: true });
const block = (page, mode, name) => lane(page, mode).locator(`[data-name="${name}"]`);
const namesOf = (locator) => locator.evaluateAll((all) => all.map((one) => one.dataset.name));
const pick = (page, title) => page.getByRole("combobox", { name: "Examples" }).selectOption(title);

test("ECB shows the message's repeats and CBC hides them", async ({ page }) => {
  await page.goto("#/modes");
  await expect(result(page)).toContainText("ECB 4 · CBC 0");
  const marked = (mode) => namesOf(lane(page, mode).locator('[data-twin="true"]'));
  expect(await marked("ECB")).toEqual(["C1", "C2", "C3", "C4"]);
  expect(await marked("CBC")).toEqual([]);
  await expect(block(page, "CBC", "P5")).toHaveAttribute("data-hex", "454e440505050505");
  await expectAccessible(page);
});

test("the examples give the ciphertexts of FIPS 81 and SP 800-38A", async ({ page }) => {
  await page.goto("#/modes");
  await pick(page, "“Now is the time”, from FIPS 81");
  await expect(block(page, "ECB", "C1")).toHaveAttribute("data-hex", "3fa40e8a984d4815");
  await expect(block(page, "CBC", "C3")).toHaveAttribute("data-hex", "683788499a7c05f6");
  await pick(page, "AES, from SP 800-38A");
  await expect(block(page, "CBC", "C2")).toHaveAttribute(
    "data-hex",
    "5086cb9b507219ee95db113a917678b2",
  );
});

test("a typed message under 3DES equals OpenSSL's, and decrypts again", async ({ page }) => {
  const [key, iv, message] = [
    "0f1e2d3c4b5a6978".repeat(2) + "a1".repeat(8),
    "07".repeat(8),
    "né 7",
  ];
  const openssl = createCipheriv("des-ede3-cbc", Buffer.from(key, "hex"), Buffer.from(iv, "hex"));
  const expected = openssl.update(message, "utf8", "hex") + openssl.final("hex");
  await page.goto(`#/modes?cipher=3des&key=${key}&iv=${iv}`);
  await field(page, "Message").fill(message);
  await expect(block(page, "CBC", "C1")).toHaveAttribute("data-hex", expected);
  await page.getByRole("button", { name: "Decrypt", exact: true }).click();
  await expect(lane(page, "CBC").getByRole("link", { name: /3DES decrypt/ })).toBeVisible();
  await expect(block(page, "CBC", "P1")).toHaveAttribute("data-hex", "6ec3a92037030303");
});

test("step numbers keep their meaning", async ({ page }) => {
  for (const [query, label] of [
    ["step=1", "Cut and pad"],
    ["step=2", "Block 1 · chain"],
    ["step=7", "Block 3 · encrypt"],
    ["step=12", "Who waits for whom"],
    ["step=3&direction=decrypt", "Block 1 · unchain"],
  ]) {
    await page.goto(`#/modes?${query}`);
    await expect(currentStep(page)).toHaveText(label);
  }
});

test("a block appears when its step comes, and can be held back", async ({ page }) => {
  await page.goto("#/modes?step=2");
  await page.getByRole("button", { name: "Hide next value" }).click();
  await page.keyboard.press("ArrowRight");
  await expect(block(page, "CBC", "C1")).toHaveText("?".repeat(16));
  await page.keyboard.press("ArrowRight");
  await expect(block(page, "CBC", "C1")).toHaveText(/^[0-9a-f]{16}$/);
  await expect(block(page, "CBC", "C2")).toHaveText("");
});

test("the padding can be changed", async ({ page }) => {
  await page.goto("#/modes?step=1");
  await page.getByRole("button", { name: "ISO 7816-4" }).click();
  await expect(block(page, "ECB", "P5")).toHaveAttribute("data-hex", "454e448000000000");
});

test("selecting a block lights every block that it depends on", async ({ page }) => {
  await page.goto("#/modes");
  const litPlaintext = () => namesOf(page.locator('[data-lit="true"][data-name^="P"]'));
  await block(page, "CBC", "C3").click();
  await expect.poll(litPlaintext).toEqual(["P1", "P2", "P3"]);
  await block(page, "ECB", "C3").click();
  await expect.poll(litPlaintext).toEqual(["P3"]);
});

test("a cipher box opens its own block in the cipher's lab", async ({ page }) => {
  await page.goto("#/modes");
  const ciphertext = await block(page, "CBC", "C2").getAttribute("data-hex");
  await lane(page, "CBC").getByRole("link", { name: "giving C2" }).click();
  await expect(page).toHaveURL(/#\/cipher\/des\?/);
  await expect(result(page)).toContainText(ciphertext);
});

test("only CBC encryption is held to one channel of the pipeline", async ({ page }) => {
  const links = page.getByRole("link", { name: /See DES on/ });
  await page.goto("#/modes");
  await expect(links).toHaveText([/3 channels/, /1 channel/]);
  await expect(links.last()).toHaveAttribute("href", /^#\/pipeline\?kernel=des&channels=1&/);
  await page.goto("#/modes?direction=decrypt");
  await expect(links).toHaveText([/3 channels/, /3 channels/]);
});

test("bad input is explained, and what was typed stays", async ({ page }) => {
  await page.goto("#/modes?cipher=rot13");
  await expect(page.getByRole("alert")).toContainText("des, 3des, aes");
  await field(page, "Key").fill("0123456789abcdef");
  await page.getByRole("combobox", { name: "Cipher" }).selectOption("AES");
  await expect(page.getByRole("alert")).toContainText("16, 24 or 32 bytes, and this is 8");
  await expect(field(page, "Key")).toHaveValue(/^01 ?23/);
  await field(page, "Message").fill("x".repeat(1030));
  await expect(page.getByRole("alert").last()).toContainText("at most 1024 bytes. Remove 6");
  await expect(block(page, "ECB", "C1")).toBeVisible();
});

test("the longest message can be followed to its last block", async ({ page }) => {
  await page.goto(`#/modes?message=${"41".repeat(1024)}&step=999`);
  await expect(block(page, "ECB", "P129")).toHaveAttribute("data-hex", "08".repeat(8));
  await expect(result(page)).toContainText("ECB 128 · CBC 0");
});

test("four modes go in step, each with OpenSSL's values", async ({ page }) => {
  const [key, iv] = ["2b7e151628aed2a6abf7158809cf4f3c", "000102030405060708090a0b0c0d0e0f"];
  const first = (mode, ivSize = 16) =>
    createCipheriv(
      `aes-128-${mode}`,
      Buffer.from(key, "hex"),
      Buffer.from(iv, "hex").subarray(0, ivSize),
      { authTagLength: 16 },
    )
      .update("PAY BOB $100.00 PAY BOB $100.00 ", "utf8", "hex")
      .slice(0, 32);
  await page.goto("#/modes?modes=ecb&step=3");
  for (const name of ["CFB1", "CFB8", "OFB", "OCB3"]) {
    await page.getByRole("button", { name, exact: true }).click();
  }
  await expect(lane(page, "ECB")).toHaveCount(0);
  await expect(currentStep(page)).toHaveText("Call 1 · out of the cipher");
  await expect(block(page, "OFB", "C1")).toHaveAttribute("data-hex", first("ofb"));
  await expect(block(page, "OCB3", "C1")).toHaveAttribute("data-hex", first("ocb", 12));
  await expect(block(page, "CFB8", "C1")).toHaveAttribute("data-hex", first("cfb8").slice(0, 2));
  await expect(block(page, "CFB1", "C1")).toHaveText(
    new RegExp(`${parseInt(first("cfb1")[0], 16) >> 3}$`),
  );
  await expect(block(page, "OFB", "C2")).toHaveText("");
  await page.keyboard.press("End");
  await expect(page.getByText("Deployed systems mostly use GCM")).toBeVisible();
  await expectAccessible(page);
});

test("every mode can be drawn in both directions, even with no message", async ({ page }) => {
  for (const modes of ["ecb,cbc,cfb,cfb8", "cfb1,ofb,ctr", "cbc-mac,ocb1,ocb3"]) {
    for (const rest of [
      "message=",
      "message=&direction=decrypt&step=99",
      "direction=decrypt&step=4",
    ]) {
      await page.goto(`#/modes?cipher=aes&modes=${modes}&${rest}`);
      for (const mode of modes.toUpperCase().split(","))
        await expect(lane(page, mode)).toBeVisible();
    }
  }
});

test("a list of modes that cannot be shown is explained", async ({ page }) => {
  await page.goto("#/modes?modes=cbc,gcm");
  await expect(page.getByRole("alert")).toContainText("modes must be one to four of ecb, cbc");
  await page.goto("#/modes?modes=cbc,ocb3");
  await expect(page.getByRole("note")).toContainText("OCB3 is left out");
});
