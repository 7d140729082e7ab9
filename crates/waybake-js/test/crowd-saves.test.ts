import assert from "node:assert/strict";
import { test } from "node:test";
import { Crowd, Mover, loadMap } from "waybake";
import { assertFails, bakeTown } from "./support.js";

const town = await loadMap(await bakeTown());
const at = (name: string) => town.marker(name).position;
const WALKER = { radius: 6, speed: 120 };

test("a restored crowd has the same movers in the same order, and goes on bit for bit", () => {
  const crowd = new Crowd(town);
  const [gone, guard] = [crowd.add(at("inn"), WALKER), crowd.add(at("market"), WALKER)];
  crowd.remove(gone);
  const dog = crowd.add(at("inn"), { preset: "minion", ...WALKER });
  guard.patrol([at("farm"), at("market")], { dwell: 0.5 });
  dog.chase(guard);
  crowd.step(1.5);

  const restored = Crowd.restore(town, crowd.save());
  assert.deepEqual(
    Array.from(restored, ({ id }) => id),
    [guard.id, dog.id],
  );
  assert.equal(restored.get(gone.id), undefined);
  assert.deepEqual(restored.get(guard.id)?.presentOrder, guard.presentOrder);
  const start = crowd.checksum();
  for (let step = 0; step < 600; step++) {
    for (const each of [crowd, restored]) each.step(1 / 60);
    assert.deepEqual(restored.positions, crowd.positions);
    assert.equal(restored.checksum(), crowd.checksum());
  }
  assert.notEqual(crowd.checksum(), start);
});

test("a restored mover goes on bit for bit, and its events name it", () => {
  const hero = new Mover(town, at("market"), { preset: "hero", ...WALKER });
  hero.goTo(at("farm"));
  hero.step(0.5);
  const restored = Mover.restore(town, hero.save());
  for (const each of [hero, restored]) each.step(20);
  assert.deepEqual([restored.position, restored.checksum()], [hero.position, hero.checksum()]);
  assert.equal(restored.events.find(({ type }) => type === "arrived")?.mover, restored);
});

test("a bad save is refused with the cause", () => {
  const save = new Crowd(town).save();
  assertFails("damaged", /cut short/, () => Crowd.restore(town, save.slice(0, -1)));
  assertFails("not_a_save", /not a waybake save/, () => Crowd.restore(town, new Uint8Array(40)));
  assertFails("not_a_save", /not a save of a mover/, () => Mover.restore(town, save));
  assertFails("invalid", /the save must be/, () => Crowd.restore(town, "save" as never));
});
