import assert from "node:assert/strict";
import { test } from "node:test";
import { Crowd, loadMap } from "waybake";
import { type PresetOptions, bakeLevel } from "waybake/baker";
import { loadMap as loadRoutes } from "waybake/routes";
import { assertFails } from "./support.js";

const bake = (...presets: PresetOptions[]) =>
  bakeLevel({ width: 400, height: 400 }, { radius: 8, coordinates: { scale: 0.5 }, presets });
const { bytes } = await bake(
  { name: "guard", base: "minion", radius: 6, speed: 80, lookAhead: 30, team: 2, makesWayFor: ~1, detail: "reduced" },
  { name: "hero", base: "hero", speed: 100, profile: "default" },
);
const map = await loadMap(bytes);
const settingsOf = (options: Parameters<Crowd["add"]>[1]) => new Crowd(map).add({ x: 50, y: 50 }, options).settings;

test("a preset of the game's own is listed, and is in the game's units", () => {
  assert.deepEqual(map.presets, ["guard", "hero"]);
  const changes = { lookAhead: 15, team: 2, makesWayFor: 2 ** 32 - 2, detail: "reduced" } as const;
  assert.deepEqual(map.preset("guard"), settingsOf({ preset: "minion", radius: 3, speed: 40, ...changes }));
  assert.deepEqual(settingsOf({ preset: "guard" }), map.preset("guard"));
  assert.deepEqual(settingsOf(map.preset("hero")), map.preset("hero"));
});

test("it comes before a built-in one, and its values can be replaced", () => {
  const { radius, speed, profile } = settingsOf({ preset: "hero" });
  assert.deepEqual([radius, speed, profile], [4, 50, map.profile("default")]);
  const fast = settingsOf({ preset: "guard", radius: 2, speed: 80, team: 1 });
  assert.deepEqual([fast.radius, fast.speed, fast.acceleration, fast.team, fast.detail], [2, 80, 320, 1, "reduced"]);
});

test("mistakes are named", async () => {
  const { known } = assertFails("unknown_name", /no preset is named "orc"/, () => settingsOf({ preset: "orc" }));
  assert.deepEqual(known, map.presets);
  assertFails("invalid", /radius must be a number/, () => settingsOf({ preset: "boss" }));
  await assert.rejects(bake({ name: "guard", speed: 80, haste: 2 } as never), /unknown key "haste"/);
  await assert.rejects(bake({ name: "guard", speed: -1 }), /speed must be above 0/);
});

test("waybake/routes opens a blob that has presets", async () => {
  assert.equal((await loadRoutes(bytes)).route({ x: 10, y: 10 }, { x: 60, y: 10 }).length, 50);
});
