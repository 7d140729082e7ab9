/** Orders as data, groups, speeds, and finding the movers to give orders about. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Crowd, type CrowdMover, type Order, bakeLevel, mapFromBytes } from "waybake/baker";
import { assertFails, assertNear, distance, until } from "./support.js";

const field = mapFromBytes((await bakeLevel({ width: 1000, height: 400 }, { radius: 6 })).bytes);
const WALKER = { radius: 6, speed: 120 };
const [NEAR, FAR] = [
  { x: 300, y: 100 },
  { x: 800, y: 200 },
];

/** A crowd that stands in a row along the x axis. */
function row(count: number, spacing = 20, map = field): [Crowd, CrowdMover, ...CrowdMover[]] {
  const crowd = new Crowd(map);
  const add = (place: number) => crowd.add({ x: 100 + spacing * place, y: 200 }, WALKER);
  return [crowd, add(0), ...Array.from({ length: count - 1 }, (_, place) => add(place + 1))];
}

function run(crowd: Crowd, seconds: number): void {
  for (let step = 0; step < 60 * seconds; step++) crowd.step(1 / 60);
}

test("an order reads back as it was given, and can be given again", () => {
  const [crowd, mover, other] = row(2);
  assert.equal(other?.presentOrder, undefined);
  const options = { dwell: 0.5, range: 9, orElse: [NEAR], partial: true, speed: 50, patience: 7 };
  const route = field.route(mover.position, FAR);
  const targets: Order[] = [{ goTo: FAR }, { goThrough: [NEAR, FAR] }, { patrol: [FAR] }, { follow: route }];
  for (const target of [...targets, { chase: other }]) {
    mover.order({ ...target, ...options });
    const saved: Order = mover.presentOrder ?? assert.fail("it has no order");
    assert.deepEqual(saved, { ...target, ...options });
    mover.stop();
    assert.equal(mover.presentOrder, undefined);
    mover.order(saved);
    assert.deepEqual(mover.presentOrder, saved);
  }
  mover.goTo(NEAR);
  const defaults = { dwell: 0, range: 0, orElse: [], partial: false, speed: undefined, patience: 3 };
  assert.deepEqual(mover.presentOrder, { goTo: NEAR, ...defaults });
  until(crowd, "arrived");

  for (const bad of [{}, undefined, { goTo: FAR, patrol: [FAR] }])
    assertFails("invalid", /order must be an object with one of goTo/, () => mover.order(bad as never));
  assertFails("invalid", /speed must be above 0/, () => mover.goTo(FAR, { speed: 0 }));
  assertFails("invalid", /different movers/, () => crowd.orderGroup([mover, mover], { goTo: FAR }));
  assertFails("unknown_id", /no such mover/, () => row(1)[0].orderGroup([mover], { goTo: FAR }));
  assert.equal(mover.status, "arrived");
});

test("a group keeps its arrangement, or takes a formation", () => {
  const [crowd, ...movers] = row(3, 30);
  crowd.orderGroup(crowd, { goTo: FAR });
  run(crowd, 10);
  for (const [place, mover] of movers.entries())
    assertNear(distance(mover.position, { x: 770 + 30 * place, y: 200 }), 0, 3);

  crowd.orderGroup(movers, { goTo: { x: 200, y: 200 } }, { shape: "line", spacing: 40 });
  run(crowd, 10);
  for (const y of [160, 200, 240]) assert.equal(crowd.moversWithin({ x: 200, y }, 0).length, 1);
});

test("a speed holds for one order, or for good, and 0 roots a mover", () => {
  const [crowd, mover] = row(1);
  mover.goTo(FAR, { speed: 30 });
  run(crowd, 2);
  assertNear(mover.velocity.x, 30, 0.5);

  mover.goTo(FAR);
  mover.setSpeed(0);
  run(crowd, 2);
  assert.deepEqual([mover.status, mover.velocity, mover.settings.rooted], ["waiting", { x: 0, y: 0 }, true]);
  mover.setSpeed(240);
  assert.deepEqual([mover.settings.speed, mover.settings.acceleration], [240, 960]);
  until(crowd, "arrived");

  mover.setVelocity({ x: 0, y: 100 });
  assert.deepEqual(mover.velocity, { x: 0, y: 100 });
});

test("a mover that a building lands on says where it was", () => {
  const map = field.clone();
  const [crowd] = row(1, 0, map);
  map.placeObstacle([
    { x: 70, y: 170 },
    { x: 140, y: 170 },
    { x: 140, y: 240 },
    { x: 70, y: 240 },
  ]);
  assert.deepEqual(until(crowd, "moved_out").from, { x: 100, y: 200 });
});

test("movers are found by distance, the nearest first", () => {
  const [crowd, ...movers] = row(40);
  const indexesWithin = (reach: number) => crowd.moversWithin({ x: 145, y: 200 }, reach).map(({ index }) => index);
  assert.deepEqual([indexesWithin(0), indexesWithin(20)], [[2], [2, 3, 1]]);

  const [start, asked] = [{ x: 0, y: 200 }, [] as number[]];
  assert.equal(crowd.nearestMover(start), movers[0]);
  assert.equal(crowd.nearestMover(start, 50), undefined);
  assert.equal(
    crowd.nearestMover(start, Infinity, ({ index }) => asked.push(index) > 30),
    movers[30],
  );
  assert.deepEqual(asked, [...Array(31).keys()]);
  assert.equal(
    crowd.nearestMover(start, Infinity, () => false),
    undefined,
  );
  assertFails("invalid", /distance must be/, () => crowd.nearestMover(start, -1));
  assertFails("invalid", /filter must be a function/, () => crowd.nearestMover(start, 1, 5 as never));
});

test("a filter may throw, and may change the crowd", () => {
  const [crowd, first, ...others] = row(20);
  const start = first.position;
  assert.throws(() => crowd.nearestMover(start, Infinity, () => assert.fail("from the filter")), /from the filter/);

  const asked: CrowdMover[] = [];
  const found = crowd.nearestMover(start, Infinity, (mover) => {
    asked.push(mover);
    if (mover === first) for (const other of others.slice(0, -1)) crowd.remove(other);
    crowd.step(1 / 60);
    return mover !== crowd.nearestMover(start);
  });
  assert.ok(found === others.at(-1) && asked.length === 2);
  first.goTo(NEAR);
  assert.equal(until(crowd, "arrived").mover, first);
});
