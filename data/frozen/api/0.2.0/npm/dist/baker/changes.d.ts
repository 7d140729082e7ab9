import type { Door, FloorName, Link, ObstacleId, Point } from "../types.js";
type Polygon = readonly Point[];
export interface Paint {
    readonly cost?: number | undefined;
    readonly terrain?: string | undefined;
    readonly costs?: Readonly<Record<string, number>> | undefined;
    readonly name?: string | undefined;
    readonly speed?: number | undefined;
}
export interface NewLink {
    readonly name: string;
    readonly start: Point;
    readonly end: Point;
    readonly toFloor?: FloorName;
    readonly cost?: number | undefined;
    readonly isOneWay?: boolean | undefined;
    readonly isOpen?: boolean | undefined;
}
export type Change = {
    readonly type: "dig";
    readonly polygon: Polygon;
} | {
    readonly type: "paint";
    readonly polygon: Polygon;
    readonly paint: Paint;
} | {
    readonly type: "clear_paint";
    readonly polygon: Polygon;
} | {
    readonly type: "paint_zone" | "clear_zone";
    readonly name: string;
    readonly polygon: Polygon;
} | {
    readonly type: "place_obstacle";
    readonly polygon: Polygon;
} | {
    readonly type: "remove_obstacle";
    readonly obstacle: ObstacleId;
} | {
    readonly type: "add_door";
    readonly name: string;
    readonly polygon: Polygon;
    readonly isOpen?: boolean | undefined;
} | {
    readonly type: "remove_door";
    readonly door: Door | string;
} | ({
    readonly type: "add_link";
} & NewLink) | {
    readonly type: "remove_link";
    readonly link: Link | string;
};
export interface Added {
    readonly obstacles: readonly ObstacleId[];
    readonly doors: readonly Door[];
    readonly links: readonly Link[];
}
export {};
