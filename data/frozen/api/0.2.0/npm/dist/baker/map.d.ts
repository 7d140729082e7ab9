import { NavMap } from "../map.js";
import { type Bytes } from "../source.js";
import type { Floor, FloorOptions, ObstacleId, Point, QueryOptions, RouteOptions } from "../types.js";
import type { Added, Change, Paint } from "./changes.js";
export interface Obstacle {
    readonly id: ObstacleId;
    readonly outline: readonly Point[];
    readonly floor: Floor;
}
export declare class BuildableMap extends NavMap {
    get obstacles(): Obstacle[];
    placeObstacle(polygon: readonly Point[], options?: FloorOptions): ObstacleId;
    removeObstacle(obstacle: ObstacleId): void;
    wouldSeparate(polygon: readonly Point[], start: Point, goal: Point, options?: QueryOptions): boolean;
    wouldCutOff(polygon: readonly Point[], starts: readonly Point[], goal: Point, options?: Pick<RouteOptions, "profile" | "floor" | "goalFloor">): number[];
    dig(polygon: readonly Point[], options?: FloorOptions): void;
    paint(polygon: readonly Point[], paint: Paint, options?: FloorOptions): void;
    edit(changes: readonly Change[], options?: FloorOptions): Added;
    restoreAnew(save: Bytes): void;
}
