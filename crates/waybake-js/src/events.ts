import type { CrowdMover } from "./crowd-mover.js";
import type { Door, Link, ObstacleId, Point, Zone } from "./types.js";

/** Something in a mover's way. */
export type Blocker =
  | { readonly type: "mover"; readonly mover: CrowdMover }
  | { readonly type: "door"; readonly door: Door }
  | { readonly type: "obstacle"; readonly obstacle: ObstacleId }
  | { readonly type: "wall" };

/** Something that happened to a mover during a step. It is sent once, when it begins. Later versions may add types. */
export type MoverEvent = { readonly mover: CrowdMover } &
  // It has reached its goal, caught up with its quarry, or come to rest in its formation.
  (
    | { readonly type: "arrived" }
    // No route leads to its goal. It tries again whenever the map changes.
    | { readonly type: "unreachable" }
    // It has got nowhere for a second.
    | {
        readonly type: "blocked";
        /** All that stands in its way, with movers first. */
        readonly blockers: readonly Blocker[];
        /** How often the mover that it waits for has blocked it lately, this time included. 0 if it waits for none. */
        readonly times: number;
        /** The ends of the nearest of the map's own walls among the blockers. */
        readonly wall: readonly [Point, Point] | undefined;
      }
    // It is leaving its place or its route to let another mover by.
    | { readonly type: "yielded"; readonly to: CrowdMover }
    // It and another mover each keep the other from going on. The crowd now sorts that out.
    | { readonly type: "deadlock"; readonly with: CrowdMover }
    // It should give way, and has nowhere to go.
    | { readonly type: "retreat_failed"; readonly from: CrowdMover }
    // It is shut in on all sides. The parked movers round it scatter.
    | { readonly type: "boxed_in" }
    // It has been stuck for as long as its settings allow, and now walks through other movers.
    | { readonly type: "pushed_through" }
    // It has given up its goal for the next that its order names.
    | { readonly type: "goal_switched"; readonly goal: Point }
    // It has begun to wait at the waypoint of this index.
    | { readonly type: "dwelling"; readonly waypoint: number }
    // It waits until the game has played the jump and calls `finishLink`.
    | { readonly type: "link_reached"; readonly link: Link; readonly exit: Point }
    | { readonly type: "zone_entered"; readonly zone: Zone }
    | { readonly type: "zone_left"; readonly zone: Zone }
    // It and another mover cannot both go on, and the crowd is about to decide which gives way.
    | { readonly type: "contended"; readonly with: CrowdMover }
    // It steps away from a mover that it has boxed in.
    | { readonly type: "scattered"; readonly from: CrowdMover }
    // It has been put on the nearest free ground, out of a door, an obstacle, a wall or a heap of movers.
    | { readonly type: "moved_out"; readonly from: Point }
    // It has found no room within its range, and waits nearby until there is some.
    | { readonly type: "no_room" }
    // It sets out across one-way ground, at its own speed. The game may draw a hop.
    | { readonly type: "ledge_reached"; readonly link: Link; readonly exit: Point }
    // It is steered, and has walked up to a link. To take that, play the jump and set its position to the exit.
    | { readonly type: "link_met"; readonly link: Link; readonly exit: Point }
    // It stands before a closed door that it may open, and goes on by itself once the game has opened that.
    | { readonly type: "door_reached"; readonly door: Door }
  );
