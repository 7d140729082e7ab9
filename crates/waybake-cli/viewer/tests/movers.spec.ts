import { expect } from "@playwright/test";
import { boxAround, distance, type Point } from "../src/geometry";
import { test, TOWN, yardWith } from "./viewer";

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

test("a hundred new movers all stand on the side of the wall where they were put", async ({ page, viewer }) => {
  await viewer.openYard(yardWith('<object id="9" type="wall" x="152" y="0" width="16" height="192"/>'));
  await viewer.press("Pause");
  await page.getByRole("radio", { name: "100" }).check();
  await viewer.click([140, 110]);
  await expect(page.locator("#headcount")).toHaveText(/^\d\d+ of/);
  expect(boxAround(await viewer.positions())[1][0]).toBeLessThan(152);
});

test("a hundred new movers do not spill over the town's bridges", async ({ page, viewer }) => {
  await viewer.open(TOWN);
  await viewer.press("Pause");
  await page.getByRole("radio", { name: "100" }).check();
  await viewer.click([500, 400]);
  await expect(page.locator("#headcount")).toHaveText("100 of 100 movers");
  expect(boxAround(await viewer.positions())[1][0]).toBeLessThan(590);
});

test("a group is sent as it stands, or round another mover, and leaves a trace of traffic", async ({
  page,
  viewer,
}) => {
  await viewer.openYard();
  const arrivals = page.locator("#log li").filter({ hasText: "arrived" });
  await viewer.press("Spawn");
  await viewer.click([45, 140]);
  await expect(page.locator("#headcount")).toHaveText("8 of 8 movers");
  const before = await viewer.positions();
  await page.getByRole("radio", { name: "As they stand" }).check();
  await viewer.click([100, 110], "right");
  await expect(arrivals).toHaveCount(8);
  const shifts = (await viewer.positions()).map(([x, y], at): Point => [
    x - (before[at]?.[0] ?? 0),
    y - (before[at]?.[1] ?? 0),
  ]);
  expect(distance(...boxAround(shifts))).toBeLessThan(3);

  await page.getByRole("radio", { name: "1", exact: true }).check();
  await viewer.click([250, 110]);
  await expect(page.locator("#headcount")).toHaveText("1 of 9 movers");
  await viewer.press("Select");
  await viewer.drag([60, 70], [145, 150]);
  await viewer.click([250, 110], "right");
  await expect(arrivals.nth(11)).toBeAttached();
  const ring = (await viewer.positions()).slice(0, 8).filter((position) => distance(position, [250, 110]) < 16);
  expect(ring.length).toBeGreaterThanOrEqual(4);

  await viewer.press("Pause");
  const gate = [160, 170] as const;
  const plain = await viewer.colorAt(gate, "#front");
  await page.getByRole("checkbox", { name: "Traffic" }).check();
  await expect.poll(() => viewer.colorAt(gate, "#front")).not.toBe(plain);
  expect(await viewer.colorAt([100, 15], "#front")).toBe("#000000");
});
