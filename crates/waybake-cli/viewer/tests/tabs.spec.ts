import { expect } from "@playwright/test";
import { test, TOWN, YARD } from "./viewer";

test("what one tab needs is not undone by another", async ({ page, viewer }) => {
  await viewer.openYard();
  const other = await viewer.secondTab();
  const actions: string[] = [];
  page.context().on("request", (request) => request.url().includes("/act") && actions.push(request.postData() ?? ""));

  await other.page.getByRole("radio", { name: "giant" }).check();
  await expect(other.page.locator("#remark")).toContainText("cannot be reached");
  await viewer.drag([280, 48], [88, 72]);
  await viewer.drag([40, 48], [24, 24]);
  await page.getByRole("radio", { name: "4-way" }).check();
  await expect(page.locator("#length")).toHaveText("112 px");
  await expect(other.page.locator("#overlays .grid")).toContainText("16 × 16 px");
  await other.frames(5);

  expect(actions).toEqual(['"grid"']);
  await expect(page.locator("#length")).toHaveText("112 px");
  await expect(page.getByRole("radio", { name: "walker" })).toBeChecked();
  await expect(other.page.getByRole("radio", { name: "giant" })).toBeChecked();
});

test("a reload keeps the ends, the overlays and the profile", async ({ page, viewer }) => {
  await viewer.openYard();
  await page.getByRole("radio", { name: "giant" }).check();
  await viewer.drag([280, 48], [100, 48]);
  await page.getByRole("checkbox", { name: "Islands" }).check();
  await page.getByRole("checkbox", { name: "Mesh" }).uncheck();
  await expect(page.locator("#length")).toHaveText("60 px");

  await page.reload();
  await expect(page.locator("#length")).toHaveText("60 px");
  await expect(page.getByRole("radio", { name: "giant" })).toBeChecked();
  await expect(page.getByRole("checkbox", { name: "Islands" })).toBeChecked();
  await expect(page.getByRole("checkbox", { name: "Mesh" })).not.toBeChecked();
});

test("after a restart on another map nothing of the old one is left", async ({ page, viewer }) => {
  await viewer.open(TOWN);
  await viewer.press("Spawn");
  await viewer.click([500, 400]);
  await expect(page.locator("#headcount")).toHaveText("8 of 8 movers");
  await viewer.click([500, 340], "right");
  await expect(page.locator("#log li").first()).toBeAttached();

  viewer.save("yard.tmx", YARD);
  await viewer.restart(viewer.scratch("yard.tmx"));
  await expect(page.locator("#name")).toHaveText("yard.tmx");
  await expect(page.locator("#length")).toHaveText("240 px");
  await expect(page.locator("#log li")).toHaveCount(0);
  await expect(page.getByRole("alert")).toBeHidden();
});

test("the radius field says what was baked", async ({ page, viewer }) => {
  await viewer.openYard();
  const field = page.getByLabel("Radius", { exact: true });
  for (const bad of ["-3", "1e9", ""]) {
    await field.fill(bad);
    await viewer.type("Enter");
    await expect(field, bad).toHaveValue("4");
  }
  await viewer.press("Reset radius");
  await field.focus();
  viewer.save("waybake.toml", "[profiles.walker]\nradius = 7\n");
  await expect(field).toHaveValue("7");
});
