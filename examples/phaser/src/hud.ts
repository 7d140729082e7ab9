/** The panels over the game, which are plain HTML. */
import { FOUNTAIN_HEALTH, WAVES } from "./battle";
import type { Game } from "./saves";

let fading: number | undefined;

export function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

export function announce(text: string, seconds = 5): void {
  const news = element("news");
  news.textContent = text;
  news.className = "panel";
  clearTimeout(fading);
  if (seconds < Infinity) fading = setTimeout(() => news.classList.add("old"), seconds * 1000);
}

export function showState({ battle, works }: Game): void {
  const { seconds, waves, fountain } = battle.state;
  const next = WAVES[waves];
  const horde = next ? `Wave ${waves + 1} in ${Math.ceil(next.at - seconds)} s` : "The last wave";
  show("tally", `${horde} · ${battle.side(false).length} soldiers · ${works.state.wood} logs`);
  show("shape", battle.shape);
  show("verdict", battle.outcome === "won" ? "The town is saved!" : "The fountain has fallen.");
  element("fountain").setAttribute("value", String(fountain / FOUNTAIN_HEALTH));
  element("end").hidden = !battle.outcome;
}

function show(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}
