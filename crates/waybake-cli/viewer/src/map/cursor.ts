// Working the map by keys alone. While the map has the focus, they move a cursor and use the tools there.

import { byId } from "../dom";
import { boxAround, isInBox, type Point, towards } from "../geometry";
import { ARROWS } from "../keys";
import type { World } from "../protocol";
import { set, state } from "../state";
import type { Camera } from "./camera";
import { send, useTool } from "./tools";

/** In pixels of the screen: a step of the cursor, one with Shift, and how near it comes to the edge of the view. */
const [STEP, LONG_STEP, MARGIN] = [10, 60, 24];

export function listenToCursorKeys(camera: Camera): void {
  const canvas = byId("front");
  let cursor: Point | undefined;
  let visited = -1;
  const middle = () => towards(...camera.view, 0.5);
  const moveTo = (point: Point) => {
    cursor = point;
    if (!isInBox(point, camera.view, -MARGIN / camera.zoom)) camera.centreOn(point);
    set({ pointer: point });
  };
  canvas.onfocus = () => {
    set({ hasKeyCursor: true });
    moveTo(cursor && isInBox(cursor, camera.view) ? cursor : middle());
  };
  canvas.onblur = () => set({ hasKeyCursor: false, pointer: undefined });

  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [at, arrow, key] = [state.pointer ?? cursor ?? middle(), ARROWS[event.key], event.key.toLowerCase()];
    if (arrow) {
      const step = (event.shiftKey ? LONG_STEP : STEP) / camera.zoom;
      moveTo([at[0] + arrow[0] * step, at[1] + arrow[1] * step]);
    } else if (key === "n") {
      const stops = state.world ? stopsOn(state.world) : [];
      visited = event.shiftKey ? (visited > 0 ? visited : stops.length) - 1 : (visited + 1) % (stops.length || 1);
      moveTo(stops[visited] ?? at);
    } else if (key === "enter") {
      useTool(at, camera.zoom, event.shiftKey);
    } else if (key === "g") {
      send(at, camera.zoom);
    } else {
      return;
    }
    event.preventDefault();
  };
}

/** The doors, the links, the markers and the edits on the floor that is shown. */
function stopsOn({ doors, links, markers, buildings, strokes, floor }: World): Point[] {
  const jumps = links.filter(({ kind, floors }) => kind === "jump" && floors.includes(floor));
  const middleOf = (outline: Point[]) => towards(...boxAround(outline), 0.5);
  return [
    ...doors.flatMap(({ outlines }) => outlines.slice(0, 1)).map(middleOf),
    ...jumps.map(({ ends, floors }) => ends[floors[0] === floor ? 0 : 1]),
    ...markers.flatMap(({ points }) => points.slice(0, 1)),
    ...[...buildings, ...strokes.map(({ outline }) => outline)].map(middleOf),
  ];
}
