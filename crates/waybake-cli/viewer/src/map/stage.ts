// Draws the map on two canvases: the painted sheets behind, and all that is small or moves in front.

import { queryOf } from "../command";
import { byId, find, paletteColor } from "../dom";
import type { Key } from "../painter/messages";
import type { World } from "../protocol";
import { type Overlay, set, state, watch } from "../state";
import { drawMovers, drawRoute } from "./actors";
import type { Camera } from "./camera";
import { Pen } from "./pen";
import { Sheet } from "./sheet";
import { drawPointing, drawStrokes, drawThings } from "./things";
import { Traffic } from "./traffic";

/** The overlays that the command draws, the lowest first, each with the version that it follows. */
const PAINTED: [Overlay, keyof World["versions"]][] = [
  ["clusters", "mesh"],
  ["islands", "mesh"],
  ["costs", "ground"],
  ["obstacles", "ground"],
  ["grid", "mesh"],
  ["mesh", "mesh"],
];

export function showMap(camera: Camera): void {
  const wallColor = paletteColor("wall");
  const drawBack = scheduled("back", camera, (context, { bounds }) => {
    const [[left, top], [right, bottom]] = [camera.toScreen(bounds[0]), camera.toScreen(bounds[1])];
    const [x = 0, y = 0, endX = 0, endY = 0] = [left, top, right, bottom].map((at) =>
      Math.round(at * devicePixelRatio),
    );
    context.fillStyle = wallColor;
    context.fillRect(x, y, endX - x, endY - y);
    for (const sheet of [ground, overlays]) sheet.draw(context, camera, bounds);
    byId("stage").ariaBusy = String(ground.isBusy || overlays.isBusy);
  });
  const ground = new Sheet(drawBack);
  const overlays = new Sheet((layers, legends) => {
    noteLegends(layers, legends);
    drawBack();
  });
  watch(["world", "overlays"], () => {
    if (!state.world) return;
    const { versions, hasArt } = state.world;
    const query = queryOf(state.world);
    const showsArt = hasArt && state.overlays.has("art");
    const address = (name: string, version: number) =>
      `overlays/${name}${showsArt ? "/over-art" : ""}?${query}&${version}`;
    const shown = PAINTED.filter(([name]) => state.overlays.has(name));
    ground.setLayers([
      address("floor", versions.ground),
      ...(showsArt ? [`art?${queryOf({ ...state.world, profile: "" })}&${versions.art}`] : []),
    ]);
    overlays.setLayers(shown.map(([name, follows]) => address(name, versions[follows])));
    byId("stage").ariaBusy = "true";
    drawBack();
  });

  const traffic = new Traffic();
  const drawFront = scheduled("front", camera, (context, world) => {
    const pen = new Pen(context, camera);
    drawStrokes(pen, world);
    if (state.overlays.has("traffic")) traffic.draw(pen);
    drawThings(pen, world);
    drawRoute(pen);
    drawMovers(pen);
    drawPointing(pen, world);
    if (state.overlays.has("labels")) pen.writeLabels();
  });
  watch(
    ["world", "overlays", "answer", "ends", "pointer", "hasKeyCursor", "probe", "marquee", "selection", "tool"],
    drawFront,
  );
  let hadMovers = false;
  watch(["frame"], () => {
    const hasMovers = Boolean(state.frame?.movers.length);
    if (hasMovers || hadMovers) drawFront();
    hadMovers = hasMovers;
  });
}

/** Makes the function that has a canvas drawn afresh in the next frame. A move of the camera does so too. */
function scheduled(id: string, camera: Camera, draw: (context: CanvasRenderingContext2D, world: World) => void) {
  const canvas = find(id, HTMLCanvasElement);
  const context = canvas.getContext("2d");
  let isDue = false;
  const redraw = () => {
    isDue = false;
    const [width = 0, height = 0] = camera.size.map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context?.reset();
    if (context && state.world) draw(context, state.world);
  };
  const schedule = () => {
    if (!isDue) requestAnimationFrame(redraw);
    isDue = true;
  };
  camera.watch(schedule);
  return schedule;
}

function noteLegends(addresses: string[], keys: Key[][]): void {
  const nameOf = (address: string) => address.split(/[/?]/)[1] ?? "";
  const legends = Object.fromEntries(addresses.map((address, index) => [nameOf(address), keys[index]]));
  if (JSON.stringify(legends) !== JSON.stringify(state.legends)) set({ legends });
}
