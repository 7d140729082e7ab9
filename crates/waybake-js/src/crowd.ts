import { CrowdMover } from "./crowd-mover.js";
import { freed, invalid, unknownId } from "./error.js";
import type { MoverEvent } from "./events.js";
import type { RawCrowd } from "./generated/runtime.js";
import { NavMap } from "./map.js";
import { type Order, packOrder } from "./order.js";
import type { Budget, Detail, Formation, MoverOptions, PresetMoverOptions, Work } from "./settings.js";
import { type Bytes, toBytes } from "./source.js";
import type { FloorName, Point } from "./types.js";

type Vectors = "positions" | "velocities" | "facings";

/** How many of the nearest movers are fetched for a filter at first, and the factor by which that then grows. */
const BATCH = 8;

/**
 * Movers that share a map, and keep out of its walls and out of each other.
 * The same calls give the same motion, bit for bit, on every platform and in Rust.
 *
 * @example
 * const crowd = new Crowd(map);
 * const guard = crowd.add({ x: 304, y: 352 }, { preset: "minion", radius: 6, speed: 80 });
 * guard.goTo({ x: 904, y: 128 });
 *
 * // In each frame:
 * crowd.step(1 / 60);
 * for (const event of crowd.events) if (event.type === "arrived") console.log(event.mover.position);
 */
export class Crowd {
  /** The map that it walks on. It notices when that changes. */
  readonly map: NavMap;
  #raw: RawCrowd | undefined;
  readonly #movers = new Map<number, CrowdMover>();
  #events: readonly MoverEvent[] | undefined;
  readonly #arrays: Partial<Record<Vectors, Float32Array>> = {};
  /** Counts changes, so that an array is filled only when it is read and out of date. */
  #version = 0;
  readonly #filledAt = { positions: -1, velocities: -1, facings: -1 };

  /** An empty crowd. */
  constructor(map: NavMap) {
    if (!(map instanceof NavMap)) throw invalid("map", "a loaded map: await loadMap()");
    this.map = map;
    this.#raw = map.fullRaw.newCrowd();
  }

  /** @internal `make` is called once the map has been checked. */
  static wrap(map: NavMap, make: () => RawCrowd): Crowd {
    const crowd = new Crowd(map);
    crowd.free();
    crowd.#raw = make();
    for (const id of crowd.#raw.ids()) crowd.adopt(CrowdMover.wrap(crowd, id));
    return crowd;
  }

  /** @internal */
  get raw(): RawCrowd {
    return this.#raw ?? freed("crowd");
  }

  /** @internal For a call that changes the crowd. */
  change(): RawCrowd {
    this.#version++;
    return this.raw;
  }

  /** @internal */
  idOf(mover: CrowdMover): number {
    if (this.has(mover)) return mover.id;
    throw unknownId("mover");
  }

  /** @internal The object for an id, which may be that of a mover that has been removed. */
  moverOf(id: number): CrowdMover {
    return this.#movers.get(id) ?? CrowdMover.wrap(this, id);
  }

  /** @internal Makes this the object for its id. */
  adopt<Adopted extends CrowdMover>(mover: Adopted): Adopted {
    this.#movers.set(mover.id, mover);
    return mover;
  }

  /** How many movers there are. */
  get size(): number {
    return this.#movers.size;
  }

  /** Every mover, from the oldest to the newest. */
  [Symbol.iterator](): IterableIterator<CrowdMover> {
    return this.#movers.values();
  }

  /** Whether a mover is in this crowd. */
  has(mover: CrowdMover): boolean {
    return mover instanceof CrowdMover && this.#movers.get(mover.id) === mover;
  }

  /** The mover of an id, if it is still there. This is how a mover is found in a clone or a restored crowd. */
  get(id: number): CrowdMover | undefined {
    return this.#movers.get(id);
  }

  /** Adds a mover, which stands until it is given an order. Where it does not fit, it throws `in_wall`. */
  add(position: Point, settings: MoverOptions | PresetMoverOptions, floor?: FloorName): CrowdMover {
    return this.adopt(CrowdMover.wrap(this, this.change().add(this.map.raw, position, settings, floor)));
  }

  /** Removes a mover. Those that chase or follow it stop. */
  remove(mover: CrowdMover): void {
    const id = this.idOf(mover);
    // The last step's events may name it.
    this.#events = this.events;
    this.change().remove(id);
    this.#movers.delete(id);
  }

  /**
   * Makes movers follow a leader in formation, wherever it is sent or steered. It replaces the leader's earlier
   * formation, so no followers disbands that. A follower leaves when it is stopped or given an order.
   */
  form(leader: CrowdMover, followers: readonly CrowdMover[], formation: Formation): void {
    this.change().form(this.idOf(leader), this.#idsOf(followers), formation);
  }

  /**
   * Sends movers as one group with no leader, so that losing any of them changes nothing for the rest.
   * With no formation they keep the arrangement that they have. With one they take that shape, facing the way that they
   * came. They march at the speed of the slowest, unless the order has a speed.
   */
  orderGroup(movers: Iterable<CrowdMover>, order: Order, formation?: Formation): void {
    this.change().orderGroup(this.map.raw, this.#idsOf(movers), ...packOrder(order, this), order, formation);
  }

  /** The movers whose bodies come within a distance of a point, whatever lies between, the nearest first. */
  moversWithin(point: Point, distance: number, floor?: FloorName): CrowdMover[] {
    return Array.from(this.raw.moversWithin(this.map.raw, point, distance, floor), (id) => this.moverOf(id));
  }

  /**
   * The nearest mover within a distance that passes a filter. The filter is asked once at most about each, the nearest
   * first. It may use the crowd, and may throw.
   */
  nearestMover(
    point: Point,
    distance = Infinity,
    filter: (mover: CrowdMover) => boolean = () => true,
    floor?: FloorName,
  ): CrowdMover | undefined {
    if (typeof filter !== "function") throw invalid("filter", "a function");
    const [asked, size] = [new Set<number>(), this.size];
    for (let count = BATCH; ; count *= BATCH) {
      const ids = this.raw.nearestMovers(this.map.raw, point, distance, floor, count);
      for (const id of ids) {
        const mover = this.#movers.get(id);
        if (!mover || asked.has(id)) continue;
        asked.add(id);
        if (filter(mover)) return mover;
      }
      if (ids.length < count || count >= size) return undefined;
    }
  }

  /** Moves everyone on by this many seconds, not milliseconds. */
  step(seconds: number): void {
    this.change().step(this.map.raw, seconds);
    this.#events = undefined;
  }

  /**
   * Plans all the routes that are waiting, whatever the budget. Call it behind a loading screen, so that a large crowd
   * sets out together. It replaces the {@link events}, as a step does.
   */
  planAll(): void {
    this.change().planAll(this.map.raw);
    this.#events = undefined;
  }

  /** What all movers have still to walk on a floor, laid out as {@link NavMap.debugLines} is. */
  debugLines(floor?: FloorName): Float32Array {
    return this.raw.debugLines(this.map.raw, floor) as Float32Array;
  }

  /** What happened during the last step. */
  get events(): readonly MoverEvent[] {
    return (this.#events ??= this.raw.events(this.map.raw, (id: number) => this.moverOf(id)) as MoverEvent[]);
  }

  /**
   * Every mover's x and y, from `2 * mover.index`. The place of a removed mover holds `NaN`.
   * Read the property after each step: that fills the array again, or makes a new one if the crowd has grown.
   */
  get positions(): Float32Array {
    return this.#vectors("positions");
  }

  /** Every mover's velocity, laid out as {@link positions} is. */
  get velocities(): Float32Array {
    return this.#vectors("velocities");
  }

  /** The way that every mover faces, laid out as {@link positions} is. */
  get facings(): Float32Array {
    return this.#vectors("facings");
  }

  /** The work that a step may do. */
  get budget(): Budget {
    return this.raw.budget() as Budget;
  }

  /** Replaces the budget. What is left out is as it is in a new crowd. */
  setBudget(budget: Partial<Budget>): void {
    this.raw.setBudget(budget);
  }

  /** The work that the last step did. */
  get work(): Work {
    return this.raw.work() as Work;
  }

  /**
   * Tells it how many seconds its last step took, and how many a step may take. While steps are too slow it lowers the
   * detail of all movers with a priority of 0 or less, down to `"minimal"`, and it raises that again when there is time
   * to spare. In a lockstep game, every player has to report the same numbers.
   */
  adaptDetail(stepSeconds: number, allowedSeconds: number): void {
    this.raw.adaptDetail(stepSeconds, allowedSeconds);
  }

  /** The most detail that {@link adaptDetail} now allows. */
  get detailLimit(): Detail {
    return this.raw.detailLimit() as Detail;
  }

  /** A snapshot, for rollback. To keep the doors as they are too, give it a clone of the map. */
  clone(map: NavMap = this.map): Crowd {
    return Crowd.wrap(map, () => {
      if (map.floors !== this.map.floors) throw invalid("map", "the one that the crowd was made for, or a clone");
      return this.raw.clone();
    });
  }

  /** The whole crowd as bytes, for a saved game or a player who joins late. Save the map at the same moment. */
  save(): Uint8Array {
    return this.raw.save(this.map.raw);
  }

  /**
   * The crowd that {@link save} made these bytes of, here or in Rust. Restore the map first, and then find each mover by
   * its `id` with {@link get}. In the release that saved it, it goes on bit for bit. In any other, each mover plans again.
   */
  static restore(map: NavMap, save: Bytes): Crowd {
    return Crowd.wrap(map, () => map.fullRaw.restoreCrowd(toBytes(save, "save")));
  }

  /**
   * A hash of its clock and of every mover's id, motion, goal and status, which is the same on every platform. Players
   * who compare theirs after the same step find out when their games have drifted apart.
   */
  checksum(): bigint {
    return this.raw.checksum() as bigint;
  }

  /** Gives its memory back now. The garbage collector does so otherwise, but cannot see how much that is. */
  free(): void {
    this.#raw?.free();
    this.#raw = undefined;
    this.#version++;
  }

  #idsOf(movers: Iterable<CrowdMover>): Float64Array {
    return Float64Array.from(movers, (mover) => this.idOf(mover));
  }

  #vectors(kind: Vectors): Float32Array {
    let array = this.#arrays[kind];
    if (!array || this.#filledAt[kind] !== this.#version) {
      array = this.#arrays[kind] = this.raw[kind](array) as Float32Array;
      this.#filledAt[kind] = this.#version;
    }
    return array;
  }
}
