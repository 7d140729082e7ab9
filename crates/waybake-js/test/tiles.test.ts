import assert from "node:assert/strict";
import { test } from "node:test";
import { bakeLevel } from "waybake/baker";
import { loadMap } from "waybake";
import { assertFails, assertNear } from "./support.js";

const tileLayout = { orientation: "hexagonal", width: 56, height: 64, side: 32 } as const;
const { bytes } = await bakeLevel({ width: 448, height: 400, tileLayout }, { grid: { cell: "tile" } });
const map = await loadMap(bytes);
const at = (column: number, row: number) => map.cellPosition({ column, row });

test("a point has a hexagon, and a hexagon a centre and six corners", () => {
  assert.deepEqual(at(2, 1), { x: 168, y: 80 });
  assert.deepEqual(map.cellAt({ x: 170, y: 52 }), { column: 2, row: 1 });
  assert.deepEqual(map.cellCorners({ column: 0, row: 0 })[0], { x: 28, y: 0 });
  assert.equal(map.gridStep(), 56);
  assertFails("invalid", /whole numbers/, () => at(0.5, 0));
  assertFails("invalid", /hexagons/, () => map.route(at(0, 0), at(1, 1), { grid: 8 }));
});

test("a route goes round a foe and through an ally, and tells its cells", () => {
  const [start, next, goal] = [at(1, 2), at(2, 2), at(3, 2)];
  const straight = map.route(start, goal, { grid: 6, passOnly: [next] }).cells();
  assert.deepEqual(
    straight.map(({ column, row, cost, before }) => [column, row, cost, before]),
    [
      [1, 2, 0, undefined],
      [2, 2, 56, 0],
      [3, 2, 112, 1],
    ],
  );
  assertNear(map.route(start, goal, { grid: 6, blocked: [next], payOnEntering: true }).cost, 168);
  assert.equal(map.searchedCells()[0]?.estimate, 112);
  assert.equal(map.routeToNearest(start, [next, goal], { grid: 6, passOnly: [next] }).index, 1);
  const { cells } = map.areaWithin(start, map.gridStep(), { grid: 6, blocked: [at(0, 2)], passOnly: [next] });
  assert.deepEqual([cells.length, cells.filter((cell) => cell.canStop).length], [6, 5]);
});

test("a finer grid is searched tile by tile on request", async () => {
  const fine = await loadMap((await bakeLevel({ width: 64, height: 16 }, { grid: { divisions: 4 } })).bytes);
  const steps = (byTile: boolean) => fine.route({ x: 1, y: 1 }, { x: 63, y: 1 }, { grid: 4, byTile }).points.length;
  assert.deepEqual([steps(false), steps(true)], [16, 4]);
  assert.deepEqual(fine.cellAt({ x: 63, y: 1 }, { byTile: true }), { column: 3, row: 0 });
});
