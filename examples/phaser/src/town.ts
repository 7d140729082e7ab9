/** Who lives in the town and where they go. All the navigation is here, and none of the drawing. */
import { Crowd, type CrowdMover, type MoverEvent, type NavMap, type Point } from "waybake";

export type Role = "hero" | "escort" | "guard" | "villager" | "sheep" | "boat";

const VILLAGERS = 100;
const SHEEP = 9;
/** In pixels: that of the profile `walker` in data/waybake.toml. */
const RADIUS = 6;
const SHAPES = ["wedge", "column", "line", "diamond"] as const;
const ENDS_OF_STROLLS: MoverEvent["type"][] = ["arrived", "unreachable", "no_room"];

/** One who strolls to somewhere near one of its haunts, rests there, and goes on. */
interface Stroller {
  haunts: Point[];
  distance: number;
  /** When it sets out again, in the town's seconds. */
  restsUntil: number;
}

export class Town {
  readonly crowd: Crowd;
  readonly hero: CrowdMover;
  readonly roles = new Map<CrowdMover, Role>();
  readonly #escort: CrowdMover[];
  readonly #strollers = new Map<CrowdMover, Stroller>();
  #seconds = 0;
  #seed = 0;
  #formations = 0;

  constructor(readonly map: NavMap) {
    this.crowd = new Crowd(map);
    const at = (name: string) => map.marker(name).position;

    this.hero = this.#add("hero", at("market"), 95);
    this.#escort = Array.from({ length: 4 }, () => this.#add("escort", this.#near(at("market"), 24), 115));
    this.nextFormation();

    const beat = map.marker("watch").points.slice(1);
    for (const [post, start] of beat.entries()) {
      const rounds = [...beat.slice(post), ...beat.slice(0, post)];
      this.#add("guard", map.nearestWalkable(start), 38).patrol(rounds, { dwell: 1.5, partial: true });
    }

    // Each villager has errands in two places.
    const places = [at("inn"), at("keep"), ...beat.slice(0, 2), at("market"), ...beat.slice(-1)];
    for (let count = 0; count < VILLAGERS; count++) {
      const haunts = [...places, ...places].slice(count % places.length).slice(0, 2);
      this.#addStroller("villager", haunts, 170, 30 + (count % 20));
    }
    for (let count = 0; count < SHEEP; count++) this.#addStroller("sheep", [at("farm")], 90, 14);
    this.#addStroller("boat", [at("mooring")], 200, 24);
  }

  /** Moves everyone on, and says what happened. */
  step(seconds: number): readonly MoverEvent[] {
    this.#seconds += seconds;
    for (const [mover, stroller] of this.#strollers) {
      if (stroller.restsUntil > this.#seconds) continue;
      stroller.restsUntil = Infinity;
      mover.goTo(this.#nearAny(stroller, mover.settings.profile?.name), { range: 2 * RADIUS, partial: true });
    }
    this.crowd.step(seconds);
    for (const { type, mover } of this.crowd.events) {
      const stroller = this.#strollers.get(mover);
      if (stroller && ENDS_OF_STROLLS.includes(type)) stroller.restsUntil = this.#afterRest();
    }
    return this.crowd.events;
  }

  /** Gives the escort its next formation, and names that. */
  nextFormation(): string {
    const shape = SHAPES[this.#formations++ % SHAPES.length] ?? "wedge";
    this.crowd.form(this.hero, this.#escort, { shape, spacing: 3 * RADIUS });
    return shape;
  }

  /** Sends every villager to one point. They settle round it, and drift away later. */
  gather(): void {
    const spot = this.hero.position;
    for (const [mover, stroller] of this.#strollers) {
      if (this.roles.get(mover) !== "villager") continue;
      stroller.restsUntil = Infinity;
      // Otherwise one that is there already would take this for the order that it has done, and not arrive again.
      mover.stop();
      mover.goTo(spot, { partial: true });
    }
  }

  #add(role: Role, position: Point, speed: number): CrowdMover {
    const mover = this.crowd.add(
      position,
      role === "boat"
        ? { preset: "vehicle", radius: 10, speed, profile: "boat" }
        : { preset: role === "hero" ? "hero" : "minion", radius: RADIUS, speed },
    );
    this.roles.set(mover, role);
    return mover;
  }

  #addStroller(role: Role, haunts: Point[], distance: number, speed: number): void {
    const stroller = { haunts, distance, restsUntil: Math.random() * 2 };
    const start = this.#nearAny(stroller, role === "boat" ? "boat" : undefined);
    this.#strollers.set(this.#add(role, start, speed), stroller);
  }

  #nearAny({ haunts, distance }: Stroller, profile?: string): Point {
    const haunt = haunts[Math.floor(Math.random() * haunts.length)] ?? this.hero.position;
    return this.#near(haunt, distance, profile);
  }

  #near(point: Point, distance: number, profile?: string): Point {
    return this.map.randomPoint(point, this.#seed++, { distance, profile, snap: true });
  }

  #afterRest(): number {
    return this.#seconds + 2 + Math.random() * 8;
  }
}
