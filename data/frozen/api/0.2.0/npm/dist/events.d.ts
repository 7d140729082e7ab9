import type { CrowdMover } from "./crowd-mover.js";
import type { Door, Link, ObstacleId, Point, Zone } from "./types.js";
export type Blocker = {
    readonly type: "mover";
    readonly mover: CrowdMover;
} | {
    readonly type: "door";
    readonly door: Door;
} | {
    readonly type: "obstacle";
    readonly obstacle: ObstacleId;
} | {
    readonly type: "wall";
};
export type MoverEvent = {
    readonly mover: CrowdMover;
} & ({
    readonly type: "arrived";
} | {
    readonly type: "unreachable";
} | {
    readonly type: "blocked";
    readonly blockers: readonly Blocker[];
    readonly times: number;
    readonly wall: readonly [Point, Point] | undefined;
} | {
    readonly type: "yielded";
    readonly to: CrowdMover;
} | {
    readonly type: "deadlock";
    readonly with: CrowdMover;
} | {
    readonly type: "retreat_failed";
    readonly from: CrowdMover;
} | {
    readonly type: "boxed_in";
} | {
    readonly type: "pushed_through";
} | {
    readonly type: "goal_switched";
    readonly goal: Point;
} | {
    readonly type: "dwelling";
    readonly waypoint: number;
} | {
    readonly type: "link_reached";
    readonly link: Link;
    readonly exit: Point;
} | {
    readonly type: "zone_entered";
    readonly zone: Zone;
} | {
    readonly type: "zone_left";
    readonly zone: Zone;
} | {
    readonly type: "contended";
    readonly with: CrowdMover;
} | {
    readonly type: "scattered";
    readonly from: CrowdMover;
} | {
    readonly type: "moved_out";
    readonly from: Point;
} | {
    readonly type: "no_room";
} | {
    readonly type: "ledge_reached";
    readonly link: Link;
    readonly exit: Point;
} | {
    readonly type: "link_met";
    readonly link: Link;
    readonly exit: Point;
} | {
    readonly type: "door_reached";
    readonly door: Door;
});
