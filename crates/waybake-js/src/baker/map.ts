import type { RawMap } from "../generated/baker.js";
import { NavMap } from "../map.js";
import { type Bytes, toBytes } from "../source.js";
import type { Floor, FloorOptions, ObstacleId, Point, QueryOptions, RouteOptions } from "../types.js";
import type { Added, Change, Paint } from "./changes.js";

/** An obstacle that has been placed. */
export interface Obstacle {
  readonly id: ObstacleId;
  readonly outline: readonly Point[];
  readonly floor: Floor;
}

/**
 * A map that can also be dug, painted and built on. An edit costs by what it touches.
 *
 * @example
 * const hut = [{ x: 140, y: 30 }, { x: 180, y: 30 }, { x: 180, y: 70 }, { x: 140, y: 70 }];
 * if (!map.wouldSeparate(hut, base, mine)) map.placeObstacle(hut);
 */
export class BuildableMap extends NavMap {
  /** @internal */
  static override wrap(raw: unknown): BuildableMap {
    return new BuildableMap(raw);
  }

  /** @internal */
  override get raw(): RawMap {
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- each module has its own class
    return super.raw as RawMap;
  }

  /** The obstacles that stand now. */
  get obstacles(): Obstacle[] {
    return this.raw.obstacles() as Obstacle[];
  }

  /** Makes a polygon a wall, for every profile. It has either winding, and fills even-odd. */
  placeObstacle(polygon: readonly Point[], options?: FloorOptions): ObstacleId {
    return this.raw.placeObstacle(polygon, options) as ObstacleId;
  }

  /** Takes away an obstacle that was placed. */
  removeObstacle(obstacle: ObstacleId): void {
    this.raw.removeObstacle(obstacle);
  }

  /** Whether placing a polygon would take away the last route from `start` to `goal`, or cover one of them. */
  wouldSeparate(polygon: readonly Point[], start: Point, goal: Point, options?: QueryOptions): boolean {
    return this.raw.wouldSeparate(polygon, start, goal, options);
  }

  /** The same for many starts at once: the indices of those that would lose their last route to `goal`, or be covered. */
  wouldCutOff(
    polygon: readonly Point[],
    starts: readonly Point[],
    goal: Point,
    options?: Pick<RouteOptions, "profile" | "floor" | "goalFloor">,
  ): number[] {
    return this.raw.wouldCutOff(polygon, starts, goal, options) as number[];
  }

  /** Takes away the baked walls in a polygon. */
  dig(polygon: readonly Point[], options?: FloorOptions): void {
    this.edit([{ type: "dig", polygon }], options);
  }

  /** Paints over the terrain and the slow ground in a polygon. */
  paint(polygon: readonly Point[], paint: Paint, options?: FloorOptions): void {
    this.edit([{ type: "paint", polygon, paint }], options);
  }

  /** Makes many changes at once, in their order. If it throws, the map is as it was. */
  edit(changes: readonly Change[], options?: FloorOptions): Added {
    const { hasNewThings, ...added } = this.raw.edit(changes, options) as Added & { hasNewThings: boolean };
    if (hasNewThings) this.listThings();
    return added;
  }

  /** Like {@link restore}, but it also takes a save that was made before a later release baked the same level anew. */
  restoreAnew(save: Bytes): void {
    this.raw.restoreAnew(toBytes(save, "save"));
    this.listThings();
  }
}
