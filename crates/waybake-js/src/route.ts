import { invalid } from "./error.js";
import type { RawMap } from "./generated/runtime.js";
import type { NavMap } from "./map.js";
import type { Door, Floor, GridCell, Link, Point, Profile } from "./types.js";

/** Where a route takes a link. */
export interface RouteLink {
  readonly link: Link;
  /** The index in {@link Route.points} at which the link is entered. The next point is where it is left. */
  readonly point: number;
}

/** A way from a start to a goal, as straight stretches between points. It never changes, and needs no freeing. */
export class Route {
  /** The start, each corner and the goal: at least two points, even where the start is the goal. */
  readonly points: readonly Point[];
  /** The floor of each point. Where it changes floors on a ramp, it has the same point twice. */
  readonly floors: readonly Floor[];
  /** The sum of the distances between the points, links included. */
  readonly length: number;
  /** Each stretch's length times the cost of the terrain under it, plus the cost of each link. */
  readonly cost: number;
  /** Whether it stops short of the goal. Only the option `partial` allows that. */
  readonly isPartial: boolean;
  /** The doors that it passes through, in order. */
  readonly doors: readonly Door[];
  /** The links that it takes, in order. */
  readonly links: readonly RouteLink[];
  /** For a route through waypoints: the index in {@link points} of each one between its start and its end. */
  readonly waypoints: readonly number[];
  /** The profile that it is for. */
  readonly profile: Profile;
  readonly #packed: Float64Array;
  readonly #map: NavMap;

  /** Maps make routes. */
  private constructor(packed: Float64Array, map: NavMap) {
    // The layout is that of `pack_route` in the runtime crate.
    let next = 0;
    const number = () => packed[next++] ?? NaN;
    const list = <Item>(read: () => Item) => {
      const items: Item[] = [];
      for (const end = number() + next; next < end;) items.push(read());
      return items;
    };
    this.length = number();
    this.cost = number();
    this.isPartial = number() !== 0;
    this.profile = itemOf(map.profiles, number());
    next += 4;
    this.points = list(() => ({ x: number(), y: number() }));
    this.doors = list(() => itemOf(map.doors, number()));
    this.links = list(() => ({ link: itemOf(map.links, number()), point: number() }));
    this.waypoints = list(number);
    list(number);
    const floors = list(number);
    this.floors = this.points.map((_, point) => itemOf(map.floors, floors[point] ?? 0));
    this.#packed = packed;
    this.#map = map;
  }

  /** @internal */
  static unpack(packed: Float64Array, map: NavMap): Route {
    return new Route(packed, map);
  }

  /** @internal The route is followed by the index of its goal. */
  static unpackNearest(packed: Float64Array, map: NavMap): { index: number; route: Route } {
    return { index: itemOf(packed, packed.length - 1), route: new Route(packed.subarray(0, -1), map) };
  }

  /** @internal */
  static pack(route: Route): Float64Array {
    if (route instanceof Route) return route.#packed;
    throw invalid("route", "one that a map has found");
  }

  /** On the grid: the cell at each of its points. Any other route has none, and nor has a shaped one. */
  cells(): GridCell[] {
    return this.#map.fullRaw.routeCells(this.#packed) as GridCell[];
  }

  /** The point at this distance along it. A distance beyond either end gives that end. */
  pointAt(distance: number): Point {
    return this.#map.fullRaw.pointAt(this.#packed, distance) as Point;
  }

  /** The floor at this distance along it. */
  floorAt(distance: number): Floor {
    return this.#map.fullRaw.floorAt(this.#packed, distance) as Floor;
  }

  /** Points this far apart along it, from its start to its end. */
  samples(spacing: number): Point[] {
    return this.#map.fullRaw.samples(this.#packed, spacing) as Point[];
  }

  /** The route kept this far from walls, where there is room. 1.2 times the radius looks natural. */
  withMargin(clearance: number): Route {
    return this.#shaped((map, route) => map.withMargin(route, clearance));
  }

  /** The route with its corners rounded to arcs of this radius, or smaller where walls are near. */
  rounded(radius: number): Route {
    return this.#shaped((map, route) => map.rounded(route, radius));
  }

  /** A smooth curve along the route, as points about this far apart. */
  splined(spacing: number): Route {
    return this.#shaped((map, route) => map.splined(route, spacing));
  }

  /** The route without the points that can be passed by in a straight line. It straightens a grid route. */
  thinned(): Route {
    return this.#shaped((map, route) => map.thinned(route));
  }

  /** The route without the corners that turn by less than this angle, where the way stays clear. */
  thinnedByAngle(radians: number): Route {
    return this.#shaped((map, route) => map.thinnedByAngle(route, radians));
  }

  #shaped(shape: (map: RawMap, route: Float64Array) => Float64Array): Route {
    return new Route(shape(this.#map.fullRaw, this.#packed), this.#map);
  }
}

/** @internal For an index that the WebAssembly has given, and so is in range. */
export function itemOf<Item>(items: ArrayLike<Item>, index: number): Item {
  return items[index] as Item;
}
