// The crowd's events, the latest first.

import { byId, make } from "../dom";
import type { MoverEvent } from "../protocol";
import { set, state, watch, watchRestart } from "../state";
import { count, spaced } from "../words";

const MOST_ROWS = 200;

export function showLog(): void {
  const log = byId("log");
  byId("log-clear").onclick = () => log.replaceChildren();
  watchRestart(() => log.replaceChildren());
  let isFirst = true;
  watch(["frame"], () => {
    if (!state.frame) return;
    const { events } = state.frame;
    for (const event of events) log.prepend(row(event));
    // The first frame brings what happened before the page was loaded.
    const removed = isFirst ? 0 : events.filter(({ kind }) => kind === "removed").length;
    if (removed > 0)
      set({ notice: { message: `removed ${count(removed, "mover")} that the new bake has no room for` } });
    isFirst = false;
    while (log.childElementCount > MOST_ROWS) log.lastElementChild?.remove();
  });
}

function row({ seconds, mover, kind, detail }: MoverEvent): HTMLElement {
  const who = make("button", "quiet", `#${mover}`);
  who.title = "Select this mover";
  who.onclick = () => {
    if (state.frame?.movers.some(({ number }) => number === mover)) set({ selection: new Set([mover]) });
    else set({ notice: { message: `mover #${mover} is gone` } });
  };
  const what = make("span", "", make("b", kind, spaced(kind)), ` ${detail}`);
  return make("li", "", make("small", "", seconds.toFixed(2)), who, what);
}
