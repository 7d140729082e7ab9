import { freed, invalid } from "./error.js";
import type { RawMap } from "./generated/runtime.js";
import { Route, itemOf } from "./route.js";
import type { MoverSettings } from "./settings.js";
import { type Bytes, toBytes } from "./source.js";
import type {
  Area,
  Bounds,
  Cell,
  DebugLayer,
  DebugTriangles,
  Door,
  ExtraCost,
  Floor,
  FloorOptions,
  GridCell,
  GridOptions,
  Ground,
  Hit,
  Link,
  Marker,
  Point,
  Profile,
  QueryOptions,
  RandomPointOptions,
  RouteOptions,
  TacticsOptions,
  Zone,
} from "./types.js";

type Description = Pick<NavMap, "profiles" | "doors" | "links" | "zones"> & {
  fixed: Pick<NavMap, "bounds" | "stretch" | "floors" | "markers" | "gridCell">;
};

/**
 * A baked map, with one state of its doors and links. `loadMap` makes one.
 *
 * Wherever a profile, a floor, a door or a link is asked for, its name will do.
 *
 * @example
 * const map = await loadMap("town.nav");
 * const route = map.route(map.marker("farm").position, { x: 904, y: 128 });
 * map.setDoorOpen("keep gate", false);
 * if (map.blocks(route)) console.log("the gate is in the way");
 */
export class NavMap {
  readonly bounds: Bounds;
  /** How many units across the screen are as far on the ground as one up it. It is 1 unless the config measures there. */
  readonly stretch: number;
  /** The first is the default. */
  readonly profiles: readonly Profile[];
  /** There is at least one. The first is the default. */
  readonly floors: readonly Floor[];
  /** An edit adds doors, links and zones at the ends of their lists. Those that it removes stay listed. */
  readonly doors: readonly Door[];
  readonly links: readonly Link[];
  readonly zones: readonly Zone[];
  readonly markers: readonly Marker[];
  /** The size of a cell, if a grid was baked. */
  readonly gridCell: { readonly width: number; readonly height: number } | undefined;
  #raw: RawMap | undefined;

  /** `loadMap` makes maps. */
  protected constructor(raw: unknown) {
    this.#raw = raw as RawMap;
    const description = freeze(this.#raw.description()) as Description;
    this.bounds = description.fixed.bounds;
    this.stretch = description.fixed.stretch;
    this.profiles = description.profiles;
    this.floors = description.fixed.floors;
    this.doors = description.doors;
    this.links = description.links;
    this.zones = description.zones;
    this.markers = description.fixed.markers;
    this.gridCell = description.fixed.gridCell;
  }

  /** @internal */
  static wrap(raw: unknown): NavMap {
    return new NavMap(raw);
  }

  /** @internal */
  get raw(): RawMap {
    return this.#raw ?? freed("map");
  }

  /** @internal For what the module behind `waybake/routes` leaves out. */
  get fullRaw(): RawMap {
    if ("newCrowd" in this.raw) return this.raw;
    throw invalid("map", 'loaded by "waybake" for this: "waybake/routes" has only routes, queries, doors and links');
  }

  /** @internal Call it when doors, links or zones have come or gone. */
  listThings(): void {
    const { doors, links, zones } = freeze(this.raw.description()) as Description;
    Object.assign(this, { doors, links, zones });
  }

  /** A cheap copy whose doors, links and obstacles change on their own, such as a snapshot for rollback. */
  clone(): this {
    return (this.constructor as typeof NavMap).wrap(this.raw.clone()) as this;
  }

  /** Gives its memory back now. The garbage collector does so otherwise, but cannot see how much that is. */
  free(): void {
    this.#raw?.free();
    this.#raw = undefined;
  }

  /** Looks a profile up. The error lists those that the map has. */
  profile(name: string): Profile {
    return this.raw.profile(name) as Profile;
  }

  /** Looks a floor up. The error lists those that the map has. */
  floor(name: string): Floor {
    return this.raw.floor(name) as Floor;
  }

  /** Looks a door up. The error lists those that the map has. */
  door(name: string): Door {
    return this.raw.door(name) as Door;
  }

  /** Looks up the first link of a name. The error lists those that the map has. */
  link(name: string): Link {
    return this.raw.link(name) as Link;
  }

  /** Looks a zone up. The error lists those that the map has. */
  zone(name: string): Zone {
    return this.raw.zone(name) as Zone;
  }

  /** Looks up the first marker of a name. The error lists those that the map has. */
  marker(name: string): Marker {
    return itemOf(this.markers, this.raw.markerIndex(name));
  }

  /** The names of the game's own presets for movers. */
  get presets(): string[] {
    return this.fullRaw.presets() as string[];
  }

  /** The settings of one of the game's own presets, in the game's units. The error lists those that the map has. */
  preset(name: string): MoverSettings {
    return this.fullRaw.preset(name) as MoverSettings;
  }

  /** Whether a door is open. */
  isDoorOpen(door: Door | string): boolean {
    return this.raw.isDoorOpen(door);
  }

  /** Opens or closes a door, for every profile. Movers notice at their next step. */
  setDoorOpen(door: Door | string, open: boolean): void {
    this.raw.setDoorOpen(door, open);
  }

  /** Whether a link can be taken. */
  isLinkOpen(link: Link | string): boolean {
    return this.raw.isLinkOpen(link);
  }

  /** Switches a link on or off. */
  setLinkOpen(link: Link | string, open: boolean): void {
    this.raw.setLinkOpen(link, open);
  }

  /** Lets only those use a door that have one of these keys, with `1 << key` for each. With 0, anyone may. */
  lockDoor(door: Door | string, keys: number): void {
    this.fullRaw.lockDoor(door, keys);
  }

  /** The keys that a door is locked with. */
  doorLock(door: Door | string): number {
    return this.fullRaw.doorLock(door);
  }

  /** The same as {@link lockDoor}, for a link. */
  lockLink(link: Link | string, keys: number): void {
    this.fullRaw.lockLink(link, keys);
  }

  /** The keys that a link is locked with. */
  linkLock(link: Link | string): number {
    return this.fullRaw.linkLock(link);
  }

  /** Lets those that open doors plan through this one while it is closed, for a cost. With `undefined`, nobody can. */
  setOpeningCost(door: Door | string, cost: number | undefined): void {
    this.fullRaw.setOpeningCost(door, cost);
  }

  /** What it costs to open a door, if it can be opened. */
  openingCost(door: Door | string): number | undefined {
    return this.fullRaw.openingCost(door);
  }

  /** Replaces the areas in one of 32 layers of extra costs. It computes nothing, so it can be called in every frame. */
  setExtraCosts(layer: number, areas: readonly ExtraCost[], options?: FloorOptions): void {
    this.fullRaw.setExtraCosts(layer, areas, options);
  }

  /** Whether an edit has removed a door or a link. */
  isRemoved(thing: Door | Link): boolean {
    return this.fullRaw.isRemoved(thing);
  }

  /** A number that differs after each edit, and between different maps. */
  get revision(): bigint {
    return this.fullRaw.revision() as bigint;
  }

  /** The areas that edits have touched since a {@link revision}. If that is over 256 areas ago, it is the whole map. */
  changedSince(revision: bigint, options?: FloorOptions): Bounds[] {
    if (typeof revision !== "bigint") throw invalid("revision", "one that a map has had");
    const [high, low] = [revision >> BigInt(32), BigInt.asUintN(32, revision)];
    return this.fullRaw.changedSince(Number(high), Number(low), options) as Bounds[];
  }

  /** All that has changed since the map was loaded, for {@link restore}. */
  save(): Uint8Array {
    return this.fullRaw.save();
  }

  /**
   * Makes the map what one with the same blob was when it was saved. If it throws, the map is as it was.
   * Doors, links and zones that edits have added get new objects, at the same places in their lists.
   */
  restore(save: Bytes): void {
    this.fullRaw.restore(toBytes(save, "save"));
    this.listThings();
  }

  /** The same for maps that have had the same edits in the same order. Compare it between players to find a desync. */
  checksum(): bigint {
    return this.fullRaw.checksum() as bigint;
  }

  /** The cheapest route. Throws `start_outside`, `goal_outside` or `unreachable`, unless the options allow for them. */
  route(start: Point, goal: Point, options?: TacticsOptions): Route {
    return Route.unpack(this.raw.route(start, goal, options, false), this);
  }

  /** One route that visits at least two points in order: the start, any waypoints, and the goal. */
  routeThrough(points: readonly Point[], options?: RouteOptions): Route {
    return Route.unpack(this.raw.routeThrough(points, options, false), this);
  }

  /** The index of the goal that is cheapest to reach, and the route to it. Goals out of reach are passed over. */
  routeToNearest(start: Point, goals: readonly Point[], options?: TacticsOptions): { index: number; route: Route } {
    return Route.unpackNearest(this.raw.routeToNearest(start, goals, options, false), this);
  }

  /** Like {@link route}, but gives `undefined` where there is no route. A wrong argument still throws. */
  tryRoute(start: Point, goal: Point, options?: TacticsOptions): Route | undefined {
    const packed = this.raw.route(start, goal, options, true);
    return packed.length > 0 ? Route.unpack(packed, this) : undefined;
  }

  /** The same for {@link routeThrough}. */
  tryRouteThrough(points: readonly Point[], options?: RouteOptions): Route | undefined {
    const packed = this.raw.routeThrough(points, options, true);
    return packed.length > 0 ? Route.unpack(packed, this) : undefined;
  }

  /** The same for {@link routeToNearest}. */
  tryRouteToNearest(
    start: Point,
    goals: readonly Point[],
    options?: TacticsOptions,
  ): { index: number; route: Route } | undefined {
    const packed = this.raw.routeToNearest(start, goals, options, true);
    return packed.length > 0 ? Route.unpackNearest(packed, this) : undefined;
  }

  /** The cost of the route, without the work of describing it. It throws as {@link route} does. */
  cost(start: Point, goal: Point, options?: RouteOptions): number {
    return this.raw.cost(start, goal, options);
  }

  /** Whether a whole route exists. It needs no search, and an end in a wall gives `false`. */
  isReachable(start: Point, goal: Point, options?: RouteOptions): boolean {
    return this.raw.isReachable(start, goal, options);
  }

  /** Whether a door, link or obstacle that has changed since a route was found now blocks it. */
  blocks(route: Route): boolean {
    return this.raw.blocks(Route.pack(route));
  }

  /** The ground that can be reached from `start` for at most `cost`. */
  areaWithin(start: Point, cost: number, options?: TacticsOptions): Area {
    return this.raw.areaWithin(start, cost, options) as Area;
  }

  /** A point that can be reached from `start`. The seed is a whole number, and the same seed gives the same point. */
  randomPoint(start: Point, seed: number, options?: RandomPointOptions): Point {
    return this.raw.randomPoint(start, seed, options) as Point;
  }

  /** Does now what the first grid queries with these options would otherwise do. Routes are the same without it. */
  prepareGrid(options: RouteOptions): void {
    this.fullRaw.prepareGrid(options);
  }

  /** The cell of the grid that holds a point, on the map or off it. */
  cellAt(point: Point, options?: GridOptions): Cell {
    return this.fullRaw.cellAt(point, options) as Cell;
  }

  /** The centre of a cell. */
  cellPosition(cell: Cell, options?: GridOptions): Point {
    return this.fullRaw.cellPosition(cell, options) as Point;
  }

  /** The four or six corners of a cell, in order round it. */
  cellCorners(cell: Cell, options?: GridOptions): Point[] {
    return this.fullRaw.cellCorners(cell, options) as Point[];
  }

  /** What a step across a side of a cell costs on plain ground. Where the cells are oblong, it is the longer step. */
  gridStep(options?: GridOptions): number {
    return this.fullRaw.gridStep(options);
  }

  /** The cells that the last grid query has looked at, if it was this map's. With `cellByCell`, all on its way. */
  searchedCells(): GridCell[] {
    return this.fullRaw.searchedCells() as GridCell[];
  }

  /** Whether a mover fits with its centre at a point. */
  isWalkable(point: Point, options?: QueryOptions): boolean {
    return this.raw.isWalkable(point, options);
  }

  /** The nearest point at which a mover fits, reachable or not: the point itself if it fits there. */
  nearestWalkable(point: Point, options?: QueryOptions): Point {
    return this.raw.nearestWalkable(point, options) as Point;
  }

  /** The terrain, slow ground and zones at a point, walkable or not. */
  groundAt(point: Point, options?: QueryOptions): Ground {
    return this.raw.groundAt(point, options) as Ground;
  }

  /** The first wall that a mover meets on the straight way from `start` to `goal`, if there is any. */
  raycast(start: Point, goal: Point, options?: QueryOptions): Hit | undefined {
    return this.raw.raycast(start, goal, options) as Hit | undefined;
  }

  /** Where a mover ends up if it heads straight from `start` for `goal`, and slides along the walls that it meets. */
  slide(start: Point, goal: Point, options?: QueryOptions): Point {
    return this.raw.slide(start, goal, options) as Point;
  }

  /** Lines to draw, as four numbers each: the x and y of both ends. Keep them until the {@link revision} changes. */
  debugLines(layer: DebugLayer, options?: QueryOptions): Float32Array {
    return this.fullRaw.debugLines(layer, options) as Float32Array;
  }

  /** The same for triangles to fill. */
  debugTriangles(options?: QueryOptions): DebugTriangles {
    return this.fullRaw.debugTriangles(options) as DebugTriangles;
  }

  /** The distance on the ground between two positions, in a straight line. */
  distance(from: Point, to: Point): number {
    const [across, down] = [to.x - from.x, (to.y - from.y) * this.stretch];
    return Math.sqrt(across * across + down * down);
  }

  /** Where a pixel of the map, as Tiled shows it, is in the game's coordinates. */
  toGame(pixel: Point): Point {
    return this.raw.toGame(pixel) as Point;
  }

  /** Which pixel of the map a position in the game is. */
  toPixels(position: Point): Point {
    return this.raw.toPixels(position) as Point;
  }
}

/** A map and its clones share these objects, so nobody may change them. */
function freeze(value: unknown): unknown {
  if (!Object.isFrozen(value)) Object.values(Object.freeze(value) as object).forEach(freeze);
  return value;
}
