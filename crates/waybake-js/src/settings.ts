/** What a game tells movers and crowds, and what they report. Units are the game's, seconds and radians. */
import type { FloorName, Point, Profile } from "./types.js";

/**
 * How often a mover thinks: ten times a second, half as often, or a quarter as often. It always moves, and keeps out of
 * walls. With `"route_only"` it just follows its route, and passes through other movers.
 */
export type Detail = "full" | "reduced" | "minimal" | "route_only";

/** How a mover handles, and how it behaves among others. */
export interface MoverSettings {
  /** The radius of its body. It keeps its profile's radius from walls, which may not be less. */
  readonly radius: number;
  /** Its top speed on plain ground. `setSpeed` changes it and keeps the handling. */
  readonly speed: number;
  /** How fast it gains speed and changes direction. Usually 2 to 5 times the speed. */
  readonly acceleration: number;
  /** How fast it loses speed. */
  readonly braking: number;
  /** The seconds over which a change of velocity is eased in. Usually 0.05 to 0.3. */
  readonly smoothing: number;
  /** How fast its facing turns. */
  readonly turnRate: number;
  /** The seconds over which a turn of its facing is eased in and out. The default is 0. */
  readonly turnDamping: number;
  /** Whether it drives only the way that it faces. */
  readonly forwardOnly: boolean;
  /** How far before a corner it starts to turn. */
  readonly lookAhead: number;
  /** How much wider than it must it takes a corner, where there is room. */
  readonly cornerMargin: number;
  /** How far it may be pushed off its route before it plans again. */
  readonly strayDistance: number;
  /** The least seconds between two plans for one order. */
  readonly replanCooldown: number;
  /** The gap that it tries to keep from other movers while it walks. */
  readonly separation: number;
  /** How far ahead it sees others at its top speed, and starts to steer round them. */
  readonly avoidanceDistance: number;
  /** How readily it swerves. At 0 it never does, and only slows down. The default is 1, and 2 is skittish. */
  readonly avoidanceStrength: number;
  /** Whether it takes another way when its own has queues or oncoming traffic. The default is true. */
  readonly avoidsTraffic: boolean;
  /** It gives way to movers of a higher priority. A whole number from -128 to 127. */
  readonly priority: number;
  /** Whether it is never shoved and never steps aside. It still obeys its own orders. */
  readonly immovable: boolean;
  /** Whether it is held where it is. It keeps its order, is never shoved, and goes on when it is set free. */
  readonly rooted: boolean;
  /** Its team, from 0 to 31. The default is 0. */
  readonly team: number;
  /** The teams whose movers may shove it or send it aside, with `1 << team` for each. The default is all. */
  readonly makesWayFor: number;
  /** The collision layers that it is on, as a mask of 16 bits. The default is 1. */
  readonly layers: number;
  /** The layers that it collides with. Two movers collide only if each names a layer of the other. The default is all. */
  readonly collidesWith: number;
  /** The keys that it has to locked doors and links, as a mask of 32 bits. The default is none. */
  readonly keys: number;
  /** Whether it plans through closed doors that can be opened. It stops before each, and sends `"door_reached"`. */
  readonly opensDoors: boolean;
  /** The layers of extra costs that it minds, as a mask of 32 bits. The default is none. */
  readonly extraCosts: number;
  /** Locks it to the tiles of the map's grid, with so many directions to step in. With 0, the default, it moves freely. */
  readonly gridSteps: 0 | 4 | 6 | 8;
  /** The seconds for which it must be stuck before it walks through other movers. By default it never does. */
  readonly pushThroughAfter: number | undefined;
  readonly detail: Detail;
  /** The profile that it plans with. By default that is the map's first which is wide enough. */
  readonly profile: Profile | undefined;
}

/** A mover's settings as the game gives them. All that are left out follow from the radius, the speed and the preset. */
export interface MoverOptions extends Partial<Omit<MoverSettings, "profile">> {
  readonly radius: number;
  readonly speed: number;
  /** A hero answers at once, a minion is one of many, a boss is heavy, and a vehicle drives the way that it faces. */
  readonly preset?: "hero" | "minion" | "boss" | "vehicle" | undefined;
  /** A profile or its name. */
  readonly profile?: Profile | string | undefined;
}

/**
 * A mover's settings from one of the game's own presets, which the map carries. What is given here replaces the
 * preset's value, and another speed brings the handling with it, as `setSpeed` does.
 */
export interface PresetMoverOptions extends Partial<Omit<MoverOptions, "preset">> {
  readonly preset: string;
}

/** Some of a mover's settings. `null` takes `pushThroughAfter` and `profile` back to their defaults. */
export interface SettingChanges extends Partial<Omit<MoverSettings, "pushThroughAfter" | "profile">> {
  readonly pushThroughAfter?: number | null | undefined;
  readonly profile?: Profile | string | null | undefined;
}

/** The details of an order. */
export interface OrderOptions {
  /** The floor of its points. */
  readonly floor?: FloorName;
  /** In place of that, the floor of each waypoint in turn and then of each goal in `orElse`. */
  readonly floors?: readonly FloorName[] | undefined;
  /** The seconds to wait at each waypoint on the way. */
  readonly dwell?: number | undefined;
  /** Stops once the goal is this near and in sight. A chase measures it between the two bodies. */
  readonly range?: number | undefined;
  /** Goals to go to instead, in order, if those before them are unreachable or the way stays blocked. */
  readonly orElse?: readonly Point[] | undefined;
  /** The seconds for which the way has to stay blocked for `orElse` to apply. The default is 3. */
  readonly patience?: number | undefined;
  /** Its top speed for as long as the order lasts. Its other settings follow, as with `setSpeed`. */
  readonly speed?: number | undefined;
  /** Gets as near as it can to a goal that is in a wall or out of reach, where it would otherwise not set out. */
  readonly partial?: boolean | undefined;
}

/**
 * What a mover is doing. One that is `"waiting"` has not arrived: it has no room within its range, is in a long jam or is
 * rooted, and goes on by itself when it can. Later versions may add to these.
 */
export type Status =
  | "idle"
  | "planning"
  | "moving"
  | "yielding"
  | "dwelling"
  | "at_link"
  | "arrived"
  | "unreachable"
  | "steered"
  | "waiting"
  | "at_door";

/**
 * Where followers stand: in a shape, `spacing` from centre to centre, or each at its own offset from a leader that
 * faces along the x axis.
 */
export type Formation =
  | { readonly shape: "line" | "column" | "square" | "diamond" | "wedge"; readonly spacing: number }
  | { readonly offsets: readonly Point[] };

/** The most work that a crowd does in one step, beyond moving everyone. It is counted, so that runs repeat exactly. */
export interface Budget {
  /** The most routes that are planned. Other movers wait for their turn. */
  readonly plans: number;
  /** The most movers that think. When more are due they take turns. */
  readonly thoughts: number;
}

/** What a crowd did in its last step. */
export interface Work {
  /** The routes that were planned. */
  readonly plans: number;
  /** The movers that still wait for a route. */
  readonly waitingPlans: number;
  /** The times that a mover looked at its route and its neighbours, and chose a velocity. */
  readonly thoughts: number;
  /** The thoughts that were put off to stay within the budget. */
  readonly postponedThoughts: number;
}
