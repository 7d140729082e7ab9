import { expect } from "@playwright/test";
import { distance } from "../src/geometry";
import { test } from "./viewer";

test("the keys alone switch a door, build, spawn and send", async ({ page, viewer }) => {
  await viewer.openYard();
  await expect(page.locator("#length")).toHaveText("240 px");
  await viewer.type("k", "n");
  await expect(page.getByRole("tooltip")).toContainText("Press Enter to close it");
  await viewer.type("Enter");
  await expect.poll(() => viewer.figure("length")).toBeGreaterThan(333);

  // From the gate down to the gap, at a little over two pixels of the screen to one of the map.
  await viewer.type(
    "b",
    ...Array<string>(5).fill("Shift+ArrowDown"),
    "Enter",
    ...Array<string>(4).fill("ArrowUp"),
    "Enter",
  );
  await expect(page.getByRole("tooltip")).toContainText("Press Enter to remove it");
  await expect(page.locator("#remark")).toContainText("cannot be reached");
  await viewer.type("Enter");
  await expect(page.locator("#remark")).toBeHidden();

  await viewer.type("s", "n", "Enter");
  await expect(page.locator("#headcount")).toHaveText("8 of 8 movers");
  await viewer.type("n", "g");
  await expect(page.locator("#log li").filter({ hasText: "arrived" })).toHaveCount(8, { timeout: 60_000 });
  for (const position of await viewer.positions()) expect(distance(position, [280, 48])).toBeLessThan(40);
});

test("on a phone the map fills the width, and every control can be reached", async ({ page, viewer }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await viewer.openYard();
  expect((await page.locator("#stage").boundingBox())?.width).toBe(390);
  await viewer.press("Paint");
  await viewer.click([100, 100]);
  await expect(page.locator("#restore")).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  for (const control of await page.locator("button:visible:enabled, input:visible").all()) {
    await control.click({ trial: true });
  }
});
