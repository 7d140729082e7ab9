import { expect } from "@playwright/test";
import { test, TOWN, YARD } from "./viewer";

const KEEP_GATE = [848, 214] as const;

test("the code is that of the selected mover, whichever profile is chosen", async ({ page, viewer }) => {
  await viewer.open(TOWN);
  await page.getByRole("radio", { name: "cart" }).check();
  await page.getByRole("radio", { name: "1", exact: true }).check();
  await viewer.click([500, 400]);
  await expect(page.locator("#tuned")).toHaveText("1 selected");
  await viewer.type("Escape");
  await page.getByRole("radio", { name: "walker" }).check();
  await expect(page.locator("#code")).toContainText("new(6.0,");

  await viewer.press("Select all");
  await page.getByRole("slider", { name: "Speed" }).fill("50");
  await expect(page.locator("#code")).toHaveText("MoverSettings::new(12.0, 50.0)");
  await viewer.press("Copy");
  await expect.poll(viewer.clipboard).toBe("MoverSettings::new(12.0, 50.0)");
});

test("a route says all that is wrong with it", async ({ page, viewer }) => {
  await viewer.open(TOWN);
  await expect(page.locator("#goal")).toBeVisible();
  await viewer.click([904, 128]);
  await page.keyboard.down("Shift");
  await viewer.click([80, 470]);
  await page.keyboard.up("Shift");
  await expect(page.locator("#remark")).toHaveText(/^The start is outside[^\n]*$/);
  await viewer.click(KEEP_GATE);
  await expect(page.locator("#remark")).toContainText("cannot be reached");
  await expect(page.locator("#remark")).toContainText("The start is outside");
});

test("a building and a closed door are given as the reason", async ({ page, viewer }) => {
  await viewer.openYard();
  await viewer.click([160, 40]);
  await page.getByRole("checkbox", { name: "Doors" }).uncheck();
  await viewer.press("Build");
  await viewer.drag([240, 100], [280, 140]);
  await viewer.press("Route");
  await viewer.hover([260, 120]);
  await expect(page.getByRole("tooltip")).toContainText("Building");
  await viewer.hover([160, 40]);
  await expect(page.getByRole("tooltip")).toHaveText("Door “gate”Closed");
});

test("so is the void beside an isometric map, whose grid is of its tiles", async ({ page, viewer }) => {
  await viewer.openYard('<map orientation="isometric" width="8" height="8" tilewidth="64" tileheight="32"></map>');
  await viewer.hover([30, 30]);
  await expect(page.getByRole("tooltip")).toContainText("Off the map");
  await page.getByRole("checkbox", { name: "Grid" }).check();
  await viewer.hover([256 + 2 * 32, 16 + 4 * 16]);
  await expect(page.getByRole("tooltip")).toHaveText("Cell 3, 1");
});

test("movers that fit nowhere after a save are removed with a word", async ({ page, viewer }) => {
  await viewer.openYard();
  await viewer.press("Spawn");
  await viewer.click([70, 110]);
  await expect(page.locator("#headcount")).toHaveText("8 of 8 movers");
  viewer.save("waybake.toml", "[profiles.walker]\nradius = 90\n[profiles.mouse]\nradius = 1\n");
  await expect(page.getByRole("alert")).toContainText("Removed 8 movers");
  await expect(page.locator("#log li").filter({ hasText: "fits nowhere" })).toHaveCount(8);
});

test("a layer is marked as solid from its warning, and the config can be copied", async ({ page, viewer }) => {
  const fence = '<objectgroup name="Fences"><object id="9" x="100" y="0" width="8" height="192"/></objectgroup>';
  await viewer.openYard(YARD.replace("</map>", `${fence}</map>`));
  const warning = page.locator("#problem-list li").filter({ hasText: "Fences" });
  await expect(page.locator("#length")).toHaveText("240 px");
  await viewer.press("Leave it as it is");
  await expect(warning).toHaveCount(0);
  await expect(page.locator("#remark")).toBeHidden();
  await viewer.press("Undo");

  await viewer.press("Mark as solid");
  await expect(page.locator("#remark")).toContainText("cannot be reached");
  await viewer.press("Copy config");
  await expect.poll(viewer.clipboard).toBe('[[solid]]\nlayer = "Fences"\n');
  await viewer.press("Undo");
  await expect(page.locator("#remark")).toBeHidden();
  viewer.save("waybake.toml", await viewer.clipboard());
  await expect(page.locator("#remark")).toContainText("cannot be reached");
});
