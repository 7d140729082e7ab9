// The route between the two ends, and its figures.

import { act, ask, coalesced } from "../command";
import { byId, choice, say } from "../dom";
import { distance, isInBox, type Point, towards } from "../geometry";
import type { Network, World } from "../protocol";
import { set, state, watch } from "../state";
import { capitalised, duration, figure } from "../words";

/** How far in from two opposite corners the ends start, on a map with no markers. */
const INSET = 0.2;
const NETWORKS: Record<Network, string> = { mesh: "Mesh", grid4: "4-way", grid8: "8-way" };
const ON_HEXAGONS = { mesh: "Mesh", grid4: "6-way" };

export function showRoute(): void {
  let wasHexagonal: boolean | undefined;
  const offerNetworks = () => {
    const isHexagonal = state.world?.isHexagonal ?? false;
    if (isHexagonal === wasHexagonal) return;
    wasHexagonal = isHexagonal;
    const offered = Object.entries(isHexagonal ? ON_HEXAGONS : NETWORKS) as [Network, string][];
    const chosen = isHexagonal && state.network === "grid8" ? "grid4" : state.network;
    byId("networks").replaceChildren(
      ...offered.map(([network, label]) => choice("network", network === chosen, () => set({ network }), label)),
    );
  };
  offerNetworks();
  watch(["world"], offerNetworks);
  // A grid is baked when a tab first needs it, unless the config asks for one.
  watch(["network", "overlays", "world"], () => {
    const isNeeded = state.network !== "mesh" || state.overlays.has("grid");
    if (isNeeded && state.world && !state.world.gridCell && !state.world.isGridTried) void act("grid");
  });

  // The user may drag an end off the map, but a map that has changed may not leave one there.
  let shownBounds = "";
  watch(["world"], () => {
    const { world, ends } = state;
    if (!world || world.bakeSeconds === null) return;
    const bounds = JSON.stringify([world.name, world.floor, world.bounds]);
    if (bounds === shownBounds) return;
    shownBounds = bounds;
    const isOnMap = (point: Point, floor: string) =>
      floor === world.floor ? isInBox(point, world.bounds) : world.floors.includes(floor);
    const isKept =
      ends?.map === world.name && isOnMap(ends.start, ends.floors.start) && isOnMap(ends.goal, ends.floors.goal);
    if (!isKept) set({ ends: undefined, answer: undefined });
  });

  const findRoute = coalesced(async () => {
    const { ends, world, network } = state;
    if (!world || world.bakeSeconds === null) return;
    if (!ends) {
      set({ ends: await firstEnds(world) });
      return;
    }
    const floors = [ends.floors.start, ends.floors.goal];
    set({ answer: await ask("route", { ...ends, floors, over: world.gridCell ? network : "mesh" }) });
  });
  watch(["ends", "world", "network"], findRoute);

  watch(["answer", "tuning"], () => {
    const { route, remarks = [] } = state.answer ?? {};
    say(byId("length"), route ? `${figure(route.length)} px` : "–");
    say(byId("cost"), route ? figure(route.cost) : "–");
    say(byId("walk-time"), route ? `${figure(route.effort / state.tuning.speed, 1)} s` : "–");
    say(byId("walk-speed"), `Walk at ${figure(state.tuning.speed)} px/s`);
    say(byId("search-time"), route ? duration(route.searchSeconds) : "–");
    say(byId("remark"), remarks.map(capitalised).join("\n"));
  });
}

/** From the first point marker to the one farthest from it, or else across the map; but only as far as a route goes. */
async function firstEnds({ name, markers, bounds, floor }: World) {
  const [first, ...others] = markers.flatMap(({ points }) => (points.length === 1 ? points : []));
  const start = first ?? towards(...bounds, INSET);
  const goal = others.sort((a, b) => distance(b, start) - distance(a, start))[0] ?? towards(...bounds, 1 - INSET);
  const points = (await ask("route", { start, goal, over: "mesh" })).route?.points;
  return {
    start: points?.at(0) ?? start,
    goal: points?.at(-1) ?? goal,
    floors: { start: floor, goal: floor },
    map: name,
  };
}
