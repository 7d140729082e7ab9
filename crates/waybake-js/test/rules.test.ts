import assert from "node:assert/strict";
import { test } from "node:test";
import { Mover, loadMap } from "waybake";
import { assertFails, assertNear, bakeTown, box, until } from "./support.js";

const town = await loadMap(await bakeTown());
const [farm, keep] = [town.marker("farm").position, town.marker("keep").position];

test("a locked door or link is closed to all without a key", () => {
  const map = town.clone();
  map.lockDoor("keep gate", 1 << 31);
  assert.equal(map.doorLock("keep gate"), 2 ** 31);
  assert.deepEqual([map.isReachable(farm, keep), map.isReachable(farm, keep, { keys: ~0 })], [false, true]);
  const island = { x: 852, y: 576 };
  map.lockLink("ferry", 2);
  assert.equal(map.linkLock("ferry"), 2);
  assert.deepEqual([map.isReachable(farm, island), map.isReachable(farm, island, { keys: 2 })], [false, true]);
  assertFails("invalid", /mask of 32 bits/, () => map.lockDoor("keep gate", 0.5));
});

test("a mover that opens doors stops before one, and goes on when the game has opened it", () => {
  const map = town.clone();
  map.setDoorOpen("keep gate", false);
  map.setOpeningCost("keep gate", 30);
  assert.deepEqual([map.openingCost("keep gate"), map.openingCost("postern")], [30, undefined]);
  assertNear(map.cost(farm, keep, { opensDoors: true }), town.cost(farm, keep) + 30, 2);
  const guard = new Mover(map, farm, { radius: 6, speed: 120, opensDoors: true });
  guard.goTo(keep);
  map.setDoorOpen(until(guard, "door_reached").door, true);
  until(guard, "arrived");
});

test("extra costs count only for those that mind their layer", () => {
  const map = town.clone();
  const plain = map.cost(farm, keep);
  map.setExtraCosts(3, [{ centre: keep, radius: 20, cost: 4 }]);
  map.setExtraCosts(4, [{ polygon: box(farm.x - 10, farm.y - 10, farm.x + 10, farm.y + 10), cost: 10 }]);
  assert.equal(map.cost(farm, keep), plain);
  assertNear(map.cost(farm, keep, { extraCosts: 1 << 3 }), plain + 80, 5);
  assertNear(map.cost(farm, keep, { extraCosts: 1 << 4 }), plain + 110, 15);
  assertFails("invalid", /from 0 to 31/, () => map.setExtraCosts(32, []));
});

test("a mover that is locked to tiles ends on the centre of one", () => {
  const hero = new Mover(town, farm, { radius: 6, speed: 120, gridSteps: 4 });
  hero.goTo({ x: 310, y: 357 });
  until(hero, "arrived");
  assert.deepEqual(hero.position, { x: 312, y: 360 });
});
