import { CrowdMover } from "./crowd-mover.js";
import { Crowd } from "./crowd.js";
import type { MoverEvent } from "./events.js";
import type { NavMap } from "./map.js";
import type { MoverOptions, PresetMoverOptions } from "./settings.js";
import type { Point } from "./types.js";

/**
 * A mover on its own. It is a crowd of one, so that it moves exactly as it would in company.
 *
 * @example
 * const hero = new Mover(map, { x: 304, y: 352 }, { preset: "hero", radius: 6, speed: 120 });
 * hero.goTo({ x: 904, y: 128 }, { partial: true });
 *
 * // In each frame:
 * hero.step(1 / 60);
 * console.log(hero.position, hero.facing);
 */
export class Mover extends CrowdMover {
  readonly #crowd: Crowd;

  /** A mover that stands at a position. Where it does not fit, it throws `in_wall`. */
  constructor(map: NavMap, position: Point, settings: MoverOptions | PresetMoverOptions) {
    const crowd = new Crowd(map);
    super(crowd, crowd.add(position, settings).id);
    this.#crowd = crowd;
    crowd.adopt(this);
  }

  /** Moves it on by this many seconds, not milliseconds. */
  step(seconds: number): void {
    this.#crowd.step(seconds);
  }

  /** What happened to it during the last step. */
  get events(): readonly MoverEvent[] {
    return this.#crowd.events;
  }

  /** Gives its memory back now. The garbage collector does so otherwise. */
  free(): void {
    this.#crowd.free();
  }
}
