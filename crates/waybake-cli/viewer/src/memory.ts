// What a tab keeps over a reload. Each tab has its own.

import { type Overlay, set, state, type State, watch } from "./state";

/** Another page on this port may have kept other things. */
const KEY = "waybake-view-1";

type Kept = Pick<State, "viewpoint" | "ends" | "network" | "tool" | "language"> & { overlays: Overlay[] };

export function rememberChoices(): void {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "null") as Kept | null;
    if (kept) set({ ...kept, overlays: new Set(kept.overlays) });
  } catch {
    // A browser that forbids storage just forgets.
    return;
  }
  watch(["viewpoint", "ends", "network", "tool", "language", "overlays"], () => {
    const { viewpoint, ends, network, tool, language, overlays } = state;
    sessionStorage.setItem(KEY, JSON.stringify({ viewpoint, ends, network, tool, language, overlays: [...overlays] }));
  });
}
