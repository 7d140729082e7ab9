/**
 * Routes through the npm package beside `easystarjs`, on the same maps and queries in one run.
 *
 *     npm run bench -- [--queries N] [--passes N] [MAP.map ...]
 *
 * Maps are in the Moving AI format, and are generated if none is named. Each query keeps its best time of the passes.
 */
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import EasyStar from "easystarjs";
import { type Point, loadMap } from "waybake";
import { bakeLevel } from "waybake/baker";
import { type Cells, generatedMaps, parseMovingAi, seeded } from "./maps.js";

/** In pixels. */
const CELL = 16;

/** Takes two cells, and gives the points of the route between their centres, in pixels or in cells. */
type Router = (start: Point, goal: Point) => readonly Point[];

const centre = ({ x, y }: Point) => ({ x: (x + 0.5) * CELL, y: (y + 0.5) * CELL });
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

function lengthOf(points: readonly Point[]): number {
  return sum(points.map(({ x, y }, at) => Math.hypot(x - (points[at - 1]?.x ?? x), y - (points[at - 1]?.y ?? y))));
}

/** At its best: it answers at once, with no limit on iterations. Like waybake's grid, it cuts no corners. */
function easystar(cells: Cells): Router {
  const finder = new EasyStar.js();
  finder.setGrid(cells);
  finder.setAcceptableTiles([0]);
  finder.enableDiagonals();
  finder.disableCornerCutting();
  finder.enableSync();
  return (start, goal) => {
    let route: Point[] = [];
    finder.findPath(start.x, start.y, goal.x, goal.y, (found: Point[] | null) => {
      if (!found) throw new Error("easystarjs finds no route where waybake does");
      route = found;
    });
    finder.calculate();
    return route;
  };
}

/** The routers take turns, so that a slow spell of the machine falls on all of them. */
function race(routers: Router[], queries: [Point, Point][], passes: number) {
  const entries = routers.map((router) => ({
    router,
    length: sum(queries.map((query) => lengthOf(router(...query)))),
    best: queries.map(() => Infinity),
  }));
  for (let pass = 0; pass < passes; pass++) {
    for (const { router, best } of entries) {
      for (const [index, [start, goal]] of queries.entries()) {
        const began = performance.now();
        router(start, goal);
        best[index] = Math.min(performance.now() - began, best[index] ?? Infinity);
      }
    }
  }
  return entries.map(({ length, best }) => ({ length, microseconds: (1000 * sum(best)) / queries.length }));
}

async function compare(cells: Cells, count: number, passes: number) {
  const level = {
    width: (cells[0]?.length ?? 0) * CELL,
    height: cells.length * CELL,
    walls: [{ cells, cellSize: CELL }],
  };
  const began = performance.now();
  const { bytes } = await bakeLevel(level, { grid: {} });
  const bakeSeconds = (performance.now() - began) / 1000;
  const map = await loadMap(bytes);

  const open = cells.flatMap((row, y) => row.flatMap((cell, x) => (cell ? [] : [{ x, y }])));
  const random = seeded(1);
  const queries: [Point, Point][] = [];
  while (queries.length < count) {
    const [start, goal] = [open[random(open.length)], open[random(open.length)]];
    if (!start || !goal) throw new Error("the map has no open cell");
    if (map.isReachable(centre(start), centre(goal), { grid: 8 })) queries.push([start, goal]);
  }
  const onMesh: Router = (start, goal) => map.route(centre(start), centre(goal)).points;
  const onGrid: Router = (start, goal) => map.route(centre(start), centre(goal), { grid: 8 }).points;
  // The engine optimises WebAssembly only once it is hot, as it is in a game after a few frames.
  for (let round = 0; round < 5000 / count; round++) for (const query of queries) onMesh(...query);
  const [mesh, grid, peer] = race([onMesh, onGrid, easystar(cells)], queries, passes);
  if (!mesh || !grid || !peer) throw new Error("a router is missing");
  map.free();

  const longer = (length: number) => `+${(100 * (length / mesh.length - 1)).toFixed(1)}%`;
  const speedUp = peer.microseconds / mesh.microseconds;
  const times = [mesh, grid, peer].map(({ microseconds }) => microseconds.toFixed(1));
  const columns = [...times, `${speedUp.toFixed(0)}×`, longer(grid.length), longer(peer.length * CELL)];
  return { speedUp, columns: [...columns, bakeSeconds.toFixed(2)] };
}

const { values, positionals } = parseArgs({
  options: { queries: { type: "string", default: "100" }, passes: { type: "string", default: "3" } },
  allowPositionals: true,
});
const [count, passes] = [Number(values.queries), Number(values.passes)];
if (!(count >= 1 && passes >= 1)) throw new Error("--queries and --passes must be 1 or more");
const named = positionals.map((path) => [basename(path, ".map"), parseMovingAi(readFileSync(path, "utf8"))] as const);

console.log(`Node ${process.version} on ${cpus()[0]?.model ?? "an unknown processor"}, ${count} queries a map\n`);
console.log(
  "| map | waybake, µs | its grid, µs | easystarjs, µs | speed-up | grid's length | easystarjs's length | bake, s |",
);
console.log(`|---${"|--:".repeat(7)}|`);
const speedUps: number[] = [];
for (const [name, cells] of named.length > 0 ? named : generatedMaps()) {
  const { speedUp, columns } = await compare(cells, count, passes);
  console.log(`| ${[name, ...columns].join(" | ")} |`);
  speedUps.push(speedUp);
}
console.log(`\nGeometric mean speed-up: ${Math.exp(sum(speedUps.map(Math.log)) / speedUps.length).toFixed(0)}×`);
