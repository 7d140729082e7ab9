import { NavMap } from "./map.js";
import type { Route } from "./route.js";
import { type Bytes, type Source } from "./source.js";
import type { Point, RouteOptions } from "./types.js";
export { type ErrorCode, WaybakeError } from "./error.js";
export type { RouteLink } from "./route.js";
export type { Bytes, Source } from "./source.js";
export type * from "./types.js";
export type PlainRoute = Pick<Route, "points" | "length" | "cost" | "isPartial" | "doors" | "links" | "waypoints" | "profile">;
export interface RouteMap extends Omit<NavMap, "route" | "routeThrough" | "routeToNearest" | "blocks" | "clone"> {
    route(start: Point, goal: Point, options?: RouteOptions): PlainRoute;
    routeThrough(points: readonly Point[], options?: RouteOptions): PlainRoute;
    routeToNearest(start: Point, goals: readonly Point[], options?: RouteOptions): {
        index: number;
        route: PlainRoute;
    };
    blocks(route: PlainRoute): boolean;
    clone(): RouteMap;
}
export declare function init(wasm?: Source | WebAssembly.Module): Promise<void>;
export declare function loadMap(blob: Source): Promise<RouteMap>;
export declare function mapFromBytes(blob: Bytes): RouteMap;
