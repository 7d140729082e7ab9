/** The smallest download: routes, queries, doors and links, with no movers, shaping or saves. It is built for size. */
import { Engine, type Wasm } from "./engine.js";
import { glue, loadMap as loadRawMap } from "./generated/routes.js";
import { NavMap } from "./map.js";
import type { Route } from "./route.js";
import { type Bytes, type Source, read, toBytes } from "./source.js";
import type { Point, RouteOptions } from "./types.js";

export type { Instantiate, Wasm } from "./engine.js";
export { type ErrorCode, WaybakeError } from "./error.js";
export type { RouteLink } from "./route.js";
export type { Bytes, Source } from "./source.js";
export type * from "./types.js";

/** A {@link Route} that cannot be shaped or sampled. */
export type PlainRoute = Pick<
  Route,
  "points" | "length" | "cost" | "isPartial" | "doors" | "links" | "waypoints" | "profile" | "floors"
>;

/** What a {@link RouteMap} has just as a {@link NavMap} does. */
type Shared =
  | "bounds"
  | "stretch"
  | "profiles"
  | "floors"
  | "doors"
  | "links"
  | "zones"
  | "markers"
  | "gridCell"
  | "free"
  | "profile"
  | "floor"
  | "door"
  | "link"
  | "zone"
  | "marker"
  | "isDoorOpen"
  | "setDoorOpen"
  | "isLinkOpen"
  | "setLinkOpen"
  | "cost"
  | "isReachable"
  | "areaWithin"
  | "randomPoint"
  | "isWalkable"
  | "nearestWalkable"
  | "groundAt"
  | "raycast"
  | "slide"
  | "distance"
  | "toGame"
  | "toPixels";

/** A {@link NavMap} that gives plain routes, and takes no movers. */
export interface RouteMap extends Pick<NavMap, Shared> {
  /** See {@link NavMap.route}. */
  route(start: Point, goal: Point, options?: RouteOptions): PlainRoute;
  /** See {@link NavMap.routeThrough}. */
  routeThrough(points: readonly Point[], options?: RouteOptions): PlainRoute;
  /** See {@link NavMap.routeToNearest}. */
  routeToNearest(start: Point, goals: readonly Point[], options?: RouteOptions): { index: number; route: PlainRoute };
  /** See {@link NavMap.tryRoute}. */
  tryRoute(...query: Parameters<RouteMap["route"]>): PlainRoute | undefined;
  /** See {@link NavMap.tryRouteThrough}. */
  tryRouteThrough(...query: Parameters<RouteMap["routeThrough"]>): PlainRoute | undefined;
  /** See {@link NavMap.tryRouteToNearest}. */
  tryRouteToNearest(...query: Parameters<RouteMap["routeToNearest"]>): { index: number; route: PlainRoute } | undefined;
  /** See {@link NavMap.blocks}. */
  blocks(route: PlainRoute): boolean;
  /** See {@link NavMap.clone}. */
  clone(): RouteMap;
}

const engine = new Engine(glue, { loadRawMap }, () => new URL("./routes.wasm", import.meta.url));

/** Starts the WebAssembly: needed only before {@link mapFromBytes}, or to say where `waybake/routes.wasm` is. */
export function init(wasm?: Wasm): Promise<void> {
  return engine.start(wasm);
}

/** Loads a blob, which `waybake bake` has made. */
export async function loadMap(blob: Source): Promise<RouteMap> {
  const [bytes] = await Promise.all([read(blob, "blob"), init()]);
  return mapFromBytes(bytes);
}

/** Loads a blob without waiting, once {@link init} is done. */
export function mapFromBytes(blob: Bytes): RouteMap {
  return NavMap.wrap(engine.exports.loadRawMap(toBytes(blob, "blob")));
}
