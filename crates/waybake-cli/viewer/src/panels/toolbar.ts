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
  dig: "Click or drag to dig through walls. Click a hole to fill it again.",
  paint: "Click or drag to paint the ground. Click a patch to take it off.",
  spawn: "Click to spawn movers. Right-click to send them.",
  select: "Click or drag to select. Click the map to send them, or right-click another mover to surround it.",
};
const KEY_HINT = "Arrows move the cursor, and N jumps to the next thing. Enter uses the tool, and G sends the movers.";

export function showToolbar(camera: Camera): void {
  for (const tool of Object.keys(HINTS) as Tool[]) {
    const button = byId(`tool-${tool}`);
    button.onclick = () => set({ tool });
    watch(["tool"], () => (button.ariaPressed = String(state.tool === tool)));
  }
  watch(["tool", "hasKeyCursor"], () => {
    byId("stage").dataset.tool = state.tool;
    say(byId("hint"), state.hasKeyCursor ? KEY_HINT : HINTS[state.tool]);
  });

  byId("key-cursor").onclick = () => byId("front").focus();
  byId("restore").onclick = () => void act("restore");
  watch(["world"], () => (byId("restore").hidden = !state.world?.hasChanges));

  byId("zoom-in").onclick = () => camera.zoomBy(ZOOM_STEP);
  byId("zoom-out").onclick = () => camera.zoomBy(1 / ZOOM_STEP);
  byId("zoom-fit").onclick = () => camera.fit();
  camera.watch(() => say(byId("zoom-fit"), `${figure(100 * camera.zoom, camera.zoom < 0.1 ? 1 : 0)}%`));
}
