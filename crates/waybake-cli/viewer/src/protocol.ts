// The command's messages, as src/commands/view/api.rs routes them. Positions and lengths are pixels of the map.

import type { Box, Point } from "./geometry";

export interface World {
  name: string;
  /** Differs each time that the command is started. */
  run: number;
  /** Each changes when that part must be fetched again. */
  versions: Record<"world" | "art" | "ground" | "mesh", number>;
  bounds: Box;
  /** How many pixels across are as far on the ground as one down. */
  stretch: number;
  /** Null until the map first bakes. */
  bakeSeconds: number | null;
  problems: Problem[];
  matches: string[];
  hasArt: boolean;
  artFaults: string[];
  profiles: { name: string; radius: number; isTried: boolean }[];
  profile: string;
  floors: string[];
  /** The one that is shown. All outlines and markers here are on it. */
  floor: string;
  ramps: Point[][];
  /** The map's own. */
  presets: { name: string; speed: number }[];
  counts: Record<"mesh" | "clusters" | "islands", number>;
  /** Null if no grid has been baked. */
  gridCell: Point | null;
  /** Whether its cells are hexagons, on which every grid route takes six steps. */
  isHexagonal: boolean;
  isGridTried: boolean;
  /** Lines of config that are being tried, on top of the file's. */
  triedRules: string[];
  paints: Brush[];
  strokes: Stroke[];
  hasChanges: boolean;
  buildings: Point[][];
  doors: { name: string; isOpen: boolean; outlines: Point[][] }[];
  links: Link[];
  zones: { name: string; outlines: Point[][] }[];
  markers: { name: string; points: Point[] }[];
}

/** The names of the profile and the floor that this tab shows. They go with every request. */
export type Viewpoint = Record<"profile" | "floor", string>;

export type Brush = "dig" | "blocked" | { cost: number } | { terrain: string };

export interface Stroke {
  outline: Point[];
  brush: Brush;
}

export interface Link {
  name: string;
  isOpen: boolean;
  kind: "jump" | "ledge" | "ramp";
  floors: [string, string];
  isOneWay: boolean;
  cost: number;
  ends: [Point, Point];
}

export interface Problem {
  severity: "error" | "warning";
  file: string | null;
  place: string | null;
  message: string;
  help: string | null;
  /** Any one of these settles it. */
  rules: string[];
  position: Point | null;
}

export type Network = "mesh" | "grid4" | "grid8";

export interface Route {
  points: Point[];
  /** One for each point. */
  floors: string[];
  /** The points from which it goes on by a link. */
  jumps: number[];
  length: number;
  cost: number;
  /** The length of plain ground that takes as long to walk. */
  effort: number;
  searchSeconds: number;
}

export interface RouteAnswer {
  route: Route | null;
  remarks: string[];
}

export interface Probe {
  isWalkable: boolean;
  /** The map has no ground there at all. */
  isVoid: boolean;
  isBuilding: boolean;
  closedDoor: string | null;
  /** Null if no grid has been baked. */
  cell: { at: Point; outline: Point[] } | null;
  terrain: string | null;
  /** Null where the terrain is blocked. */
  cost: number | null;
  speed: number;
  zones: string[];
  obstacles: { source: string; outline: Point[]; isLine: boolean }[];
}

export interface Mover {
  number: number;
  position: Point;
  facing: Point;
  radius: number;
  /** It is on another floor than the one that is shown. */
  isElsewhere: boolean;
  status: "resting" | "moving" | "yielding" | "waiting" | "unreachable";
  ahead: Point[];
}

export interface MoverEvent {
  number: number;
  seconds: number;
  mover: number;
  kind: string;
  detail: string;
}

export interface Frame {
  version: number;
  isBaking: boolean;
  isPaused: boolean;
  seconds: number;
  movers: Mover[];
  events: MoverEvent[];
}

export interface Tuning {
  preset: string;
  speed: number;
  changes: Record<string, number>;
}

export interface Slider {
  name: string;
  unit: string;
  range: [least: number, most: number, step: number];
  value: number;
}

/** What the page offers for movers. The names are the runtime's. */
export interface Menus {
  presets: string[];
  formations: string[];
  speed: Omit<Slider, "value">;
}

export type Language = "rust" | "javascript";

export interface TuningSheet {
  tuning: Tuning;
  sliders: Slider[];
  code: Record<Language, string>;
}

export type MoverAction =
  | { spawn: { at: Point; count: number; tuning: Tuning } }
  | {
      send: {
        movers: number[];
        goal: Point;
        floor: string | undefined;
        formation: string | null;
        quarry: number | undefined;
      };
    }
  | { tune: { movers: number[]; tuning: Tuning } }
  | { remove: number[] }
  | { pause: boolean }
  | "step";

export type Action =
  | { radius: number | null }
  | "grid"
  | { addRule: string }
  | { dropRule: string }
  | { door: { index: number; open: boolean } }
  | { link: { index: number; open: boolean } }
  | { build: Point[] }
  | { demolish: number }
  | { stroke: Stroke }
  | { erase: number }
  | "restore"
  | { movers: MoverAction };

/** By path: what is posted, and what comes back. */
export interface Calls {
  act: [Action, newMovers: number[]];
  frame: [{ lastEvent: number; traced: number[] }, Frame];
  route: [{ start: Point; goal: Point; floors?: string[]; over: Network }, RouteAnswer];
  probe: [{ point: Point; zoom: number }, Probe];
  tuning: [{ of: Tuning | undefined; mover: number | undefined }, TuningSheet];
}
