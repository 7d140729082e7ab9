import type { RawMap } from "../generated/baker.js";
import { NavMap } from "../map.js";
import type { ObstacleId, Point, QueryOptions } from "../types.js";

/** An obstacle that has been placed. */
export interface Obstacle {
  readonly id: ObstacleId;
  readonly outline: readonly Point[];
}

/**
 * A map that also takes obstacles at run time, such as buildings. Only the clusters that one touches are rebuilt.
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
  placeObstacle(polygon: readonly Point[]): ObstacleId {
    return this.raw.placeObstacle(polygon) as ObstacleId;
  }

  /** Takes away an obstacle that was placed. */
  removeObstacle(obstacle: ObstacleId): void {
    this.raw.removeObstacle(obstacle);
  }

  /** Whether placing a polygon would take away the last route from `start` to `goal`, or cover one of them. */
  wouldSeparate(polygon: readonly Point[], start: Point, goal: Point, options?: QueryOptions): boolean {
    return this.raw.wouldSeparate(polygon, start, goal, options);
  }
}
