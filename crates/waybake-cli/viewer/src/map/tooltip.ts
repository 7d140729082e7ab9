// Says what is under the pointer.

import { ask, coalesced } from "../command";
import { byId, make, say } from "../dom";
import { isInBox } from "../geometry";
import type { Probe } from "../protocol";
import { set, state, watch } from "../state";
import { capitalised, figure } from "../words";
import type { Camera } from "./camera";
import { moverAt, targetAt } from "./targets";

/** From the pointer, in pixels of the screen. */
const GAP = 16;
const MOST_SOURCES = 4;

export function showTooltip(camera: Camera): void {
  const probe = coalesced(async () => {
    const { pointer, world } = state;
    const isOnMap = pointer && world && isInBox(pointer, world.bounds);
    set({ probe: isOnMap ? await ask("probe", { point: pointer, zoom: camera.zoom }) : undefined });
  });
  watch(["pointer", "world"], probe);

  const tooltip = byId("tooltip");
  watch(["pointer", "probe", "tool", "world"], () => {
    const { pointer, world, tool } = state;
    const target = pointer && world && targetAt(world, pointer, camera.zoom);
    const mover = pointer && tool === "select" ? moverAt(pointer, camera.zoom) : undefined;
    byId("front").classList.toggle("clickable", Boolean(target ?? mover));
    say(byId("position"), pointer?.map(Math.round).join(", ") ?? "");

    const ground = state.probe && tool !== "spawn" && tool !== "select" ? describe(state.probe) : [];
    const cell = state.overlays.has("grid") && state.probe?.cell ? [`Cell ${state.probe.cell.at.join(", ")}`] : [];
    const about = mover ? [`Mover #${mover.number}`, capitalised(mover.status)] : [...ground, ...cell];
    const [title, ...details] = target
      ? [target.title, state.hasKeyCursor ? target.offer.replace("Click", "Press Enter") : target.offer]
      : about;
    tooltip.hidden = !pointer || !title;
    if (!pointer || !title) return;
    tooltip.replaceChildren(make("b", "", title), ...details.map((detail) => make("span", "", detail)));
    const beside = (at: number, size: number, room: number) => (at + GAP + size < room ? at + GAP : at - GAP - size);
    const [[x, y], [width, height]] = [camera.toScreen(pointer), camera.size];
    tooltip.style.translate = `${beside(x, tooltip.offsetWidth, width)}px ${beside(y, tooltip.offsetHeight, height)}px`;
  });
}

/** A title and some details, or nothing for plain ground. */
function describe(probe: Probe): string[] {
  const { isWalkable, isVoid, isBuilding, closedDoor, terrain, cost, speed, zones, obstacles } = probe;
  if (isBuilding) return ["Building", "Placed in the viewer"];
  if (closedDoor !== null) return [`Door “${closedDoor}”`, "Closed"];
  if (isVoid) return ["Off the map", "There is no ground here"];
  const sources = [...new Set(obstacles.map(({ source }) => source))];
  if (sources.length > 0) return ["Obstacle", ...sources.slice(0, MOST_SOURCES)];
  if (cost === null) return [terrain ?? "Ground", `Blocked for ${state.world?.profile ?? ""}`];
  const details = [
    ...(cost === 1 ? [] : [`Cost ×${figure(cost, 3)}`]),
    ...(speed === 1 ? [] : [`Speed ×${figure(speed, 3)}`]),
    ...zones.map((zone) => `Zone “${zone}”`),
    ...(isWalkable ? [] : ["A mover does not fit here"]),
  ];
  return details.length > 0 || terrain ? [terrain ?? "Ground", ...details] : [];
}
