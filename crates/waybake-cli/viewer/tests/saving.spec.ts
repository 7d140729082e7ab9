import { expect } from "@playwright/test";
import { test, YARD, yardWith } from "./viewer";

const LINK_INTO_WALL = '<object id="9" name="leap" type="link" x="100" y="120"><polyline points="0,0 60,0"/></object>';

test("a save bakes again, and keeps the closed door and the movers", async ({ page, viewer }) => {
  await viewer.openYard();
  await viewer.click([160, 40]);
  await expect.poll(() => viewer.figure("length")).toBeGreaterThan(333);
  await viewer.press("Spawn");
  await viewer.click([70, 110]);
  await expect(page.locator("#headcount")).toHaveText("8 of 8 movers");
  const floor = await viewer.colorAt([160, 180]);

  viewer.save("yard.tmx", YARD.replace('height="96"', 'height="128"'));
  await expect(page.locator("#remark")).toContainText("cannot be reached");
  await expect.poll(() => viewer.colorAt([160, 180])).not.toBe(floor);
  expect(await viewer.positions()).toHaveLength(8);

  viewer.save("waybake.toml", "[profiles.mouse]\nradius = 1\n");
  await expect(page.getByRole("radio", { name: "mouse" })).toBeChecked();
  expect(await viewer.positions()).toHaveLength(8);
});

test("a broken save shows its error, at its place, over the last good bake", async ({ page, viewer }) => {
  await viewer.openYard();
  await expect(page.locator("#length")).toHaveText("240 px");
  viewer.save("yard.tmx", YARD.slice(0, 300));
  await expect(page.getByRole("status")).toHaveText("Bake failed: showing the last good one");
  await expect(page.locator("#problem-list .error")).toContainText("yard.tmx");
  await viewer.drag([40, 48], [80, 48]);
  await expect(page.locator("#length")).toHaveText("200 px");

  viewer.save("yard.tmx", yardWith(LINK_INTO_WALL));
  await expect(page.locator("#problem-list .error")).toContainText("leap");
  await viewer.press("Show at 160, 120");
  const [[x, y], pin] = [await viewer.onScreen([160, 120]), await page.locator(".pin.error").boundingBox()];
  expect(pin && Math.hypot(pin.x + pin.width / 2 - x, pin.y + pin.height - y)).toBeLessThan(2);

  viewer.save("yard.tmx", YARD);
  await expect(page.getByRole("status")).toContainText("Baked in");
  await expect(page.locator(".error")).toHaveCount(0);
});

test("a map that does not bake yet is waited for, and a stopped command is noticed", async ({ page, viewer }) => {
  await viewer.openYard(yardWith(LINK_INTO_WALL));
  await expect(page.getByRole("status")).toHaveText("Bake failed");
  viewer.save("yard.tmx", YARD);
  await expect(page.locator("#length")).toHaveText("240 px");
  // The giant fits through neither gap.
  await expect(page.locator("#problem-list .warning")).toContainText("giant");
  await expect(page.locator(".pin.warning")).toBeVisible();

  viewer.stop();
  await expect(page.getByRole("status")).toHaveText("The command has stopped");
});
