import { type Wasm } from "./engine.js";
import { NavMap } from "./map.js";
import type { Route } from "./route.js";
import { type Bytes, type Source } from "./source.js";
import type { Point, RouteOptions } from "./types.js";
export type { Instantiate, Wasm } from "./engine.js";
export { type ErrorCode, WaybakeError } from "./error.js";
export type { RouteLink } from "./route.js";
export type { Bytes, Source } from "./source.js";
export type * from "./types.js";
export type PlainRoute = Pick<Route, "points" | "length" | "cost" | "isPartial" | "doors" | "links" | "waypoints" | "profile" | "floors">;
type Shared = "bounds" | "stretch" | "profiles" | "floors" | "doors" | "links" | "zones" | "markers" | "gridCell" | "free" | "profile" | "floor" | "door" | "link" | "zone" | "marker" | "isDoorOpen" | "setDoorOpen" | "isLinkOpen" | "setLinkOpen" | "cost" | "isReachable" | "areaWithin" | "randomPoint" | "isWalkable" | "nearestWalkable" | "groundAt" | "raycast" | "slide" | "distance" | "toGame" | "toPixels";
export interface RouteMap extends Pick<NavMap, Shared> {
    route(start: Point, goal: Point, options?: RouteOptions): PlainRoute;
    routeThrough(points: readonly Point[], options?: RouteOptions): PlainRoute;
    routeToNearest(start: Point, goals: readonly Point[], options?: RouteOptions): {
        index: number;
        route: PlainRoute;
    };
    tryRoute(...query: Parameters<RouteMap["route"]>): PlainRoute | undefined;
    tryRouteThrough(...query: Parameters<RouteMap["routeThrough"]>): PlainRoute | undefined;
    tryRouteToNearest(...query: Parameters<RouteMap["routeToNearest"]>): {
        index: number;
        route: PlainRoute;
    } | undefined;
    blocks(route: PlainRoute): boolean;
    clone(): RouteMap;
}
export declare function init(wasm?: Wasm): Promise<void>;
export declare function loadMap(blob: Source): Promise<RouteMap>;
export declare function mapFromBytes(blob: Bytes): RouteMap;
