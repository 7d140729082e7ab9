// Draws what has a name or a state, and what the pointer is about to do.

import { boxAround, cornersOf, distance, type Point, towards } from "../geometry";
import type { Brush, Link, World } from "../protocol";
import { type Overlay, state } from "../state";
import { brushName } from "../words";
import { COLORS, type Pen, type Stroke } from "./pen";
import { footprintAt, isEditTool, targetAt } from "./targets";

const ARROW_HEAD = 11;
const SHADOW = { color: COLORS.ink, opacity: 0.6 };
const HIGHLIGHT: Stroke = { color: COLORS.white, width: 2 };

/** How far each arm of the keys' cursor starts and ends from its middle, in pixels of the screen. */
const CURSOR_ARM = [4, 13];

function colorOf(brush: Brush): string {
  if (typeof brush === "string") return brush === "dig" ? COLORS.paper : COLORS.closedDoor;
  return "terrain" in brush ? COLORS.link : brush.cost < 1 ? COLORS.openDoor : COLORS.marker;
}

export function drawStrokes(pen: Pen, { strokes }: World): void {
  for (const { outline, brush } of strokes) {
    const color = colorOf(brush);
    pen.area([outline], brush === "dig" ? 0.75 : 0.45, { color, width: 1.5, dash: [3, 4] });
    labelArea(pen, brushName(brush), outline, color);
  }
}

export function drawThings(pen: Pen, world: World): void {
  const shown = <Thing>(overlay: Overlay, things: Thing[]) => (state.overlays.has(overlay) ? things : []);
  for (const { name, outlines } of shown("zones", world.zones)) {
    drawArea(pen, name, outlines, 0.18, { color: COLORS.zone, width: 2, dash: [5, 6] });
  }
  for (const { name, outlines, isOpen } of shown("doors", world.doors)) {
    drawArea(pen, name, outlines, isOpen ? 0.35 : 0.8, {
      color: isOpen ? COLORS.openDoor : COLORS.closedDoor,
      width: 2,
    });
  }
  for (const outline of world.buildings) {
    pen.area([outline], 0.9, { color: COLORS.building, width: 2 });
    pen.area([outline], 0, { ...SHADOW, width: 1.5 });
  }
  for (const outline of shown("links", world.ramps)) pen.area([outline], 0.25, { color: COLORS.link, width: 1.5 });
  for (const link of shown("links", world.links)) drawLink(pen, link, world.floor);
  for (const { name, points } of shown("markers", world.markers)) {
    pen.lines([points], { ...SHADOW, width: 5, dash: [0.1, 7] }, { color: COLORS.marker, width: 3, dash: [0.1, 7] });
    for (const first of points.slice(0, 1)) {
      pen.disc(first, 4.5, COLORS.marker, { ...SHADOW, width: 2 });
      pen.label(first, name, COLORS.marker);
    }
  }
}

export function drawPointing(pen: Pen, world: World): void {
  const { pointer, marquee, probe, tool } = state;
  const pending: Stroke = { color: isEditTool(tool) ? COLORS.marker : COLORS.white, width: 1.5, dash: [4, 4] };
  if (marquee) pen.area([cornersOf(marquee)], 0.15, pending);
  if (!pointer) return;
  if (state.hasKeyCursor) drawCursor(pen, pointer);
  if (probe?.cell && state.overlays.has("grid")) pen.area([probe.cell.outline], 0.2, { ...HIGHLIGHT, width: 1 });
  const target = targetAt(world, pointer, pen.camera.zoom);
  if (target) {
    pen.area(target.outlines, 0.15, HIGHLIGHT);
  } else if (isEditTool(tool)) {
    pen.area([footprintAt(pointer, pen.camera.zoom, probe)], 0.15, pending);
  } else if (state.overlays.has("obstacles")) {
    for (const { outline, isLine } of probe?.obstacles ?? []) {
      if (isLine) pen.lines([outline], HIGHLIGHT);
      else pen.area([outline], 0, HIGHLIGHT);
    }
  }
}

function drawArea(pen: Pen, name: string, outlines: Point[][], opacity: number, outline: Stroke): void {
  if (outlines.length === 0) return;
  pen.area(outlines, 0, { ...outline, ...SHADOW, width: outline.width + 2.5 });
  pen.area(outlines, opacity, outline);
  labelArea(pen, name, outlines[0] ?? [], outline.color);
}

function labelArea(pen: Pen, name: string, outline: Point[], color: string): void {
  const [least, most] = boxAround(outline);
  pen.label([(least[0] + most[0]) / 2, least[1]], name, color);
}

function drawCursor(pen: Pen, [x, y]: Point): void {
  const arm = (across: number, down: number) =>
    CURSOR_ARM.map((reach): Point => [x + (across * reach) / pen.camera.zoom, y + (down * reach) / pen.camera.zoom]);
  pen.lines([arm(1, 0), arm(-1, 0), arm(0, 1), arm(0, -1)], { color: COLORS.ink, width: 5 }, HIGHLIGHT);
}

function drawLink(pen: Pen, { name, kind, isOpen, isOneWay, ends, floors }: Link, floor: string): void {
  if (kind === "ramp" || !floors.includes(floor)) return;
  const [[start, end], color] = [ends, isOpen ? COLORS.link : COLORS.switchedOff];
  if (floors[0] !== floors[1]) {
    const [at, other] = floors[0] === floor ? [start, floors[1]] : [end, floors[0]];
    pen.disc(at, 4.5, color, { ...SHADOW, width: 2 });
    pen.label(at, `${at === start || !isOneWay ? "to" : "from"} ${other}`, color);
    return;
  }
  if (kind === "ledge") {
    // A ledge has a link on every tile, so each is only a small arrow, and none where they would run together.
    if (distance(start, end) * pen.camera.zoom > ARROW_HEAD)
      drawArrowHead(pen, start, towards(start, end, 0.65), color);
    return;
  }
  pen.lines([ends], { ...SHADOW, width: 5, dash: [4, 7] }, { color, width: 2.5, dash: [4, 7] });
  drawArrowHead(pen, start, end, color);
  if (isOneWay) pen.disc(start, 4.5, color, { ...SHADOW, width: 2 });
  else drawArrowHead(pen, end, start, color);
  pen.label(start[1] < end[1] ? start : end, name, color);
}

function drawArrowHead(pen: Pen, from: Point, tip: Point, color: string): void {
  const [x, y] = towards(tip, from, ARROW_HEAD / pen.camera.zoom / (distance(from, tip) || Infinity));
  const [across, down] = [0.55 * (y - tip[1]), -0.55 * (x - tip[0])];
  const head: Point[] = [tip, [x + across, y + down], [x - across, y - down]];
  pen.area([head], 0, { ...SHADOW, width: 3.5 });
  pen.area([head], 1, { color, width: 1 });
}
