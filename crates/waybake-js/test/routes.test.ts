/** `waybake/routes` is built with other flags and has functions cut out, so it is held against the whole runtime. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Crowd, type NavMap, type Route, loadMap } from "waybake";
import { bakeLevel } from "waybake/baker";
import * as small from "waybake/routes";
import { assertFails, bakeTown } from "./support.js";

const bytes = await bakeTown();

function answers(map: small.RouteMap, number: number): unknown[] {
  const spot = (at: number) => ({ x: ((at * 7919) % 4096) / 4, y: ((at * 6007) % 2560) / 4 });
  const [a, b, c] = [spot(number), spot(number + 1000), spot(number + 2000)];
  // It has none of the faster searches on a grid, which choose otherwise among routes of the same cost.
  const onGrid = { grid: number % 5 ? undefined : 8, cellByCell: true } as const;
  const options = { snap: number % 3 > 0, partial: true, range: number % 4, ...onGrid };
  map.setDoorOpen("keep gate", number % 2 === 0);
  const questions = [
    () => map.route(a, b, options),
    () => map.routeThrough([a, b, c], options),
    () => map.routeToNearest(a, [b, c], options),
    () => map.areaWithin(a, 50, options),
    () => map.randomPoint(a, number, options),
    () => [map.groundAt(a), map.nearestWalkable(a), map.raycast(a, b), map.slide(a, b)],
    () => map.route(a, { x: NaN, y: 0 }),
    () => map.door(`“gate” ${number}\n`),
  ];
  return questions.map((question) => {
    try {
      // It loads no custom properties.
      return JSON.stringify(question(), (key, value: unknown) => (key === "properties" ? undefined : value));
    } catch (error) {
      assert.ok(error instanceof small.WaybakeError, String(error));
      return error.message;
    }
  });
}

test("it gives the same answers and errors as the whole runtime", async () => {
  const [actual, expected] = [await small.loadMap(bytes), await loadMap(bytes)];
  for (let number = 0; number < 100; number++) assert.deepEqual(answers(actual, number), answers(expected, number));
  await assert.rejects(small.loadMap(bytes.map((byte, index) => (index === 5000 ? byte ^ 1 : byte))), {
    code: "damaged",
  });
});

test("what it leaves out is an error that says where to find it", async () => {
  const stretched = await bakeLevel({ width: 64, height: 64 }, { coordinates: { stretch: 2 } });
  await assert.rejects(small.loadMap(stretched.bytes), { code: "too_new", message: /but "waybake\/routes"/ });
  const map = await small.loadMap(bytes);
  const route = map.route(map.marker("farm").position, map.marker("keep").position);
  assertFails("invalid", /loaded by "waybake"/, () => new Crowd(map as unknown as NavMap));
  assertFails("invalid", /loaded by "waybake"/, () => (route as unknown as Route).rounded(4));
});
