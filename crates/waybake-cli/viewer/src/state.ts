// What the page knows. Input and the command's answers `set` it; the panels and the map `watch` it.

import type { Box, Point } from "./geometry";
import type { Key } from "./painter/messages";
import type { Frame, Language, Network, Probe, RouteAnswer, Tuning, World } from "./protocol";

export type Tool = "route" | "build" | "spawn" | "select";

export type End = "start" | "goal";

export type Overlay =
  | "art"
  | "obstacles"
  | "costs"
  | "mesh"
  | "clusters"
  | "islands"
  | "grid"
  | "doors"
  | "links"
  | "zones"
  | "markers"
  | "labels";

export interface State {
  isConnected: boolean;
  world?: World;
  frame?: Frame;
  tool: Tool;
  overlays: ReadonlySet<Overlay>;
  /** What the colours of each overlay mean. */
  legends: Partial<Record<string, Key[]>>;
  ends?: { start: Point; goal: Point; floors: Record<End, string> };
  /** What the route is found on. */
  network: Network;
  answer?: RouteAnswer;
  /** Where on the map the pointer rests. */
  pointer?: Point;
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
  /** Why the last action failed. */
  refusal?: { message: string };
}

const current: State = {
  isConnected: true,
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

export const chosenProfile = () => state.world?.profiles.find(({ name }) => name === state.world?.profile);

/** Puts an end of the route at a point of the floor that is shown. */
export function moveEnd(end: End, point: Point): void {
  const { ends, world } = state;
  if (ends && world) set({ ends: { ...ends, [end]: point, floors: { ...ends.floors, [end]: world.floor } } });
}
