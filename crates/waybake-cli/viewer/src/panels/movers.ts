// The controls of the crowd: its clock, the selection, and how movers are spawned and sent.

import { act } from "../command";
import { byId, choice, find, make, say } from "../dom";
import type { Menus } from "../protocol";
import { set, state, watch, watchRestart } from "../state";
import { capitalised, count, spaced } from "../words";

const SPAWN_COUNTS = [1, 8, 25, 100];
/** Little pictures of formations, which go up. One that has no picture is shown by its name. */
const ICONS: Partial<Record<string, string[]>> = {
  loose: ["  o  ", "o   o", " o   ", "   o "],
  as_they_stand: ["o o  ", "o    ", "o o o"],
  line: ["o o o o"],
  column: ["o", "o", "o", "o"],
  square: ["o o o", "o o o", "o o o"],
  diamond: ["  o  ", "o o o", "  o  "],
  wedge: ["  o  ", " o o ", "o   o"],
};
/** From one letter of such a picture to the next, in pixels. */
const [COLUMN_STEP, ROW_STEP] = [2.5, 5];

export function showMovers({ formations }: Menus): void {
  const numbers = () => state.frame?.movers.map(({ number }) => number) ?? [];
  watchRestart(() => set({ selection: new Set() }));
  byId("pause").onclick = () => void act({ movers: { pause: !state.frame?.isPaused } });
  byId("step").onclick = () => void act({ movers: "step" });
  byId("select-all").onclick = () => set({ selection: new Set(numbers()) });
  byId("remove").onclick = () => {
    void act({ movers: { remove: [...state.selection] } });
    set({ selection: new Set() });
  };

  for (const spawnCount of SPAWN_COUNTS) {
    const choose = () => set({ spawnCount, tool: "spawn" });
    byId("spawn-counts").append(choice("spawn-count", spawnCount === state.spawnCount, choose, String(spawnCount)));
  }
  for (const formation of [null, ...formations]) {
    const name = formation ?? "loose";
    const picture = ICONS[name];
    const title = capitalised(spaced(name));
    const option = choice(
      "formation",
      formation === state.formation,
      () => set({ formation }),
      picture ? icon(picture) : title,
    );
    byId("formations").append(Object.assign(option, { title, ariaLabel: title }));
  }

  watch(["frame", "selection"], () => {
    const { movers = [], isPaused = false, seconds = 0 } = state.frame ?? {};
    const selected = movers.filter(({ number }) => state.selection.has(number)).length;
    say(byId("clock"), `${seconds.toFixed(2)} s`);
    say(byId("pause"), isPaused ? "Play" : "Pause");
    byId("pause").classList.toggle("lit", isPaused);
    say(byId("headcount"), movers.length > 0 ? `${selected} of ${count(movers.length, "mover")}` : "No movers yet");
    say(byId("tuned"), selected > 0 ? `${selected} selected` : "for new movers");
    find("select-all", HTMLButtonElement).disabled = selected === movers.length;
    find("remove", HTMLButtonElement).disabled = selected === 0;
  });
}

function icon(picture: string[]): HTMLElement {
  const dots = picture.flatMap((row, down) =>
    [...row.matchAll(/o/g)].map(({ index: across }) => {
      const [x, y] = [(across - (row.length - 1) / 2) * COLUMN_STEP, (down - (picture.length - 1) / 2) * ROW_STEP];
      const dot = make("i", "");
      dot.style.translate = `${x}px ${y}px`;
      return dot;
    }),
  );
  return make("span", "dots", ...dots);
}
