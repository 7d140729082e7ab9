/** What {@link BuildableMap.edit} takes and gives. A polygon has either winding, and fills even-odd. */
import type { Door, FloorName, Link, ObstacleId, Point } from "../types.js";

type Polygon = readonly Point[];

/** A terrain to paint. With neither `cost` nor `terrain` it is plain ground. */
export interface Paint {
  /** What a unit of length costs, where plain ground costs 1. `Infinity` blocks it. */
  readonly cost?: number | undefined;
  /** In place of `cost`: a terrain that the map was baked with, at what it costs each profile. */
  readonly terrain?: string | undefined;
  /** Other costs for some profiles, by their names. */
  readonly costs?: Readonly<Record<string, number>> | undefined;
  /** The name that `groundAt` reports. */
  readonly name?: string | undefined;
  /** The factor on the speed of movers. The default is 1. */
  readonly speed?: number | undefined;
}

/** A link to add. By default it is two-way, open and costs its own length. */
export interface NewLink {
  readonly name: string;
  readonly start: Point;
  readonly end: Point;
  /** The floor of its end, if that is not the floor of the edit. */
  readonly toFloor?: FloorName;
  readonly cost?: number | undefined;
  readonly isOneWay?: boolean | undefined;
  readonly isOpen?: boolean | undefined;
}

/** One change of an edit. */
export type Change =
  /** Takes away the baked walls, as far as the map's bounds. Terrain, doors and obstacles stay. */
  | { readonly type: "dig"; readonly polygon: Polygon }
  /** Paints over the terrain and the slow ground. */
  | { readonly type: "paint"; readonly polygon: Polygon; readonly paint: Paint }
  /** Takes all paint off, which shows what was baked. */
  | { readonly type: "clear_paint"; readonly polygon: Polygon }
  /** Adds to the zone of a name, which is made if there is none; or takes out of it. */
  | { readonly type: "paint_zone" | "clear_zone"; readonly name: string; readonly polygon: Polygon }
  | { readonly type: "place_obstacle"; readonly polygon: Polygon }
  | { readonly type: "remove_obstacle"; readonly obstacle: ObstacleId }
  /** It is open unless `isOpen` is false. It takes away no wall: dig its doorway too. */
  | {
      readonly type: "add_door";
      readonly name: string;
      readonly polygon: Polygon;
      readonly isOpen?: boolean | undefined;
    }
  | { readonly type: "remove_door"; readonly door: Door | string }
  | ({ readonly type: "add_link" } & NewLink)
  | { readonly type: "remove_link"; readonly link: Link | string };

/** What an edit has added, each kind in the order in which it was listed. */
export interface Added {
  readonly obstacles: readonly ObstacleId[];
  readonly doors: readonly Door[];
  readonly links: readonly Link[];
}
