// The crowd's events, the latest first.

import { byId, make } from "../dom";
import type { MoverEvent } from "../protocol";
import { set, state, watch } from "../state";
import { spaced } from "../words";

const MOST_ROWS = 200;

export function showLog(): void {
  const log = byId("log");
  byId("log-clear").onclick = () => log.replaceChildren();
  watch(["frame"], () => {
    for (const event of state.frame?.events ?? []) log.prepend(row(event));
    while (log.childElementCount > MOST_ROWS) log.lastElementChild?.remove();
  });
}

function row({ seconds, mover, kind, detail }: MoverEvent): HTMLElement {
  const who = make("button", "quiet", `#${mover}`);
  who.title = "Select this mover";
  who.onclick = () => set({ selection: new Set([mover]) });
  const what = make("span", "", make("b", kind, spaced(kind)), ` ${detail}`);
  return make("li", "", make("small", "", seconds.toFixed(2)), who, what);
}
