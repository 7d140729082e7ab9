import type { Crowd } from "./crowd.js";
import { type Order, type PackedOrder, packOrder, unpackOrder } from "./order.js";
import { Route } from "./route.js";
import type {
  MoverOptions,
  MoverSettings,
  OrderOptions,
  PresetMoverOptions,
  SettingChanges,
  Status,
} from "./settings.js";
import type { Floor, FloorName, Point } from "./types.js";

/** An id's low bits are the index. The Rust side says why there are this many. */
const INDEXES = 2 ** 22;

/**
 * A mover in a crowd. A crowd always gives the same object for it, so it can be the key of a `Map` of sprites.
 * Once it is removed, reading or commanding it throws `unknown_id`.
 *
 * An order holds until it is done or another replaces it. Giving a mover the order that it has changes nothing.
 */
export class CrowdMover {
  /** Names it in its crowd, and in that crowd's clones and saves. No later mover is given the same. */
  readonly id: number;
  /** Its x is at `2 * index` in the crowd's arrays, and its y follows. A later mover may be given the same. */
  readonly index: number;
  readonly #crowd: Crowd;

  /** `Crowd.add` makes movers. */
  protected constructor(crowd: Crowd, id: number) {
    this.id = id;
    this.index = id % INDEXES;
    this.#crowd = crowd;
  }

  /** @internal */
  static wrap(crowd: Crowd, id: number): CrowdMover {
    return new CrowdMover(crowd, id);
  }

  /** Its centre. */
  get position(): Point {
    return this.#crowd.raw.position(this.id) as Point;
  }

  /** The floor that it is on. */
  get floor(): Floor {
    return this.#crowd.raw.floor(this.#crowd.map.raw, this.id) as Floor;
  }

  /** In units a second. Where a physics engine owns the position, this is the velocity to give it. */
  get velocity(): Point {
    return this.#crowd.raw.velocity(this.id) as Point;
  }

  /** The way that it faces, as a vector of length 1. */
  get facing(): Point {
    return this.#crowd.raw.facing(this.id) as Point;
  }

  /** How fast its facing turns, in radians a second, from the x axis towards the y axis. */
  get angularVelocity(): number {
    return this.#crowd.raw.angularVelocity(this.id);
  }

  /** The waypoint, goal or place in a formation that it is making for or has reached, or its own spot near that. */
  get goal(): Point | undefined {
    return this.#crowd.raw.goal(this.id) as Point | undefined;
  }

  /** The floor of its {@link goal}. */
  get goalFloor(): Floor | undefined {
    return this.#crowd.raw.goalFloor(this.#crowd.map.raw, this.id) as Floor | undefined;
  }

  /** What it is doing. */
  get status(): Status {
    return this.#crowd.raw.status(this.id) as Status;
  }

  /** From 0 to 1. It grows over five seconds while the mover gets nowhere, and falls twice as fast otherwise. */
  get stress(): number {
    return this.#crowd.raw.stress(this.id);
  }

  /** The mover that it was last blocked by, which may be gone by now, and how often that one has blocked it lately. */
  get lastBlocker(): { readonly mover: CrowdMover; readonly times: number } | undefined {
    const blocker = this.#crowd.raw.lastBlocker(this.id) as { id: number; times: number } | undefined;
    return blocker && { mover: this.#crowd.moverOf(blocker.id), times: blocker.times };
  }

  /**
   * The order that it was last given, even if it has done it, with the defaults filled in. It has none if it is idle,
   * is steered or follows a leader.
   */
  get presentOrder(): Order | undefined {
    const order = this.#crowd.raw.presentOrder(this.#crowd.map.raw, this.id) as PackedOrder | undefined;
    return order && unpackOrder(order, this.#crowd);
  }

  /** The points that it has still to pass on its present route. */
  get pointsAhead(): Point[] {
    return this.#crowd.raw.pointsAhead(this.id) as Point[];
  }

  /** Every setting, with the defaults filled in. */
  get settings(): MoverSettings {
    return this.#crowd.raw.settings(this.#crowd.map.raw, this.id) as MoverSettings;
  }

  /** Replaces all its settings, even while it walks. */
  setSettings(settings: MoverOptions | PresetMoverOptions): void {
    this.#crowd.change().setSettings(this.#crowd.map.raw, this.id, settings);
  }

  /** Changes some settings and keeps the rest. Another speed brings the handling with it, as {@link setSpeed} does. */
  changeSettings(changes: SettingChanges): void {
    this.#crowd.change().changeSettings(this.#crowd.map.raw, this.id, changes);
  }

  /**
   * Changes its top speed, with its acceleration, its braking and the distances that it looks ahead following.
   * At 0 it is rooted: it keeps its order, and goes on when it is given a speed again.
   */
  setSpeed(speed: number): void {
    this.#crowd.change().setSpeed(this.id, speed);
  }

  /** Gives it an order as data, such as one that {@link presentOrder} gave earlier. */
  order(order: Order): void {
    this.#crowd.change().order(this.#crowd.map.raw, this.id, ...packOrder(order, this.#crowd), order);
  }

  /** Orders it to a point. Movers that are sent to the same point settle round it. */
  goTo(goal: Point, options?: OrderOptions): void {
    this.#crowd.change().order(this.#crowd.map.raw, this.id, "goTo", goal, options);
  }

  /** Orders it through these waypoints, to stay at the last. */
  goThrough(waypoints: readonly Point[], options?: OrderOptions): void {
    this.#crowd.change().order(this.#crowd.map.raw, this.id, "goThrough", waypoints, options);
  }

  /** Orders it round these waypoints for ever. */
  patrol(waypoints: readonly Point[], options?: OrderOptions): void {
    this.#crowd.change().order(this.#crowd.map.raw, this.id, "patrol", waypoints, options);
  }

  /** Orders it along a route. If it loses the route, or that is blocked, it plans its own to the end. */
  follow(route: Route, options?: OrderOptions): void {
    this.#crowd.change().order(this.#crowd.map.raw, this.id, "follow", Route.pack(route), options);
  }

  /** Orders it to catch up with another mover of its crowd, and again whenever that moves away. */
  chase(quarry: CrowdMover, options?: OrderOptions): void {
    this.#crowd.change().order(this.#crowd.map.raw, this.id, "chase", this.#crowd.idOf(quarry), options);
  }

  /** Moves the goal of its order, to chase something else that moves. It can be called in every frame. */
  moveGoal(goal: Point, floor?: FloorName): void {
    this.#crowd.change().moveGoal(this.#crowd.map.raw, this.id, goal, floor);
  }

  /** Takes its order away. It brakes, and stays where it comes to rest. */
  stop(): void {
    this.#crowd.change().stop(this.id);
  }

  /** Steers it as a player does, until it is stopped or given an order. It slides along walls and other movers. */
  steer(velocity: Point): void {
    this.#crowd.change().steer(this.id, velocity);
  }

  /**
   * Feeds back its real position from a physics engine, or teleports it. One put in a wall is moved out.
   * It stays on its floor unless it is given another.
   */
  setPosition(position: Point, floor?: FloorName): void {
    this.#crowd.change().setPosition(this.#crowd.map.raw, this.id, position, floor);
  }

  /** Gives it a velocity at once, up to its top speed, as a knock does. It then returns to what it was doing. */
  setVelocity(velocity: Point): void {
    this.#crowd.change().setVelocity(this.id, velocity);
  }

  /** Turns it at once to face along a vector. */
  setFacing(direction: Point): void {
    this.#crowd.change().setFacing(this.id, direction);
  }

  /** Puts it at the far end of the link that it waits at, and lets it go on. */
  finishLink(): void {
    this.#crowd.change().finishLink(this.#crowd.map.raw, this.id);
  }
}
