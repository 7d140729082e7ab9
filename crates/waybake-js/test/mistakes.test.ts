/** What games get wrong, and the calls that spare them a `try`. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Crowd, type Point, bakeLevel, mapFromBytes } from "waybake/baker";
import { assertFails, bakeTown, box, until } from "./support.js";

const bytes = await bakeTown();
const [farm, keep, inWall] = [
  { x: 144, y: 504 },
  { x: 904, y: 128 },
  { x: -50, y: 0 },
];
const walker = { radius: 6, speed: 80 };

const destroyed = new Error("the sprite has been destroyed");
/** An object whose field of that name throws. */
function failing<Shape extends object>(shape: Shape, name: string): Shape {
  const get = () => {
    throw destroyed;
  };
  return Object.defineProperty(shape, name, { get, enumerable: true });
}

test("a getter that throws harms nothing, however often", async () => {
  const map = mapFromBytes(bytes);
  const crowd = new Crowd(map);
  const mover = crowd.add(farm, walker);
  const sprite = failing({ ...keep }, "y");
  const calls = [
    () => map.route(farm, sprite),
    () => map.route(farm, keep, failing({}, "snap")),
    () => map.routeThrough(failing([farm, keep], "1")),
    () => map.placeObstacle([...box(0, 0, 9, 9), sprite]),
    () => map.edit([{ type: "paint", polygon: box(0, 0, 9, 9), paint: { costs: failing({}, "cart") } }]),
    () => crowd.add(farm, failing({ ...walker }, "team")),
    () => crowd.moversWithin(sprite, 10),
    () => mover.goTo(sprite),
    () => mover.goTo(keep, failing({}, "range")),
    () => mover.setPosition(sprite),
    () => mover.changeSettings(failing({}, "turnRate")),
  ];
  const before = [map.checksum(), crowd.checksum()];
  for (let round = 0; round < 2000; round++) for (const call of calls) assert.throws(call, destroyed);
  await assert.rejects(bakeLevel(failing({ width: 9, height: 9 }, "walls")), destroyed);
  assert.deepEqual([map.checksum(), crowd.checksum()], before);
  mover.goTo(keep);
  until(crowd, "arrived");
});

test("a getter may read the crowd that it is given to", () => {
  const crowd = new Crowd(mapFromBytes(bytes));
  const [guard, thief] = [crowd.add(farm, walker), crowd.add(keep, walker)];
  const sprite = new Proxy({} as Point, { get: (_, axis: "x" | "y") => thief.position[axis] });
  guard.goTo(sprite);
  assert.deepEqual(guard.presentOrder?.goTo, keep);
});

test("an unknown option warns once, with the nearest name", async ({ mock }) => {
  const warn = mock.method(console, "warn", () => undefined);
  const map = mapFromBytes(bytes);
  for (let round = 0; round < 3; round++) {
    map.route(farm, keep, { snap: true, parital: true } as object);
    const mover = new Crowd(map).add(farm, { ...walker, turn_rate: 3 } as typeof walker);
    mover.goTo(keep, { Range: 3 } as object);
    mover.setSettings(mover.settings);
    mover.order(mover.presentOrder ?? {});
    await bakeLevel({ width: 9, height: 9 }, { radious: 3 } as object);
  }
  const names = warn.mock.calls.map((call) => String(call.arguments[0]).match(/(?<=")\w+(?=")/g));
  assert.deepEqual(names, [
    ["parital", "partial"],
    ["turn_rate", "turnRate"],
    ["Range", "range"],
    ["radious", "radius"],
  ]);
});

test("a route can be asked for without a throw, but a wrong argument still throws", () => {
  const map = mapFromBytes(bytes);
  assert.deepEqual(map.tryRoute(farm, keep), map.route(farm, keep));
  assert.deepEqual(map.tryRouteThrough([farm, keep]), map.routeThrough([farm, keep]));
  assert.equal(map.tryRouteToNearest(farm, [inWall, keep])?.index, 1);
  const none = [map.tryRoute(inWall, keep), map.tryRouteThrough([farm, inWall]), map.tryRouteToNearest(farm, [inWall])];
  assert.deepEqual(none, [undefined, undefined, undefined]);
  assertFails("not_finite", /goal/, () => map.tryRoute(farm, { x: NaN, y: 0 }));
});

test("some settings change and the rest stay", () => {
  const mover = new Crowd(mapFromBytes(bytes)).add(farm, { ...walker, team: 3, pushThroughAfter: 2 });
  const before = mover.settings;
  mover.changeSettings({ turnRate: 6 });
  assert.deepEqual(mover.settings, { ...before, turnRate: 6 });
  mover.changeSettings({ speed: 160, braking: 50, pushThroughAfter: null });
  const { speed, acceleration, braking, pushThroughAfter, team } = mover.settings;
  assert.deepEqual([speed, braking, pushThroughAfter, team], [160, 50, undefined, 3]);
  assert.ok(acceleration > before.acceleration);
  assertFails("invalid", /team/, () => mover.changeSettings({ turnRate: 1, team: 99 }));
  assert.equal(mover.settings.turnRate, 6);
});

test("planAll plans for everyone, whatever the budget", () => {
  const map = mapFromBytes(bytes);
  const crowd = new Crowd(map);
  crowd.setBudget({ plans: 1 });
  for (let seed = 0; seed < 20; seed++)
    crowd.add(map.randomPoint(farm, seed), walker).goTo(map.randomPoint(farm, 99 + seed));
  crowd.planAll();
  assert.deepEqual(new Set([...crowd].map(({ status }) => status)), new Set(["moving"]));
});

test("names in any script go in and come out", async () => {
  const name = "tor 100% é 门 🚪";
  const doors = [{ name, shape: { x: 4, y: 0, width: 1, height: 9 } }];
  const map = mapFromBytes((await bakeLevel({ width: 9, height: 9, doors })).bytes);
  assert.equal(map.door(name).name, name);
  assertFails("unknown_name", /\ufffd/, () => map.door("\ud83d"));
});
