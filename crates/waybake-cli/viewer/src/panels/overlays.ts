// The switches of the overlays, each with how much it holds and what its colours mean.

import { byId, make, say } from "../dom";
import { TRAFFIC_KEYS } from "../map/traffic";
import type { Key } from "../painter/messages";
import type { World } from "../protocol";
import { type Overlay, set, state, watch } from "../state";
import { capitalised, count, figure } from "../words";

/** A map can give every tile a cost of its own. */
const MOST_KEYS = 12;

const NOTES: Record<Overlay, (world: World) => string | number> = {
  art: ({ hasArt, artFaults }) =>
    artFaults.length > 0 ? `${count(artFaults.length, "image")} missing` : hasArt ? "" : "none",
  obstacles: () => "",
  mesh: ({ counts }) => count(counts.mesh, "triangle"),
  clusters: ({ counts }) => counts.clusters,
  islands: ({ counts }) => counts.islands,
  costs: () => "",
  grid: ({ gridCell }) => (gridCell ? `${gridCell.map((side) => figure(side, 2)).join(" × ")} px` : ""),
  traffic: () => "",
  doors: ({ doors }) => doors.length,
  links: ({ links }) => links.length,
  zones: ({ zones }) => zones.length,
  markers: ({ markers }) => markers.length,
  labels: () => "",
};

export function showOverlays(): void {
  byId("overlays").append(...(Object.keys(NOTES) as Overlay[]).map(row));
}

function row(overlay: Overlay): HTMLElement {
  const toggle = Object.assign(make("input", "switch"), { type: "checkbox", checked: state.overlays.has(overlay) });
  const [note, legend] = [make("small", ""), make("ul", "legend")];
  toggle.ariaLabel = capitalised(overlay);
  toggle.onchange = () => {
    const overlays = new Set(state.overlays);
    overlays[toggle.checked ? "add" : "delete"](overlay);
    set({ overlays });
  };
  watch(["world"], () => {
    const text = state.world ? NOTES[overlay](state.world) : "";
    say(note, typeof text === "number" ? figure(text) : text);
    if (overlay === "art") note.title = state.world?.artFaults.join("\n") ?? "";
  });
  watch(["legends", "overlays"], () => {
    const keys = state.overlays.has(overlay)
      ? overlay === "traffic"
        ? TRAFFIC_KEYS
        : (state.legends[overlay] ?? [])
      : [];
    legend.replaceChildren(...keys.slice(0, MOST_KEYS).map(legendKey));
    if (keys.length > MOST_KEYS) legend.append(make("li", "", `and ${keys.length - MOST_KEYS} more`));
  });
  return make("li", overlay, make("label", "", toggle, make("span", "", capitalised(overlay)), note), legend);
}

function legendKey({ color, meaning }: Key): HTMLElement {
  const swatch = make("i", "");
  swatch.style.background = color;
  return make("li", "", swatch, meaning);
}
