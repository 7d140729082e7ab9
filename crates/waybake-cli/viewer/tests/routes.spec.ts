import { expect } from "@playwright/test";
import { test } from "./viewer";

test("the route follows its ends, the profile and the radius", async ({ page, viewer }) => {
  await viewer.openYard();
  await expect(page.locator("#length")).toHaveText("240 px");
  await expect(page.locator("#cost")).toHaveText("240");
  await expect(page.locator("#walk-time")).toHaveText("2.7 s");
  await expect(page.locator("#search-time")).toHaveText(/^[\d.]+ [µm]s$/);

  await viewer.drag([40, 48], [80, 48]);
  await expect(page.locator("#length")).toHaveText("200 px");
  await viewer.drag([280, 48], [230, 48]);
  await expect(page.locator("#length")).toHaveText("150 px");

  await page.getByRole("radio", { name: "giant" }).check();
  await expect(page.locator("#remark")).toHaveText("The goal cannot be reached from the start");
  await page.getByLabel("Radius", { exact: true }).fill("10");
  await page.keyboard.press("Enter");
  await expect(page.locator("#remark")).toBeHidden();
  await expect(page.locator("#length")).toHaveText("150 px");
  await viewer.press("Reset radius");
  await expect(page.locator("#remark")).toBeVisible();
  await expect(page.getByLabel("Radius", { exact: true })).toHaveValue("20");
});

test("a door and a building turn the route aside", async ({ page, viewer }) => {
  await viewer.openYard();
  await viewer.hover([160, 40]);
  await expect(page.getByRole("tooltip")).toContainText("Door “gate”");
  await viewer.click([160, 40]);
  // To the bottom of the wall and back is 2 × √(112² + 112²) + 16, and a little for the radius.
  await expect.poll(() => viewer.figure("length")).toBeGreaterThan(333);
  expect(await viewer.figure("length")).toBeLessThan(345);

  await viewer.press("Build");
  await viewer.drag([140, 150], [180, 200]);
  await expect(page.locator("#remark")).toContainText("cannot be reached");
  await viewer.click([160, 175]);
  await expect(page.locator("#remark")).toBeHidden();

  await viewer.press("Restore map");
  await expect(page.locator("#length")).toHaveText("240 px");
});

test("a grid is baked when it is asked for, and the route steps over it", async ({ page, viewer }) => {
  await viewer.openYard();
  await page.getByRole("checkbox", { name: "Mesh" }).uncheck();
  await viewer.drag([40, 48], [24, 24]);
  await viewer.drag([280, 48], [88, 72]);
  await expect(page.locator("#length")).toHaveText("80 px");
  await page.getByRole("radio", { name: "4-way" }).check();
  await expect(page.locator("#length")).toHaveText("112 px");
  await page.getByRole("radio", { name: "8-way" }).check();
  await expect(page.locator("#length")).toHaveText("84 px");

  // The cell's centre is on the face of the wall, and this corner of it is in the open.
  await viewer.painted();
  const floor = await viewer.colorAt([147, 100]);
  await page.getByRole("checkbox", { name: "Grid" }).check();
  await expect(page.locator("#overlays .grid")).toContainText("16 × 16 px");
  await expect.poll(() => viewer.colorAt([147, 100])).not.toBe(floor);
  expect(await viewer.colorAt([136, 100])).toBe(floor);
});
