/** Timing routers against each other on a map of cells. */
import EasyStar from "easystarjs";
import type { Point } from "waybake";
import { type Cells, seeded } from "./maps.js";

/** In pixels. */
export const CELL = 16;

/** Takes two cells, and gives the points of the route between their centres, in pixels or in cells. */
export type Router = (start: Point, goal: Point) => readonly Point[];

export const centre = ({ x, y }: Point) => ({ x: (x + 0.5) * CELL, y: (y + 0.5) * CELL });
export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

function lengthOf(points: readonly Point[]): number {
  return sum(points.map(({ x, y }, at) => Math.hypot(x - (points[at - 1]?.x ?? x), y - (points[at - 1]?.y ?? y))));
}

/** At its best: it answers at once, with no limit on iterations. Like waybake's grid, it cuts no corners. */
export function easystar(cells: Cells): Router {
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
export function race(routers: Router[], queries: [Point, Point][], passes: number) {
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

export function levelOf(cells: Cells) {
  return { width: (cells[0]?.length ?? 0) * CELL, height: cells.length * CELL, walls: [{ cells, cellSize: CELL }] };
}

/** Random pairs of open cells, the same each time. */
export function queriesOn(
  cells: Cells,
  count: number,
  isJoined: (start: Point, goal: Point) => boolean,
): [Point, Point][] {
  const open = cells.flatMap((row, y) => row.flatMap((cell, x) => (cell ? [] : [{ x, y }])));
  const random = seeded(1);
  const queries: [Point, Point][] = [];
  while (queries.length < count) {
    const [start, goal] = [open[random(open.length)], open[random(open.length)]];
    if (!start || !goal) throw new Error("the map has no open cell");
    if (isJoined(start, goal)) queries.push([start, goal]);
  }
  return queries;
}
