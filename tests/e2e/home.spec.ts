import { expect, expectAccessible, test } from "./fixtures";

test("the home page shows a real round, and every entry leads to a page", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto("#/");
  await expect(page.getByText("ef4a6544")).toBeVisible();
  await expectAccessible(page);
  const links = await page
    .locator("main section > a")
    .evaluateAll((all) => all.map((link) => link.getAttribute("href")!));
  expect(links.length).toBeGreaterThan(15);
  for (const link of links) {
    await page.goto(link);
    await expect(page).toHaveTitle(/^(?!Not found).+ · Cipherscope$/);
  }
});
