import { expect } from "@playwright/test";
import { boxAround, distance } from "../src/geometry";
import { test } from "./viewer";

test("movers are spawned, selected and sent, and their events are logged", async ({ page, viewer }) => {
  await viewer.openYard();
  await viewer.press("Spawn");
  await viewer.click([100, 110]);
  await expect(page.locator("#headcount")).toHaveText("8 of 8 movers");
  await page.keyboard.press("Escape");
  await expect(page.locator("#headcount")).toHaveText("0 of 8 movers");

  await viewer.press("Select");
  await viewer.drag([60, 70], [140, 150]);
  await expect(page.locator("#headcount")).toHaveText("8 of 8 movers");
  await viewer.click([270, 140]);
  const events = page.getByRole("list", { name: "Events" }).getByRole("listitem");
  await expect(events.filter({ hasText: "arrived" })).toHaveCount(8);
  await expect(events.filter({ hasText: "zone entered shade" }).first()).toBeAttached();
  for (const position of await viewer.positions()) expect(distance(position, [270, 140])).toBeLessThan(40);

  await viewer.press("Remove");
  await expect(page.locator("#headcount")).toHaveText("No movers yet");
});

test("a formation keeps its shape, and the clock can be paused and stepped", async ({ page, viewer }) => {
  await viewer.openYard();
  await viewer.press("Pause");
  await viewer.press("Spawn");
  await viewer.click([70, 30]);
  await expect(page.locator("#headcount")).toHaveText("8 of 8 movers");
  await page.getByRole("radio", { name: "Line" }).check();
  await viewer.click([70, 165], "right");
  await viewer.press("Step");
  await expect(page.locator("#clock")).toHaveText("0.02 s");
  expect(await viewer.positions()).toEqual(await viewer.positions());

  await viewer.press("Play");
  await expect(page.locator("#log li").filter({ hasText: "arrived" }).nth(7)).toBeAttached();
  const [least, most] = boxAround(await viewer.positions());
  expect(most[0] - least[0]).toBeGreaterThan(80);
  expect(most[1] - least[1]).toBeLessThan(20);
  expect(least[1]).toBeGreaterThan(145);
});

test("sliders tune a mover while it walks, and show the code", async ({ page, viewer }) => {
  await viewer.openYard();
  await page.getByRole("radio", { name: "1", exact: true }).check();
  await page.getByRole("radio", { name: "Hero" }).check();
  await page.getByRole("slider", { name: "Speed" }).fill("10");
  await viewer.click([20, 176]);
  await expect(page.locator("#code")).toHaveText("MoverSettings::hero(4.0, 10.0)");
  await expect(page.locator("#tuned")).toHaveText("1 selected");
  await viewer.click([300, 176], "right");
  await expect.poll(async () => (await viewer.positions())[0]?.[0]).toBeGreaterThan(21);

  await page.getByRole("slider", { name: "Speed" }).fill("300");
  await page.getByRole("slider", { name: "Turn rate" }).fill("180");
  await expect(page.locator("#code")).toHaveText("MoverSettings::hero(4.0, 300.0) .with_turn_rate(3.142)");
  // At its first speed the walk would take 28 s of the crowd's time.
  const arrival = page.locator("#log li").filter({ hasText: "arrived" });
  expect(parseFloat(await arrival.locator("small").innerText())).toBeLessThan(20);
});

test("a preset that is saved in the config is offered, with its speed", async ({ page, viewer }) => {
  await viewer.openYard();
  viewer.save("waybake.toml", 'radius = 4\n[presets."<b>guard"]\nspeed = 55\nradius = 3\n');
  await page.getByRole("radio", { name: "<b>guard" }).check();
  await expect(page.getByRole("slider", { name: "Speed" })).toHaveValue("55");
  await expect(page.locator("#code")).toHaveText('map.preset("<b>guard")?');
  await page.getByRole("slider", { name: "Speed" }).fill("100");
  await expect(page.locator("#code")).toHaveText('map.preset("<b>guard")? .scaled_to_speed(100.0)');
  await viewer.press("Spawn");
  await viewer.click([70, 110]);
  await expect(page.locator("#headcount")).toHaveText("8 of 8 movers");
});
