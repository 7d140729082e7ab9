import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { GoalField, type Point, init, loadMap, mapFromBytes } from "waybake";
import { assertFails, assertNear, bakeTown, distance, scratchFolder } from "./support.js";

const bytes = await bakeTown();
const folder = scratchFolder();
const [farm, market, keep, island] = [
  { x: 144, y: 504 },
  { x: 304, y: 352 },
  { x: 904, y: 128 },
  { x: 856, y: 588 },
];
const inHouse = { x: 370, y: 430 };
const town = () => loadMap(bytes);

test("before the WebAssembly has started, the error says so, and a failed start can be tried again", async () => {
  assertFails("not_initialized", /await init\(\)/, () => mapFromBytes(bytes));
  await assert.rejects(init(new TextEncoder().encode("<html>")), { code: "load_failed", message: /\.wasm file/ });
  await init();
  assert.equal(mapFromBytes(bytes).profiles.length, 3);
});

test("a blob loads from a path, a URL, a response and any view of its bytes", async (context) => {
  const server = createServer((request, response) =>
    response.writeHead(request.url === "/a.nav" ? 200 : 404).end(bytes),
  );
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  context.after(() => server.close());
  const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const path = join(folder, "a b.nav");
  writeFileSync(path, bytes);
  const padded = new Uint8Array([0, ...bytes, 0]);
  const views = [bytes.slice().buffer, new DataView(padded.buffer, 1, bytes.length)];
  for (const source of [path, pathToFileURL(path), `${site}/a.nav`, await fetch(`${site}/a.nav`), ...views]) {
    assert.deepEqual((await loadMap(source)).marker("farm").position, farm);
  }
  await assert.rejects(loadMap(`${site}/b.nav`), { code: "load_failed", message: /b\.nav: the server answered 404/ });
  await assert.rejects(loadMap(join(folder, "none.nav")), { code: "load_failed", message: /none\.nav/ });
});

test("what is no blob, or a damaged one, is refused", async () => {
  await assert.rejects(loadMap(new Uint8Array(64)), { code: "not_a_blob", message: "this is not a waybake blob" });
  await assert.rejects(loadMap(bytes.subarray(0, -1)), { code: "damaged" });
  await assert.rejects(loadMap(bytes.map((byte, index) => (index === 5000 ? byte ^ 1 : byte))), { code: "damaged" });
  await assert.rejects(loadMap(undefined as never), { code: "invalid" });
});

test("a map lists its things, which cannot be changed", async () => {
  const map = await town();
  assert.deepEqual(map.bounds, { min: { x: 0, y: 0 }, max: { x: 1024, y: 640 } });
  assert.deepEqual(map.gridCell, { width: 16, height: 16 });
  assert.deepEqual(map.profile("cart"), { name: "cart", radius: 12 });
  const ferry = { name: "ferry", start: { x: 720, y: 492 }, end: { x: 806, y: 572 }, cost: 200, isOneWay: false };
  assert.deepEqual(map.links, [
    { ...ferry, kind: "jump", floors: [map.floors[0], map.floors[0]], properties: { cost: 200 } },
  ]);
  assert.equal(map.door("postern").outlines[0]?.length, 4);
  assert.equal(map.zone("cover"), map.zones[0]);
  assert.equal(map.marker("watch").class, "patrol");
  assert.throws(() => Object.assign(map.marker("farm").position, { x: 0 }), TypeError);
  const { known } = assertFails("unknown_name", /^no door is named "gate": the map has \[/, () => map.door("gate"));
  assert.deepEqual(
    known,
    map.doors.map(({ name }) => name),
  );
});

test("a route has its points, its doors and its links", async () => {
  const map = await town();
  const route = map.route(farm, island);
  assert.deepEqual([route.points[0], route.points.at(-1), route.isPartial], [farm, island, false]);
  assertNear(
    route.points.reduce((sum, point, at) => sum + distance(point, route.points[at - 1] ?? point), 0),
    route.length,
  );
  assert.equal(route.cost, map.cost(farm, island));
  assert.equal(route.doors[0], map.door("farm gate"));
  assert.equal(route.profile, map.profiles[0]);
  const [taken] = route.links;
  assert.equal(taken?.link, map.link("ferry"));
  assert.deepEqual(route.points.slice(taken.point, taken.point + 2), [taken.link.start, taken.link.end]);
});

test("options allow for walls and for goals out of reach", async () => {
  const map = await town();
  assertFails("start_outside", /^the start is outside the walkable area$/, () => map.route(inHouse, farm));
  assertFails("goal_outside", /goal is outside/, () => map.route(farm, inHouse));
  assert.deepEqual(map.route(farm, inHouse, { snap: true }).points.at(-1), map.nearestWalkable(inHouse));
  assertNear(distance(map.route(farm, keep, { range: 50 }).points.at(-1) ?? farm, keep), 50, 0.1);
  map.setLinkOpen("ferry", false);
  assert.deepEqual([map.isLinkOpen("ferry"), map.isReachable(farm, island)], [false, false]);
  assertFails("unreachable", /cannot be reached/, () => map.route(farm, island));
  assert.ok(map.route(farm, island, { partial: true }).isPartial);
});

test("a clone has doors of its own, and another map's things are refused", async () => {
  const map = await town();
  const [route, clone] = [map.route(farm, market), map.clone()];
  clone.setDoorOpen(map.door("farm gate"), false);
  assert.deepEqual([map.isDoorOpen("farm gate"), clone.isDoorOpen("farm gate")], [true, false]);
  assert.deepEqual([map.blocks(route), clone.blocks(route)], [false, true]);
  const other = await town();
  assertFails("unknown_id", /no such door/, () => other.setDoorOpen(map.door("postern"), true));
  map.free();
  map.free();
  assertFails("freed", /the map has been freed/, () => map.route(farm, market));
  assert.ok(clone.isReachable(market, keep));
});

test("prepared goals answer from anywhere, and follow the map", async () => {
  const map = await town();
  const field = new GoalField(map, [inHouse, keep]);
  const { index, route } = field.route(farm);
  assert.deepEqual([index, route.points.at(-1)], [1, keep]);
  assert.ok(Math.abs(field.cost(farm) / map.cost(farm, keep) - 1) < 0.03);
  assert.ok(Math.abs(distance(field.direction(farm), { x: 0, y: 0 }) - 1) < 1e-5);
  assert.deepEqual(field.direction(keep), { x: 0, y: 0 });

  map.setDoorOpen("keep gate", false);
  assert.throws(() => field.cost(farm), { code: "unreachable" });
  field.setGoals([market]);
  assert.deepEqual(field.route(farm).route.points.at(-1), market);
  field.free();
  assert.throws(() => field.cost(farm), { code: "freed" });
});

test("the other queries answer", async () => {
  const map = await town();
  const { index, route } = map.routeToNearest(farm, [keep, inHouse, market]);
  assert.deepEqual([index, route.points.at(-1), map.blocks(route)], [2, market, false]);
  const tour = map.routeThrough([farm, market, keep]);
  assert.deepEqual(
    tour.waypoints.map((point) => tour.points[point]),
    [market],
  );

  const mooring = map.marker("mooring").position;
  assert.deepEqual([map.isWalkable(mooring), map.isWalkable(mooring, { profile: "boat" })], [false, true]);
  assert.deepEqual(map.groundAt({ x: 850, y: 400 }), { terrain: "swamp", cost: 3, speed: 1, zones: [] });
  assert.equal(map.groundAt({ x: 450, y: 550 }).zones[0], map.zone("cover"));

  const [inside, outside] = [
    { x: 740, y: 144 },
    { x: 640, y: 144 },
  ];
  const hit = map.raycast(outside, inside);
  assert.equal(hit?.door, map.door("postern"));
  assertNear(hit.distance, 44, 0.1);
  assertNear(hit.normal.x, -1);
  assertNear(map.slide(outside, inside).x, 684, 0.1);
  assert.equal(map.raycast(outside, { x: 600, y: 144 }), undefined);

  const random = (seed: number) => map.randomPoint(market, seed, { distance: 40 });
  assert.deepEqual(random(1), random(1));
  assert.notDeepEqual(random(1), random(2));
  assert.ok(distance(random(3), market) <= 40);
  const { triangles } = map.areaWithin(farm, 30);
  assert.ok(triangles.length > 0 && triangles.length % 6 === 0);
  assert.ok(triangles.every((value, at) => Math.abs(value - (at % 2 ? farm.y : farm.x)) < 32));
});

test("a grid route steps from cell to cell, and can be shaped", async () => {
  const map = await town();
  const [start, goal] = [
    { x: 152, y: 504 },
    { x: 312, y: 360 },
  ];
  const stepped = map.route(start, goal, { grid: 4 });
  assert.ok(stepped.points.every(({ x, y }) => x % 16 === 8 && y % 16 === 8));
  assert.ok(map.route(start, goal, { grid: 8, weight: 1.2 }).length < stepped.length);
  assert.ok(map.areaWithin(start, 16, { grid: 4 }).cells.some(({ cost }) => cost === 16));
  assert.ok(stepped.thinned().length < stepped.length);
  assert.ok(stepped.thinnedByAngle(0.1).points.length < stepped.points.length);

  const route = map.route(farm, keep);
  for (const shaped of [route.withMargin(9), route.rounded(10), route.splined(8)]) {
    assert.notDeepEqual(shaped.points, route.points);
    assert.ok(shaped.samples(2).every((point) => map.isWalkable(point)));
  }
  assertNear(distance(route.pointAt(5), farm), 5);
});

test("values of the wrong type are errors that name them, and harm nothing", async () => {
  const map = await town();
  for (const point of [undefined, null, [1, 2], { x: 1 }, { x: "1", y: "2" }, "farm"]) {
    assertFails("invalid", /^the goal must be given as \{ x, y \}/, () => map.route(farm, point as unknown as Point));
  }
  assertFails("not_finite", /^the start is not finite$/, () => map.route({ x: NaN, y: 0 }, farm));
  assertFails("invalid", /snap must be true or false/, () => map.route(farm, keep, { snap: "no" as never }));
  assertFails("invalid", /grid must be 4 or 8/, () => map.route(farm, keep, { grid: 5 as never }));
  assertFails("invalid", /options must be an object/, () => map.isWalkable(farm, "boat" as never));
  assertFails("invalid", /seed must be a whole number/, () => map.randomPoint(farm, 0.5));
  assertFails("invalid", /points must be an array/, () => map.routeThrough(farm as never));
  assertFails("invalid", /route must be/, () => map.blocks({} as never));
  assertFails("invalid", /true or false/, () => map.setDoorOpen("postern", undefined as never));
  assertFails("unknown_name", /no profile is named "ship"/, () => map.route(farm, keep, { profile: "ship" }));
  assert.ok(map.isReachable(farm, keep));
});
