import { CrowdMover } from "./crowd-mover.js";
import { Crowd } from "./crowd.js";
import type { MoverEvent } from "./events.js";
import type { NavMap } from "./map.js";
import type { MoverOptions, PresetMoverOptions } from "./settings.js";
import { type Bytes, toBytes } from "./source.js";
import type { FloorName, Point } from "./types.js";

type Arguments = [map: NavMap, position: Point, settings: MoverOptions | PresetMoverOptions, floor?: FloorName];

function crowdOfOne(...[map, position, settings, floor]: Arguments): Crowd {
  const crowd = new Crowd(map);
  crowd.add(position, settings, floor);
  return crowd;
}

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
  constructor(map: NavMap, position: Point, settings: MoverOptions | PresetMoverOptions, floor?: FloorName);
  /** @internal The one mover of this crowd. */
  constructor(crowd: Crowd);
  constructor(...given: Arguments | [Crowd]) {
    const crowd = given.length === 1 && given[0] instanceof Crowd ? given[0] : crowdOfOne(...(given as Arguments));
    super(crowd, crowd.raw.ids()[0] ?? 0);
    this.#crowd = crowd;
    crowd.adopt(this);
  }

  /** The mover that {@link save} made these bytes of. See {@link Crowd.restore}. */
  static restore(map: NavMap, save: Bytes): Mover {
    return new Mover(Crowd.wrap(map, () => map.fullRaw.restoreMover(toBytes(save, "save"))));
  }

  /** The mover as bytes. */
  save(): Uint8Array {
    return this.#crowd.raw.saveAsMover(this.#crowd.map.raw);
  }

  /** A hash of its motion, goal and status. See {@link Crowd.checksum}. */
  checksum(): bigint {
    return this.#crowd.checksum();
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
