import { expect } from "@playwright/test";
import { join } from "node:path";
import { ROOT, test, yardWith } from "./viewer";

const [FLOOR, WALL] = ["#e6e2d6", "#2b3242"];

test("the town's art shows, and each overlay paints over it", async ({ page, viewer }) => {
  await viewer.open(join(ROOT, "data/town.tmx"));
  const picture = async () => {
    await viewer.painted();
    return page.locator("#back").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  };
  await page.getByRole("checkbox", { name: "Mesh" }).uncheck();
  const pictures = new Set([await picture()]);
  for (const name of ["Obstacles", "Clusters", "Islands", "Costs", "Mesh", "Art"]) {
    const before = pictures.size;
    await page.getByRole("checkbox", { name }).click();
    expect(pictures.add(await picture()).size, name).toBe(before + 1);
  }
  await expect(page.locator("#overlays")).toContainText("water, blocked");
});

test("the map stays in place under the pointer while it is panned and zoomed", async ({ page, viewer }) => {
  await viewer.openYard();
  await page.getByRole("checkbox", { name: "Mesh" }).uncheck();
  const grabbed = await viewer.onScreen([130, 110]);
  await viewer.drag([100, 120], [130, 110]);
  await page.mouse.wheel(0, -320);
  await expect.poll(async () => (await viewer.view())[0][0]).toBeGreaterThan(0);
  const [x, y] = await viewer.onScreen([100, 120]);
  expect(Math.hypot(x - grabbed[0], y - grabbed[1])).toBeLessThan(4);
  await expect.poll(() => viewer.colorAt([151.5, 120])).toBe(FLOOR);
  await expect.poll(() => viewer.colorAt([152.5, 120])).toBe(WALL);
});

test("an obstacle says which layer and rule made it, and names stay text", async ({ page, viewer }) => {
  const [name, escaped] = ["<u>gate</u> & co", "&lt;u&gt;gate&lt;/u&gt; &amp; co"];
  const wall = '<object id="9" type="wall" x="64" y="128" width="32" height="32"/>';
  await viewer.openYard(yardWith(wall).replace('"gate"', `"${escaped}"`).replace('"things"', `"${escaped}"`));
  await viewer.hover([160, 100]);
  await expect(page.getByRole("tooltip")).toContainText('layer "collision", object 2 (layer name)');
  await viewer.hover([80, 144]);
  await expect(page.getByRole("tooltip")).toContainText(`layer "${name}", object 9 (class wall)`);
  await viewer.hover([160, 40]);
  await expect(page.getByRole("tooltip")).toContainText(`Door “${name}”`);
  await expect(page.locator("u")).toHaveCount(0);
});
