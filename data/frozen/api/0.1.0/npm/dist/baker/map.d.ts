import { NavMap } from "../map.js";
import type { ObstacleId, Point, QueryOptions } from "../types.js";
export interface Obstacle {
    readonly id: ObstacleId;
    readonly outline: readonly Point[];
}
export declare class BuildableMap extends NavMap {
    get obstacles(): Obstacle[];
    placeObstacle(polygon: readonly Point[]): ObstacleId;
    removeObstacle(obstacle: ObstacleId): void;
    wouldSeparate(polygon: readonly Point[], start: Point, goal: Point, options?: QueryOptions): boolean;
}
