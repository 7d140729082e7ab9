// The route between the two ends, and its figures.

import { ask, coalesced } from "../command";
import { byId, say } from "../dom";
import { distance, towards } from "../geometry";
import type { World } from "../protocol";
import { set, state, watch } from "../state";
import { capitalised, duration, figure } from "../words";

/** How far in from two opposite corners the ends start, on a map with no markers. */
const INSET = 0.2;

export function showRoute(): void {
  const findRoute = coalesced(async () => {
    if (state.ends) set({ answer: await ask("route", state.ends) });
    else if (state.world && state.world.bakeSeconds !== null) set({ ends: await firstEnds(state.world) });
  });
  watch(["ends", "world"], findRoute);

  watch(["answer", "tuning"], () => {
    const { route, remark } = state.answer ?? {};
    say(byId("length"), route ? `${figure(route.length)} px` : "–");
    say(byId("cost"), route ? figure(route.cost) : "–");
    say(byId("walk-time"), route ? `${figure(route.effort / state.tuning.speed, 1)} s` : "–");
    say(byId("walk-speed"), `Walk at ${figure(state.tuning.speed)} px/s`);
    say(byId("search-time"), route ? duration(route.searchSeconds) : "–");
    say(byId("remark"), capitalised(remark ?? ""));
  });
}

/** From the first marker to the one farthest from it, or else across the map; but only as far as a route goes. */
async function firstEnds({ markers, bounds }: World) {
  const [first, ...others] = markers.flatMap(({ points }) => points.slice(0, 1));
  const start = first ?? towards(...bounds, INSET);
  const goal = others.sort((a, b) => distance(b, start) - distance(a, start))[0] ?? towards(...bounds, 1 - INSET);
  const points = (await ask("route", { start, goal })).route?.points;
  return { start: points?.at(0) ?? start, goal: points?.at(-1) ?? goal };
}
