import assert from "node:assert/strict";
import { test } from "node:test";
import { loadMap as loadRuntimeMap } from "waybake";
import { type Change, Mover, bakeLevel, loadMap } from "waybake/baker";
import { assertFails, assertNear, box, until } from "./support.js";

const [west, east] = [
  { x: 20, y: 50 },
  { x: 280, y: 50 },
];
const gap = box(140, 40, 160, 60);
const { bytes } = await bakeLevel(
  { width: 300, height: 100, walls: [{ polygon: box(140, 0, 160, 100) }] },
  { radius: 6 },
);

const gateway: Change[] = [
  { type: "dig", polygon: gap },
  { type: "paint", polygon: gap, paint: { cost: 3, name: "mud", speed: 0.5 } },
  { type: "paint_zone", name: "fire", polygon: gap },
  { type: "add_door", name: "gate", polygon: gap },
  { type: "add_link", name: "pipe", start: west, end: east, cost: 900, isOneWay: true },
  { type: "place_obstacle", polygon: box(40, 0, 60, 20) },
];

test("an edit digs, paints and adds things that routes and movers find", async () => {
  const map = await loadMap(bytes);
  const [before, revision] = [map.clone(), map.revision];
  const { doors, links, obstacles } = map.edit(gateway);
  assert.deepEqual([doors, links, obstacles], [map.doors, map.links, map.obstacles.map(({ id }) => id)]);
  assert.deepEqual([before.doors, before.isReachable(west, east)], [[], false]);
  assert.ok(map.changedSince(revision).some(({ min, max }) => min.x < 140 && max.x > 160 && max.y < 70));

  const route = map.route(west, east);
  assertNear(route.cost, 300);
  assert.equal(route.doors[0], map.door("gate"));
  assert.deepEqual(map.groundAt({ x: 150, y: 50 }), { terrain: "mud", cost: 3, speed: 0.5, zones: [map.zone("fire")] });
  const mover = new Mover(map, west, { radius: 6, speed: 100 });
  mover.goTo(east);
  assert.equal(until(mover, "zone_entered").zone, map.zone("fire"));

  const gate = map.door("gate");
  map.edit([
    { type: "remove_door", door: "gate" },
    { type: "clear_paint", polygon: gap },
  ]);
  assert.deepEqual([map.isRemoved(gate), map.isRemoved(map.link("pipe")), map.doors[0] === gate], [true, false, true]);
  assertNear(map.cost(west, east), 260);
  assert.deepEqual(map.wouldCutOff(gap, [{ x: 200, y: 50 }, west], { x: 30, y: 80 }), [0]);
});

test("a failed edit says why, and changes nothing", async () => {
  const map = await loadMap(bytes);
  const checksum = map.checksum();
  assertFails("unknown_name", /no terrain is named "lava"/, () => {
    map.edit([...gateway, { type: "paint", polygon: gap, paint: { terrain: "lava" } }]);
  });
  assertFails("invalid", /change's type/, () => map.edit([{ type: "flood" } as unknown as Change]));
  assertFails("invalid", /either a cost or a terrain/, () => {
    map.paint(gap, { cost: 2, terrain: "plain" });
  });
  assert.deepEqual([map.checksum(), map.doors], [checksum, []]);
});

test("a save is restored without the baker", async () => {
  const [map, restored] = [await loadMap(bytes), await loadRuntimeMap(bytes)];
  const empty = map.save();
  map.edit(gateway);
  restored.restore(map.save());
  assert.equal(restored.checksum(), map.checksum());
  assert.deepEqual(restored.route(west, east).points, map.route(west, east).points);
  assert.deepEqual([restored.doors, restored.links, restored.zones], [map.doors, map.links, map.zones]);

  assertFails("damaged", /cut short/, () => {
    restored.restore(map.save().subarray(0, 99));
  });
  assertFails("not_a_save", /not a waybake save/, () => {
    restored.restore(bytes);
  });
  map.restoreAnew(empty);
  assert.deepEqual([map.doors, map.isReachable(west, east)], [[], false]);
});
