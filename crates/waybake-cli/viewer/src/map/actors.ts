// Draws the route and the movers.

import type { Point } from "../geometry";
import type { Mover } from "../protocol";
import { chosenProfile, state } from "../state";
import { COLORS, type Pen, type Stroke } from "./pen";

/** In pixels of the screen, so that a mover shows at any zoom and with no radius. */
export const LEAST_MOVER_RADIUS = 4;

const ROUTE_STROKES: Stroke[] = [
  { color: COLORS.ink, width: 9, opacity: 0.35 },
  { color: COLORS.white, width: 6.5 },
  { color: COLORS.route, width: 3.5 },
];
const MOVER_COLORS: Record<Mover["status"], string> = {
  resting: COLORS.switchedOff,
  moving: COLORS.mover,
  yielding: COLORS.marker,
  waiting: COLORS.zone,
  unreachable: COLORS.closedDoor,
};

export function drawRoute(pen: Pen): void {
  const [route, ends] = [state.answer?.route, state.ends];
  if (!route || !ends) return;
  const { points, floors } = route;
  const isHere = (point: number) => floors[point] === state.world?.floor;
  const jumps = route.jumps.filter((jump) => isHere(jump) && isHere(jump + 1));
  const lasts = [...points.keys()].filter((at) => route.jumps.includes(at) || floors[at] !== floors[at + 1]);
  const stretches = (here: boolean) =>
    lasts.flatMap((last, index) =>
      isHere(last) === here ? [points.slice((lasts[index - 1] ?? -1) + 1, last + 1)] : [],
    );
  const walks = stretches(true);
  pen.lines(
    stretches(false),
    { color: COLORS.white, width: 4, dash: [5, 8] },
    { color: COLORS.route, width: 2, dash: [5, 8] },
  );
  // On ground that is seen aslant, the band is as wide as the body is where it is narrowest.
  const body = (2 * (chosenProfile()?.radius ?? 0) * pen.camera.zoom) / Math.max(state.world?.stretch ?? 1, 1);
  if (body > 0) pen.lines(walks, { color: COLORS.route, width: body, opacity: 0.2 });
  pen.lines(walks, ...ROUTE_STROKES);
  pen.lines(
    jumps.map((jump) => points.slice(jump, jump + 2)),
    ...ROUTE_STROKES.map((stroke): Stroke => ({ ...stroke, dash: [0.1, 11] })),
  );
  if (state.network !== "mesh") {
    for (const point of walks.flat()) pen.disc(point, 2, COLORS.white);
  }
  if (state.answer?.remarks.length) {
    const shortfalls = [
      [ends.start, ...points.slice(0, 1)],
      [...points.slice(-1), ends.goal],
    ];
    pen.lines(
      shortfalls,
      { color: COLORS.ink, width: 4, opacity: 0.4 },
      { color: COLORS.white, width: 1.5, dash: [3, 5] },
    );
  }
}

export function drawMovers(pen: Pen): void {
  const movers = state.frame?.movers ?? [];
  const stretch = state.world?.stretch ?? 1;
  const routes = movers.filter(({ ahead }) => ahead.length > 0).map(({ position, ahead }) => [position, ...ahead]);
  pen.lines(routes, { color: COLORS.mover, width: 1.5, opacity: 0.7 });
  for (const { number, position, facing, radius, status, isElsewhere } of movers) {
    const size = Math.max(radius * pen.camera.zoom, LEAST_MOVER_RADIUS);
    const along = (share: number): Point => [
      position[0] + (facing[0] * share * size) / pen.camera.zoom,
      position[1] + (facing[1] * share * size) / pen.camera.zoom / stretch,
    ];
    if (state.selection.has(number)) pen.disc(position, size + 2, COLORS.white, undefined, stretch);
    if (isElsewhere) {
      pen.disc(position, size - 0.5, null, { color: MOVER_COLORS[status], width: 2 }, stretch);
      continue;
    }
    pen.disc(position, size - 0.5, MOVER_COLORS[status], { color: COLORS.ink, width: 1.2 }, stretch);
    pen.disc(along(0.48), 0.27 * size, COLORS.white, undefined, stretch);
  }
}
