/** Prints a row for each generated map, whose blob `nowasm.ts` has put in this folder. */
import { readFileSync } from "node:fs";
import { mapFromBytes } from "waybake/nowasm";
import { generatedMaps } from "./maps.js";
import { type Router, centre, easystar, queriesOn, race } from "./race.js";

const engine = typeof WebAssembly === "undefined" ? "jitless" : "compiling";
for (const [name, cells] of generatedMaps()) {
  const began = performance.now();
  const map = mapFromBytes(readFileSync(`${name}.nav`));
  const loading = performance.now() - began;
  const queries = queriesOn(cells, 20, (start, goal) => map.isReachable(centre(start), centre(goal)));
  const onMesh: Router = (start, goal) => map.route(centre(start), centre(goal)).points;
  const [ours = NaN, peer = NaN] = race([onMesh, easystar(cells)], queries, 3).map(({ microseconds }) => microseconds);
  const figures = [loading, ours, peer].map((figure) => figure.toFixed(0));
  console.log(`| ${[name, engine, ...figures, `${(peer / ours).toFixed(1)}×`].join(" | ")} |`);
}
