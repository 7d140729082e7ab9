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
import { loadMap } from "waybake";
import { bakeLevel } from "waybake/baker";
import { type Cells, generatedMaps, parseMovingAi } from "./maps.js";
import { CELL, type Router, centre, easystar, levelOf, queriesOn, race, sum } from "./race.js";

async function compare(cells: Cells, count: number, passes: number) {
  const began = performance.now();
  const { bytes } = await bakeLevel(levelOf(cells), { grid: {} });
  const bakeSeconds = (performance.now() - began) / 1000;
  const map = await loadMap(bytes);

  const queries = queriesOn(cells, count, (start, goal) => map.isReachable(centre(start), centre(goal), { grid: 8 }));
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
