// What a click at a point would act on.

import { cornersOf, distance, type Point, touches } from "../geometry";
import type { Action, Brush, Mover, Probe, World } from "../protocol";
import { state, type Tool } from "../state";
import { brushName, capitalised, figure } from "../words";
import { LEAST_MOVER_RADIUS } from "./actors";

/** In pixels of the screen. */
const REACH = 5;
/** The side of what a click builds, digs or paints, in pixels of the screen, before it is rounded. */
const PLOT_SIDE = 36;

export interface Target {
  title: string;
  /** What a click does, in words. */
  offer: string;
  outlines: Point[][];
  action: Action;
}

export const isEditTool = (tool: Tool) => tool === "build" || tool === "dig" || tool === "paint";

export function targetAt(world: World, point: Point, zoom: number): Target | undefined {
  const isHit = (outline: Point[]) => touches(point, outline, REACH / zoom);
  if (state.tool === "build") {
    const index = world.buildings.findLastIndex(isHit);
    const outline = world.buildings[index];
    return (
      outline && { title: "Building", offer: "Click to remove it", outlines: [outline], action: { demolish: index } }
    );
  }
  if (isEditTool(state.tool)) {
    const isOfTool = (brush: Brush) => (brush === "dig") === (state.tool === "dig");
    const index = world.strokes.findLastIndex(({ outline, brush }) => isOfTool(brush) && touches(point, outline, 0));
    const stroke = world.strokes[index];
    if (!stroke) return undefined;
    const title = capitalised(brushName(stroke.brush));
    return { title, offer: "Click to undo it", outlines: [stroke.outline], action: { erase: index } };
  }
  if (state.tool === "spawn") return undefined;
  for (const [index, { name, isOpen, outlines }] of state.overlays.has("doors") ? world.doors.entries() : []) {
    if (!outlines.some(isHit)) continue;
    const [title, offer] = [`Door “${name}”`, isOpen ? "Open. Click to close it" : "Closed. Click to open it"];
    return { title, offer, outlines, action: { door: { index, open: !isOpen } } };
  }
  for (const [index, link] of state.overlays.has("links") ? world.links.entries() : []) {
    const { name, isOpen, cost } = link;
    const ends = link.ends.filter((_, end) => link.floors[end] === world.floor);
    if (link.kind !== "jump" || !isHit(ends)) continue;
    const [title, offer] = [`Link “${name}”, cost ${figure(cost)}`, `Click to switch it ${isOpen ? "off" : "on"}`];
    return { title, offer, outlines: [ends], action: { link: { index, open: !isOpen } } };
  }
  return undefined;
}

export function moverAt(point: Point, zoom: number): Mover | undefined {
  const gap = ({ position, radius }: Mover) => distance(point, position) - Math.max(radius, LEAST_MOVER_RADIUS / zoom);
  return state.frame?.movers
    .filter((mover) => !mover.isElsewhere && gap(mover) <= REACH / zoom)
    .sort((a, b) => gap(a) - gap(b))[0];
}

/** What a click edits: the cell while the grid is shown, or else a square whose side is a power of two, as tiles' are. */
export function footprintAt([x, y]: Point, zoom: number, probe: Probe | undefined): Point[] {
  if (probe?.cell && state.overlays.has("grid")) return probe.cell.outline;
  const half = 2 ** Math.round(Math.log2(PLOT_SIDE / zoom)) / 2;
  return cornersOf([
    [x - half, y - half],
    [x + half, y + half],
  ]);
}
