// What the page knows. Input and the command's answers `set` it; the panels and the map `watch` it.

import type { Box, Point } from "./geometry";
import type { Key } from "./painter/messages";
import type { Brush, Frame, Language, Network, Probe, RouteAnswer, Tuning, Viewpoint, World } from "./protocol";

export type Tool = "route" | "build" | "dig" | "paint" | "spawn" | "select";

export type End = "start" | "goal";

export type Overlay =
  | "art"
  | "obstacles"
  | "costs"
  | "mesh"
  | "clusters"
  | "islands"
  | "grid"
  | "traffic"
  | "doors"
  | "links"
  | "zones"
  | "markers"
  | "labels";

export interface State {
  isConnected: boolean;
  world?: World;
  frame?: Frame;
  viewpoint: Viewpoint;
  tool: Tool;
  /** Until one is chosen, it is the first that the map offers. */
  paint?: Brush;
  overlays: ReadonlySet<Overlay>;
  /** What the colours of each overlay mean. */
  legends: Partial<Record<string, Key[]>>;
  /** `map` is the name of the one that they were put on. */
  ends?: { start: Point; goal: Point; floors: Record<End, string>; map: string };
  /** What the route is found on. */
  network: Network;
  answer?: RouteAnswer;
  /** Where on the map the pointer rests. */
  pointer?: Point;
  /** The keys move the pointer, and the page draws it. */
  hasKeyCursor: boolean;
  probe?: Probe;
  /** The rectangle that is being dragged out. */
  marquee?: Box;
  /** By the movers' numbers. */
  selection: ReadonlySet<number>;
  /** That of the selected movers, and of new ones. */
  tuning: Tuning;
  /** Of the code that is shown. */
  language: Language;
  spawnCount: number;
  formation: string | null;
  /** Why the last action failed, or what else the user has to be told at once. */
  notice?: { message: string };
}

const current: State = {
  isConnected: true,
  viewpoint: { profile: "", floor: "" },
  hasKeyCursor: false,
  tool: "route",
  overlays: new Set(["art", "mesh", "doors", "links", "zones", "labels"]),
  legends: {},
  network: "mesh",
  selection: new Set(),
  tuning: { preset: "new", speed: 90, changes: {} },
  language: "rust",
  spawnCount: 8,
  formation: null,
};
const watchers: { keys: (keyof State)[]; react: () => void }[] = [];

export const state: Readonly<State> = current;

export function set(change: Partial<State>): void {
  const changed = (Object.keys(change) as (keyof State)[]).filter((key) => change[key] !== current[key]);
  Object.assign(current, change);
  for (const { keys, react } of watchers) {
    if (keys.some((key) => changed.includes(key))) react();
  }
}

/** Calls `react` now, and whenever one of these parts changes. */
export function watch(keys: (keyof State)[], react: () => void): void {
  watchers.push({ keys, react });
  react();
}

/** Calls `react` when the page finds that the command has been started again. */
export function watchRestart(react: () => void): void {
  let run: number | undefined;
  watch(["world"], () => {
    const hasRestarted = run !== undefined && run !== state.world?.run;
    run = state.world?.run;
    if (hasRestarted) react();
  });
}

export const chosenProfile = () => state.world?.profiles.find(({ name }) => name === state.world?.profile);

export function chosenPaint(): Brush {
  const paints = state.world?.paints ?? [];
  return paints.find((paint) => JSON.stringify(paint) === JSON.stringify(state.paint)) ?? paints[0] ?? "blocked";
}

/** Puts an end of the route at a point of the floor that is shown. */
export function moveEnd(end: End, point: Point): void {
  const { ends, world } = state;
  if (ends && world) set({ ends: { ...ends, [end]: point, floors: { ...ends.floors, [end]: world.floor } } });
}
