import { expect } from "@playwright/test";
import { test, YARD } from "./viewer";

test("digging opens a way, outlasts a save, and can be undone", async ({ page, viewer }) => {
  await viewer.openYard();
  await viewer.drag([40, 48], [40, 110]);
  await viewer.drag([280, 48], [280, 110]);
  await expect.poll(() => viewer.figure("length")).toBeGreaterThan(250);
  await viewer.press("Dig");
  await viewer.drag([140, 95], [180, 125]);
  await expect(page.locator("#length")).toHaveText("240 px");

  viewer.save("yard.tmx", YARD.replace('"shade"', '"dusk"'));
  await viewer.press("Route");
  await viewer.hover([250, 150]);
  await expect(page.getByRole("tooltip")).toContainText("dusk");
  await expect(page.locator("#length")).toHaveText("240 px");
  await viewer.hover([160, 110]);
  await expect(page.getByRole("tooltip")).toBeHidden();

  await viewer.press("Dig");
  await viewer.click([160, 110]);
  await expect.poll(() => viewer.figure("length")).toBeGreaterThan(250);
});

test("paint changes the cost, and a click paints one cell while the grid is shown", async ({ page, viewer }) => {
  await viewer.openYard();
  await viewer.press("Paint");
  await page.getByRole("radio", { name: "cost ×0.5" }).check();
  await page.getByRole("checkbox", { name: "Grid" }).check();
  await expect(page.locator("#overlays .grid")).toContainText("16 × 16 px");
  await viewer.drag([280, 48], [130, 56]);
  await viewer.drag([40, 48], [30, 56]);
  await expect(page.locator("#cost")).toHaveText("100");
  await viewer.click([70, 60]);
  await expect(page.locator("#cost")).toHaveText("92");
  await viewer.press("Restore map");
  await expect(page.locator("#cost")).toHaveText("100");
});
