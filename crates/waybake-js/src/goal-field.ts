import { freed, invalid } from "./error.js";
import type { RawGoalField } from "./generated/runtime.js";
import { NavMap } from "./map.js";
import { Route } from "./route.js";
import type { FloorName, Point, RouteOptions } from "./types.js";

/**
 * A goal, or a set of goals, prepared once for any number of movers. It gives the cost, the direction or the route from
 * anywhere to the nearest goal, and so serves as a flow field. Each throws as {@link NavMap.route} does.
 *
 * @example
 * const toFarm = new GoalField(map, [map.marker("farm").position]);
 * const { x, y } = toFarm.direction({ x: 904, y: 128 });
 * console.log(`go towards ${String(x)}, ${String(y)}`);
 */
export class GoalField {
  /** The map that it is for. When that has changed, the next question prepares the goals again. */
  readonly map: NavMap;
  #held: RawGoalField | undefined;

  /** Prepares the goals, which takes time in proportion to the map. They are on the floor that the options name. */
  constructor(map: NavMap, goals: readonly Point[], options?: RouteOptions) {
    if (!(map instanceof NavMap)) throw invalid("map", "a loaded map: await loadMap()");
    this.map = map;
    this.#held = map.fullRaw.newGoalField(goals, options);
  }

  get #raw(): RawGoalField {
    return this.#held ?? freed("goal field");
  }

  /** Prepares other goals in the same memory. */
  setGoals(goals: readonly Point[]): void {
    this.#raw.setGoals(this.map.raw, goals);
  }

  /** The cost from `start` to the nearest goal. Far from the goals it is an estimate, within 3% of the route's. */
  cost(start: Point, floor?: FloorName): number {
    return this.#raw.cost(this.map.raw, start, floor);
  }

  /** The direction in which the route from `start` sets out, as a unit vector. It is zero at a goal. */
  direction(start: Point, floor?: FloorName): Point {
    return this.#raw.direction(this.map.raw, start, floor) as Point;
  }

  /** The index of the nearest goal, and the route to it. */
  route(start: Point, floor?: FloorName): { index: number; route: Route } {
    return Route.unpackNearest(this.#raw.route(this.map.raw, start, floor), this.map);
  }

  /** Gives its memory back now. The garbage collector does so otherwise. */
  free(): void {
    this.#held?.free();
    this.#held = undefined;
  }
}
