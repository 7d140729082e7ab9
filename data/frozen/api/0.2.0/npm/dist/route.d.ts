import type { Door, Floor, GridCell, Link, Point, Profile } from "./types.js";
export interface RouteLink {
    readonly link: Link;
    readonly point: number;
}
export declare class Route {
    #private;
    readonly points: readonly Point[];
    readonly floors: readonly Floor[];
    readonly length: number;
    readonly cost: number;
    readonly isPartial: boolean;
    readonly doors: readonly Door[];
    readonly links: readonly RouteLink[];
    readonly waypoints: readonly number[];
    readonly profile: Profile;
    private constructor();
    cells(): GridCell[];
    pointAt(distance: number): Point;
    floorAt(distance: number): Floor;
    samples(spacing: number): Point[];
    withMargin(clearance: number): Route;
    rounded(radius: number): Route;
    splined(spacing: number): Route;
    thinned(): Route;
    thinnedByAngle(radians: number): Route;
}
