import { Route } from "./route.js";
import type { Area, Bounds, Door, Ground, Hit, Link, Marker, Point, Profile, QueryOptions, RandomPointOptions, RouteOptions, Zone } from "./types.js";
export declare class NavMap {
    #private;
    readonly bounds: Bounds;
    readonly profiles: readonly Profile[];
    readonly doors: readonly Door[];
    readonly links: readonly Link[];
    readonly zones: readonly Zone[];
    readonly markers: readonly Marker[];
    readonly gridCell: {
        readonly width: number;
        readonly height: number;
    } | undefined;
    protected constructor(raw: unknown);
    clone(): this;
    free(): void;
    profile(name: string): Profile;
    door(name: string): Door;
    link(name: string): Link;
    zone(name: string): Zone;
    marker(name: string): Marker;
    isDoorOpen(door: Door | string): boolean;
    setDoorOpen(door: Door | string, open: boolean): void;
    isLinkOpen(link: Link | string): boolean;
    setLinkOpen(link: Link | string, open: boolean): void;
    route(start: Point, goal: Point, options?: RouteOptions): Route;
    routeThrough(points: readonly Point[], options?: RouteOptions): Route;
    routeToNearest(start: Point, goals: readonly Point[], options?: RouteOptions): {
        index: number;
        route: Route;
    };
    cost(start: Point, goal: Point, options?: RouteOptions): number;
    isReachable(start: Point, goal: Point, options?: RouteOptions): boolean;
    blocks(route: Route): boolean;
    areaWithin(start: Point, cost: number, options?: RouteOptions): Area;
    randomPoint(start: Point, seed: number, options?: RandomPointOptions): Point;
    isWalkable(point: Point, options?: QueryOptions): boolean;
    nearestWalkable(point: Point, options?: QueryOptions): Point;
    groundAt(point: Point, options?: QueryOptions): Ground;
    raycast(start: Point, goal: Point, options?: QueryOptions): Hit | undefined;
    slide(start: Point, goal: Point, options?: QueryOptions): Point;
    toGame(pixel: Point): Point;
    toPixels(position: Point): Point;
}
