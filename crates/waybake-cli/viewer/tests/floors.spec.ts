import { expect } from "@playwright/test";
import { join } from "node:path";
import { ROOT, test } from "./viewer";

test("an end of the route goes to the floor that is shown", async ({ page, viewer }) => {
  await viewer.open(join(ROOT, "data/hamlet/hamlet.tmx"));
  await expect(page.locator("#remark")).toBeHidden();
  await page.getByRole("radio", { name: "bridge" }).check();
  await expect(page.locator("#goal")).toHaveClass(/elsewhere/);
  await viewer.click([464, 232]);
  await expect(page.locator("#goal")).not.toHaveClass(/elsewhere/);
  await expect(page.locator("#start")).toHaveClass(/elsewhere/);
  await expect(page.locator("#length")).toHaveText(/^\d+ px$/);
  await expect(page.locator("#remark")).toBeHidden();
});

test("a map with one floor offers no choice of it", async ({ page, viewer }) => {
  await viewer.openYard();
  await expect(page.getByRole("radiogroup", { name: "Floor" })).toBeHidden();
});
