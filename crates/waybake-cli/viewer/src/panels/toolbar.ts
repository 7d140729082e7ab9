// The buttons that float over the map: the tools, and the zoom.

import { act } from "../command";
import { byId, say } from "../dom";
import type { Camera } from "../map/camera";
import { set, state, type Tool, watch } from "../state";
import { figure } from "../words";

const ZOOM_STEP = Math.SQRT2;
const HINTS: Record<Tool, string> = {
  route: "Drag A and B, or click to move B. Click a door or a link to switch it.",
  build: "Click or drag to drop a building. Click one to remove it.",
  spawn: "Click to spawn movers. Right-click to send them.",
  select: "Click a mover or drag a box to select. Click the map to send them.",
};

export function showToolbar(camera: Camera): void {
  for (const tool of Object.keys(HINTS) as Tool[]) {
    const button = byId(`tool-${tool}`);
    button.onclick = () => set({ tool });
    watch(["tool"], () => (button.ariaPressed = String(state.tool === tool)));
  }
  watch(["tool"], () => {
    byId("stage").dataset.tool = state.tool;
    say(byId("hint"), HINTS[state.tool]);
  });

  byId("restore").onclick = () => void act("restore");
  watch(["world"], () => (byId("restore").hidden = !state.world?.hasChanges));

  byId("zoom-in").onclick = () => camera.zoomBy(ZOOM_STEP);
  byId("zoom-out").onclick = () => camera.zoomBy(1 / ZOOM_STEP);
  byId("zoom-fit").onclick = () => camera.fit();
  camera.watch(() => say(byId("zoom-fit"), `${figure(100 * camera.zoom, camera.zoom < 0.1 ? 1 : 0)}%`));
}
