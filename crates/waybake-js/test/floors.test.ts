import assert from "node:assert/strict";
import { test } from "node:test";
import { Crowd, GoalField, Mover, bakeLevel, mapFromBytes } from "waybake/baker";
import { assertFails, assertNear, box, distance, until } from "./support.js";

const area = (x: number, y: number, width: number, height: number) => ({ x, y, width, height });
const level = {
  width: 320,
  height: 160,
  walls: [area(150, 0, 20, 160)],
  links: [{ name: "hatch", start: { x: 40, y: 140 }, end: { x: 20, y: 20 }, toFloor: "cellar" }],
  otherFloors: [
    {
      floorName: "bridge",
      floors: [area(80, 40, 160, 48)],
      ramps: [80, 208].map((x) => ({ shape: area(x, 40, 32, 48), toFloor: "ground" })),
      doors: [{ name: "toll", shape: area(120, 40, 4, 48) }],
      zones: [{ name: "view", shape: area(140, 40, 40, 48) }],
      markers: [{ name: "top", points: [{ x: 160, y: 64 }] }],
    },
    { floorName: "cellar", width: 64, height: 64 },
  ],
};
const { bytes } = await bakeLevel(level, { radius: 6, grid: {} });
const [west, top, east] = [20, 160, 300].map((x) => ({ x, y: 64 })) as [Point, Point, Point];
const walker = { radius: 6, speed: 80 };
const names = (floors: readonly { name: string }[]) => floors.map(({ name }) => name);

interface Point {
  x: number;
  y: number;
}

test("the things of a map know their floors", () => {
  const map = mapFromBytes(bytes);
  assert.deepEqual(names(map.floors), ["ground", "bridge", "cellar"]);
  assert.deepEqual(map.floor("cellar").bounds.max, { x: 64, y: 64 });
  assert.equal(map.marker("top").floor, map.floor("bridge"));
  assert.deepEqual(names([...map.door("toll").floors, ...map.zone("view").floors]), ["bridge", "bridge"]);
  assert.deepEqual(names(map.link("hatch").floors), ["ground", "cellar"]);
  assertFails("unknown_name", /no floor is named "attic"/, () => map.isWalkable(top, { floor: "attic" }));
});

test("a query is on the floor that its options name", () => {
  const map = mapFromBytes(bytes);
  assert.deepEqual([map.isWalkable(top), map.isWalkable(top, { floor: "bridge" })], [false, true]);
  const over = map.route(west, east);
  assertNear(over.length, 280);
  assert.deepEqual([...new Set(names(over.floors))], ["ground", "bridge"]);
  assert.equal(over.floors.length, over.points.length);
  assert.equal(over.floorAt(140).name, "bridge");
  assertNear(map.cost(west, top, { goalFloor: "bridge" }), 140);
  assertNear(map.cost(top, east, { floor: map.floor("bridge"), goalFloor: "ground" }), 140);
  assertNear(new GoalField(map, [east]).cost(top, "bridge"), 140, 5);
});

test("an edit changes one floor", () => {
  const map = mapFromBytes(bytes);
  const { revision } = map;
  map.placeObstacle(box(154, 40, 166, 88), { floor: "bridge" });
  assert.equal(map.obstacles[0]?.floor.name, "bridge");
  assert.equal(map.tryRoute(west, east), undefined);
  assert.deepEqual([map.changedSince(revision).length, map.changedSince(revision, { floor: "bridge" }).length], [0, 1]);
  map.dig(box(140, 120, 180, 150));
  assert.deepEqual([...new Set(names(map.route(west, east).floors))], ["ground"]);
});

test("a mover is added, sent, found and moved on a floor", () => {
  const map = mapFromBytes(bytes);
  const crowd = new Crowd(map);
  const mover = crowd.add(west, walker);
  mover.goTo(top, { floor: "bridge" });
  assert.deepEqual(names(mover.presentOrder?.floors as readonly { name: string }[]), ["bridge"]);
  until(crowd, "arrived");
  assert.ok(distance(mover.position, top) < 1);
  assert.deepEqual([mover.floor.name, mover.goalFloor?.name], ["bridge", "bridge"]);
  assert.deepEqual([crowd.moversWithin(top, 20), crowd.moversWithin(top, 20, "bridge")], [[], [mover]]);
  assert.equal(crowd.nearestMover(top, 20, undefined, "bridge"), mover);

  mover.setPosition({ x: 170, y: 64 });
  assert.equal(mover.floor.name, "bridge");
  mover.setPosition({ x: 30, y: 30 }, "cellar");
  mover.moveGoal({ x: 50, y: 50 }, "cellar");
  until(crowd, "arrived");
  assert.deepEqual([mover.floor.name, Math.round(mover.position.x)], ["cellar", 50]);

  const guard = new Mover(map, top, walker, "bridge");
  guard.goThrough([west, top], { floors: ["ground", "bridge"], dwell: 0.1 });
  until(guard, "dwelling");
  assert.equal(guard.floor.name, "ground");
  until(guard, "arrived");
  assert.equal(guard.floor.name, "bridge");
});

test("debug lines and triangles are those of one floor, as it is now", () => {
  const map = mapFromBytes(bytes);
  const cellar = { floor: "cellar" };
  assert.deepEqual([...new Set(map.debugLines("walls", cellar))].sort(), [0, 64]);
  assert.equal(map.debugLines("cells", cellar).length, 4 * 40);
  const { corners, costs, clusters } = map.debugTriangles(cellar);
  assert.deepEqual([corners.length / 6, [...costs], clusters.length], [2, [1, 1], 2]);
  map.placeObstacle(box(40, 40, 50, 50), cellar);
  assert.equal(map.debugLines("walls", cellar).length, 4 * 8);
  assertFails("invalid", /"walls", "triangles"/, () => map.debugLines("mesh" as "walls"));

  const crowd = new Crowd(map);
  crowd.add(west, walker).goTo(east);
  crowd.planAll();
  assert.deepEqual([...crowd.debugLines().subarray(0, 2)], [west.x, west.y]);
  assert.deepEqual([crowd.debugLines("bridge").length > 0, crowd.debugLines("cellar").length], [true, 0]);
});
