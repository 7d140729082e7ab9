import assert from "node:assert/strict";
import { test } from "node:test";
import { Crowd, Mover, loadMap } from "waybake";
import { assertFails, assertNear, bakeTown, distance, until } from "./support.js";

const town = await loadMap(await bakeTown());
const at = (name: string) => town.marker(name).position;
const WALKER = { radius: 6, speed: 120 };

test("a mover on its own waits at a link, and arrives", () => {
  const hero = new Mover(town, at("market"), { preset: "hero", ...WALKER });
  assert.deepEqual([hero.status, hero.goal], ["idle", undefined]);
  hero.goTo(at("island"));
  const { mover, link, exit } = until(hero, "link_reached");
  assert.equal(mover, hero);
  assert.equal(link, town.link("ferry"));
  assert.equal(hero.status, "at_link");
  hero.finishLink();
  assertNear(distance(hero.position, exit), 0);
  until(hero, "arrived");
  assertNear(distance(hero.position, at("island")), 0, 1);
});

test("each kind of order is obeyed, with its options", () => {
  const map = town.clone();
  const crowd = new Crowd(map);
  const [guard, dog] = [crowd.add(at("market"), WALKER), crowd.add(at("inn"), WALKER)];
  guard.goThrough([{ x: 450, y: 550 }, at("farm")], { dwell: 0.2 });
  assert.equal(until(crowd, "zone_entered").zone, map.zone("cover"));
  assert.equal(until(crowd, "dwelling").waypoint, 0);
  until(crowd, "arrived");

  dog.chase(guard, { range: 10 });
  assert.equal(until(crowd, "arrived").mover, dog);
  assert.ok(distance(dog.position, guard.position) < 23);
  dog.stop();

  map.setLinkOpen("ferry", false);
  guard.goTo(at("island"));
  until(crowd, "unreachable");
  guard.goTo(at("island"), { orElse: [at("market")] });
  assert.deepEqual(until(crowd, "goal_switched").goal, at("market"));

  guard.follow(map.route(guard.position, at("keep")));
  crowd.step(0.1);
  assert.deepEqual(guard.pointsAhead.at(-1), at("keep"));
  guard.moveGoal(at("inn"));
  until(crowd, "arrived");
  assertNear(distance(guard.position, at("inn")), 0, 1);
});

test("a blocked mover names what is in its way", () => {
  const crowd = new Crowd(town);
  const gate = [840, 855].map((x) => crowd.add({ x, y: 214 }, { ...WALKER, immovable: true }));
  const walker = crowd.add({ x: 848, y: 260 }, WALKER);
  assert.deepEqual([walker.stress, walker.lastBlocker], [0, undefined]);
  walker.goTo(at("keep"));
  const { blockers, times } = until(crowd, "blocked");
  const [first] = blockers;
  assert.ok(first?.type === "mover" && gate.includes(first.mover));
  assert.ok(walker.lastBlocker && gate.includes(walker.lastBlocker.mover));
  assert.deepEqual([times, walker.lastBlocker.times], [1, 1]);
  assert.ok(walker.stress > 0 && walker.stress < 1);
});

test("positions, velocities and facings come as arrays, in which a removed mover leaves a gap", () => {
  const crowd = new Crowd(town);
  const [first, second] = [crowd.add(at("farm"), WALKER), crowd.add(at("keep"), WALKER)];
  const { positions } = crowd;
  assert.deepEqual([...positions], [144, 504, 904, 128]);
  second.setFacing({ x: 0, y: -2 });
  assert.deepEqual([...crowd.facings.subarray(2)], [0, -1]);
  second.steer({ x: -50, y: 0 });
  crowd.step(0.5);
  assert.equal(crowd.positions, positions);
  assert.deepEqual([...positions.subarray(2)], [second.position.x, second.position.y]);
  assertNear(crowd.velocities[2] ?? NaN, -50, 1);
  assert.deepEqual(
    [second.status, second.velocity.x, second.facing.x],
    ["steered", crowd.velocities[2], crowd.facings[2]],
  );

  crowd.remove(first);
  assert.deepEqual([...crowd.positions.subarray(0, 2), crowd.size], [NaN, NaN, 1]);
  const third = crowd.add(at("inn"), WALKER);
  assert.deepEqual([third.index, crowd.has(first), crowd.get(first.id)], [first.index, false, undefined]);
  assert.deepEqual(
    [...crowd].map(({ id }) => id),
    [second.id, third.id],
  );
  assertFails("unknown_id", /no such mover/, () => first.position);
  assertFails("unknown_id", /no such mover/, () => first.goTo(at("inn")));
  third.setPosition(at("farm"));
  assert.equal(crowd.positions[0], 144);
});

test("a clone replays bit for bit, on a map of its own", () => {
  const map = town.clone();
  const crowd = new Crowd(map);
  for (let seed = 0; seed < 30; seed++)
    crowd.add(map.randomPoint(at("farm"), seed, { distance: 60 }), WALKER).goTo(at("inn"));
  crowd.step(0.5);
  const snapshot = crowd.clone(map.clone());
  crowd.step(3);
  map.setDoorOpen("farm gate", false);
  assert.notDeepEqual(snapshot.positions, crowd.positions);
  snapshot.step(3);
  assert.deepEqual(snapshot.positions, crowd.positions);
  for (const mover of crowd) {
    assert.deepEqual(snapshot.get(mover.id)?.position, mover.position);
    assertFails("unknown_id", /no such mover/, () => snapshot.remove(mover));
  }
  snapshot.free();
  assertFails("freed", /crowd has been freed/, () => snapshot.positions);
});

test("followers take their places", () => {
  const crowd = new Crowd(town);
  const [leader, follower] = [crowd.add({ x: 760, y: 304 }, WALKER), crowd.add({ x: 700, y: 304 }, WALKER)];
  leader.setFacing({ x: 1, y: 0 });
  crowd.form(leader, [follower], { offsets: [{ x: -20, y: 10 }] });
  crowd.step(4);
  assertNear(distance(follower.position, { x: 740, y: 314 }), 0, 3);
});

test("settings and budgets read back as they were given", () => {
  const crowd = new Crowd(town);
  const mover = crowd.add(at("farm"), { preset: "vehicle", ...WALKER, profile: "cart" });
  assert.deepEqual([mover.settings.forwardOnly, mover.settings.profile], [true, town.profile("cart")]);
  const settings = {
    radius: 5,
    speed: 60,
    acceleration: 200,
    braking: 300,
    smoothing: 0.25,
    turnRate: 7,
    forwardOnly: false,
    lookAhead: 11,
    cornerMargin: 2,
    strayDistance: 70,
    replanCooldown: 0.5,
    separation: 3,
    priority: -4,
    immovable: true,
    pushThroughAfter: 6,
    turnDamping: 0.125,
    avoidanceDistance: 44,
    avoidanceStrength: 1.5,
    avoidsTraffic: false,
    rooted: true,
    team: 31,
    makesWayFor: 2 ** 31 + 1,
    layers: 6,
    collidesWith: 0xff00,
    keys: 2 ** 31 + 2,
    opensDoors: true,
    extraCosts: 5,
    gridSteps: 0,
    detail: "route_only",
    profile: undefined,
  } as const;
  mover.setSettings(settings);
  assert.deepEqual(mover.settings, settings);
  mover.setSettings({ ...WALKER, makesWayFor: 1 << 31, collidesWith: ~(1 << 15) });
  assert.deepEqual([mover.settings.makesWayFor, mover.settings.collidesWith], [2 ** 31, 0x7fff]);

  crowd.setBudget({ plans: 1 });
  assert.deepEqual(crowd.budget, { plans: 1, thoughts: Infinity });
  for (const name of ["inn", "market", "keep"]) crowd.add(at(name), WALKER).goTo(at("farm"));
  crowd.step(1 / 60);
  assert.deepEqual([crowd.work.plans, crowd.work.waitingPlans], [1, 2]);
});

test("detail falls while steps are too slow, and rises again", () => {
  const crowd = new Crowd(town);
  const limitAfter = (seconds: number) => {
    for (let report = 0; report < 600; report++) crowd.adaptDetail(seconds, 0.004);
    return crowd.detailLimit;
  };
  assert.deepEqual([crowd.detailLimit, limitAfter(0.01), limitAfter(0.001)], ["full", "minimal", "full"]);
});

test("bad input is an error, and harms nothing", () => {
  const crowd = new Crowd(town);
  const error = assertFails("in_wall", /in a wall/, () => crowd.add({ x: 370, y: 430 }, WALKER));
  assert.ok(error.nearest);
  const printed = /is (\S+),(\S+)$/.exec(error.message)?.slice(1).map(Number).map(Math.fround);
  assert.deepEqual(printed, [error.nearest.x, error.nearest.y]);
  const mover = crowd.add(error.nearest, WALKER);
  assertFails("invalid", /speed must be a number/, () => crowd.add(at("inn"), { radius: 6 } as never));
  assertFails("invalid", /preset must be "hero"/, () => crowd.add(at("inn"), { ...WALKER, preset: "orc" as never }));
  assertFails("invalid", /priority must be a whole number/, () => mover.setSettings({ ...WALKER, priority: 300 }));
  assertFails("invalid", /team must be .* 0 to 31/, () => mover.setSettings({ ...WALKER, team: 256 }));
  assertFails("invalid", /layers must be a mask of 16 bits/, () => mover.setSettings({ ...WALKER, layers: 1 << 16 }));
  assertFails("invalid", /makesWayFor must be a mask/, () => mover.setSettings({ ...WALKER, makesWayFor: 0.5 }));
  assertFails("invalid", /speed must be/, () => mover.setSpeed(-1));
  assertFails("not_finite", /velocity/, () => mover.setVelocity({ x: NaN, y: 0 }));
  assertFails("invalid", /allowed time must be above 0/, () => crowd.adaptDetail(0.01, 0));
  assertFails("invalid", /bake the map with that radius/, () => mover.setSettings({ ...WALKER, radius: 40 }));
  assertFails("not_finite", /time step/, () => crowd.step(NaN));
  assertFails("invalid", /waiting at a link/, () => mover.finishLink());
  assertFails("invalid", /await loadMap/, () => new Crowd(Promise.resolve(town) as never));
  assert.deepEqual([crowd.size, mover.position, mover.settings.radius], [1, error.nearest, 6]);
});
