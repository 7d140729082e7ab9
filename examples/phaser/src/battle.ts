/** The two armies, their orders and their blows. All the navigation of movers is here, and none of the drawing. */
import { Crowd, type CrowdMover, type NavMap, type Point } from "waybake/baker";

export type Role = "swordsman" | "archer" | "goblin" | "ogre";
export type Outcome = "won" | "lost" | undefined;

/** Lengths are pixels. `reach` is how far from its own edge it strikes, and `sight` how far it goes for a foe. */
export const KINDS = {
  swordsman: { radius: 6, speed: 62, health: 18, blow: 2, reach: 6, sight: 34, isFoe: false },
  archer: { radius: 6, speed: 62, health: 6, blow: 1, reach: 76, sight: 0, isFoe: false },
  goblin: { radius: 6, speed: 46, health: 5, blow: 1, reach: 6, sight: 30, isFoe: true },
  ogre: { radius: 12, speed: 36, health: 50, blow: 4, reach: 8, sight: 20, isFoe: true },
} as const;

export const FOUNTAIN = { x: 304, y: 304 };
export const FOUNTAIN_HEALTH = 120;
/** Where the horde comes into the town: by the east road, the north road and the west road. */
export const LAIRS = [
  { x: 1000, y: 304 },
  { x: 304, y: 16 },
  { x: 20, y: 304 },
] as const;
/** Each sets out at this second, from these lairs. */
export const WAVES = [
  { at: 6, lairs: [0], goblins: 20, ogres: 0 },
  { at: 28, lairs: [0, 1], goblins: 28, ogres: 1 },
  { at: 50, lairs: [0, 1, 2], goblins: 45, ogres: 2 },
] as const;

/** In pixels: from the fountain's middle to its rim. */
const FOUNTAIN_RADIUS = 16;
const SPACING = 16;
const SHAPES = ["square", "line", "wedge"] as const;
/** In seconds: between two blows of one unit, and between two looks round for a foe. */
const BLOW_INTERVAL = 0.9;
const LOOK_INTERVAL = 0.2;

export interface Unit {
  role: Role;
  health: number;
  /** The second at which it next acts. */
  readyAt: number;
}

/** All of a battle but its crowd, as plain data. Units are listed by the ids of their movers, which a save keeps. */
export interface BattleState {
  seconds: number;
  waves: number;
  fountain: number;
  shape: number;
  units: Record<number, Unit>;
}

export interface Blow {
  from: Point;
  to: Point;
  role: Role;
}

export class Battle {
  /** Those that were struck in the last step. */
  blows: Blow[] = [];

  constructor(
    readonly crowd: Crowd,
    readonly state: BattleState,
  ) {}

  static begin(map: NavMap): Battle {
    const battle = new Battle(new Crowd(map), { seconds: 0, waves: 0, fountain: FOUNTAIN_HEALTH, shape: 0, units: {} });
    for (let count = 0; count < 24; count++) {
      const place = { x: 420 - SPACING * Math.floor(count / 4), y: 280 + SPACING * (count % 4) };
      battle.#add(count < 16 ? "swordsman" : "archer", place);
    }
    return battle;
  }

  get shape(): (typeof SHAPES)[number] {
    return SHAPES[this.state.shape % SHAPES.length] ?? "square";
  }

  get outcome(): Outcome {
    if (this.state.fountain <= 0) return "lost";
    return this.state.waves === WAVES.length && this.side(true).length === 0 ? "won" : undefined;
  }

  unitOf(mover: CrowdMover): Unit {
    const unit = this.state.units[mover.id];
    if (!unit) throw new Error(`mover ${mover.id} is no unit`);
    return unit;
  }

  /** The horde, or the army. */
  side(isFoe: boolean): CrowdMover[] {
    return [...this.crowd].filter((mover) => this.#isFoe(mover) === isFoe);
  }

  march(movers: CrowdMover[], goal: Point): void {
    if (movers.length === 0) return;
    this.crowd.orderGroup(movers, { goTo: goal, partial: true }, { shape: this.shape, spacing: SPACING });
  }

  step(seconds: number): void {
    this.blows = [];
    this.state.seconds += seconds;
    this.#sendWave();
    for (const mover of [...this.crowd]) {
      if (this.crowd.has(mover) && this.unitOf(mover).readyAt <= this.state.seconds) this.#act(mover);
    }
    this.crowd.step(seconds);
  }

  #sendWave(): void {
    const wave = WAVES[this.state.waves];
    if (!wave || wave.at > this.state.seconds) return;
    this.state.waves++;
    for (let count = 0; count < wave.goblins + wave.ogres; count++) {
      const role = count < wave.ogres ? "ogre" : "goblin";
      const lair = LAIRS[wave.lairs[count % wave.lairs.length] ?? 0];
      this.#add(role, this.crowd.map.randomPoint(lair, count, { distance: 60, snap: true, profile: profileOf(role) }));
    }
  }

  #act(mover: CrowdMover): void {
    const unit = this.unitOf(mover);
    const { radius, reach, sight, blow, isFoe } = KINDS[unit.role];
    const from = mover.position;
    const nearestFoe = (distance: number) =>
      this.crowd.nearestMover(from, radius + distance, (other) => this.#isFoe(other) !== isFoe);
    const victim = nearestFoe(reach);
    const isAtFountain = Math.hypot(from.x - FOUNTAIN.x, from.y - FOUNTAIN.y) <= FOUNTAIN_RADIUS + radius + reach;
    const strikes = victim !== undefined || (isFoe && isAtFountain);
    unit.readyAt = this.state.seconds + (strikes ? BLOW_INTERVAL : LOOK_INTERVAL);
    if (strikes) {
      this.blows.push({ from, to: victim?.position ?? FOUNTAIN, role: unit.role });
      if (victim) this.#wound(victim, blow);
      else this.state.fountain -= blow;
      return;
    }
    // With a range, each claims a free spot round its quarry or the fountain, so they surround it. An order that a
    // mover has already changes nothing, so it can be given again and again.
    const isMarching = !isFoe && mover.presentOrder?.goTo !== undefined && mover.status === "moving";
    const quarry = isMarching || sight === 0 ? undefined : nearestFoe(sight);
    if (quarry) mover.chase(quarry, { range: reach / 2, partial: true });
    else if (isFoe) mover.goTo(FOUNTAIN, { range: FOUNTAIN_RADIUS + radius + reach / 2, partial: true });
  }

  #wound(mover: CrowdMover, blow: number): void {
    this.unitOf(mover).health -= blow;
    if (this.unitOf(mover).health > 0) return;
    this.crowd.remove(mover);
    Reflect.deleteProperty(this.state.units, mover.id);
  }

  #isFoe(mover: CrowdMover): boolean {
    return KINDS[this.unitOf(mover).role].isFoe;
  }

  #add(role: Role, near: Point): void {
    const { radius, speed, health, isFoe } = KINDS[role];
    const [team, profile] = [Number(isFoe), profileOf(role)];
    const position = this.crowd.map.nearestWalkable(near, { profile });
    // Each side makes way only for itself, so a line of swordsmen holds a bridge.
    const settings = { preset: "minion", radius, speed, profile, team, makesWayFor: 1 << team } as const;
    this.state.units[this.crowd.add(position, settings).id] = { role, health, readyAt: 0 };
  }
}

/** From data/waybake.toml. An ogre is too wide for the alleys, and too heavy for the swamp. */
export function profileOf(role: Role): string {
  return role === "ogre" ? "cart" : "walker";
}
