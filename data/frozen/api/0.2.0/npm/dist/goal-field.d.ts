import { NavMap } from "./map.js";
import { Route } from "./route.js";
import type { FloorName, Point, RouteOptions } from "./types.js";
export declare class GoalField {
    #private;
    readonly map: NavMap;
    constructor(map: NavMap, goals: readonly Point[], options?: RouteOptions);
    setGoals(goals: readonly Point[]): void;
    cost(start: Point, floor?: FloorName): number;
    direction(start: Point, floor?: FloorName): Point;
    route(start: Point, floor?: FloorName): {
        index: number;
        route: Route;
    };
    free(): void;
}
