/** The game: a town to walk through, and coins to find in it. */
import * as Phaser from "phaser";
import type { MoverEvent, NavMap } from "waybake";
import { coinSheet } from "./art";
import { Figures } from "./figures";
import { addGate } from "./gates";
import { announce, element, showPurse } from "./hud";
import { drawScenery, loadScenery } from "./scenery";
import { Town } from "./town";

/** In seconds: after a longer frame, such as in a hidden tab, the town does not catch up. */
const LONGEST_STEP = 0.25;
/** These two are in pixels. */
const COIN_REACH = 14;
const TRAIL_SPACING = 7;

export class TownScene extends Phaser.Scene {
  readonly town: Town;
  #figures!: Figures;
  #trail!: Phaser.GameObjects.Graphics;
  #pointer!: Phaser.GameObjects.Triangle;
  #coins: Phaser.GameObjects.Image[] = [];

  constructor(map: NavMap) {
    super("town");
    this.town = new Town(map);
  }

  preload(): void {
    loadScenery(this);
  }

  create(): void {
    const { map, hero } = this.town;
    drawScenery(this);
    for (const door of map.doors) addGate(this, map, door);
    this.#figures = new Figures(this, this.town);
    this.#trail = this.add.graphics().setDepth(-1);
    this.#pointer = this.add.triangle(0, 0, 0, 0, 8, 0, 4, 6, 0xffd866).setStrokeStyle(1, 0x2b1d26);
    this.#pointer.setDepth(map.bounds.max.y);
    this.#hideCoins();

    const camera = this.cameras.main.setBounds(0, 0, map.bounds.max.x, map.bounds.max.y);
    camera.startFollow(this.#figures.spriteOf(hero), false, 0.08, 0.08);
    this.#zoom(2);
    this.scale.on("resize", () => this.#zoom(camera.zoom));
    this.input.on("wheel", (pointer: Phaser.Input.Pointer) => this.#zoom(camera.zoom - Math.sign(pointer.deltaY) / 2));

    this.input.on("pointerdown", (pointer: Phaser.Input.Pointer, gates: unknown[]) => {
      if (gates.length === 0) hero.goTo(camera.getWorldPoint(pointer.x, pointer.y), { partial: true });
    });
    element("formation").onclick = () => (element("formation").textContent = `Escort: ${this.town.nextFormation()}`);
    element("bell").onclick = () => {
      this.town.gather();
      announce("The whole town comes running.");
    };
    announce("One coin lies on the island. Try the ferry.", 8);
  }

  override update(time: number): void {
    const seconds = Math.min(this.game.loop.rawDelta / 1000, LONGEST_STEP);
    for (const event of this.town.step(seconds)) this.#react(event);
    this.#figures.update(seconds);
    const { x, y } = this.#figures.spriteOf(this.town.hero);
    this.#pointer.setPosition(x, y - 19 + Math.sin(time / 200));
    this.#drawTrail();
    this.#pickUpCoins();
  }

  #react(event: MoverEvent): void {
    if (event.type === "link_reached") this.#figures.ferry(event.mover, event.exit);
    if (event.mover !== this.town.hero) return;
    if (event.type === "link_reached") announce(`You take the ${event.link.name}.`);
    if (event.type === "zone_entered") announce(`You are in ${event.zone.name}.`);
  }

  /** Never so far out that the map's edge shows. */
  #zoom(zoom: number): void {
    const { max } = this.town.map.bounds;
    this.cameras.main.setZoom(Math.max(Math.min(zoom, 4), this.scale.width / max.x, this.scale.height / max.y));
  }

  #drawTrail(): void {
    const { hero } = this.town;
    this.#trail.clear();
    // The dots are counted from the goal, so that they lie still while the hero walks.
    const [goal, ...rest] = [hero.position, ...hero.pointsAhead].reverse();
    if (!goal || rest.length === 0 || hero.status === "arrived") return;
    const path = rest.reduce((path, { x, y }) => path.lineTo(x, y), new Phaser.Curves.Path(goal.x, goal.y));
    for (let along = TRAIL_SPACING; along < path.getLength(); along += TRAIL_SPACING) {
      const { x, y } = path.getPoint(along / path.getLength());
      this.#trail.fillStyle(0x5b3a24).fillRect(x - 1.5, y - 1.5, 3, 3);
      this.#trail.fillStyle(0xfff6c0).fillRect(x - 1, y - 1, 2, 2);
    }
    this.#trail.lineStyle(3, 0x5b3a24).strokeEllipse(goal.x, goal.y, 14, 9);
    this.#trail.lineStyle(1.5, 0xffd866).strokeEllipse(goal.x, goal.y, 14, 9);
  }

  #hideCoins(): void {
    const { map } = this.town;
    this.#coins = ["watch", "inn", "farm", "keep", "mooring", "island"].map((name) => {
      const { x, y } = map.nearestWalkable(map.marker(name).position);
      const coin = this.add.image(x, y, coinSheet(this), 0).setDepth(y + 30);
      this.tweens.add({ targets: coin, y: y - 3, duration: 500, yoyo: true, repeat: -1, ease: "Sine.inOut" });
      return coin;
    });
    showPurse(0, this.#coins.length);
  }

  #pickUpCoins(): void {
    const { position } = this.town.hero;
    const coin = this.#coins.find((it) => it.active && Phaser.Math.Distance.BetweenPoints(it, position) < COIN_REACH);
    if (!coin) return;
    this.tweens.killTweensOf(coin.setActive(false));
    this.tweens.add({ targets: coin, y: coin.y - 24, alpha: 0, duration: 500 });
    const left = this.#coins.filter(({ active }) => active).length;
    showPurse(this.#coins.length - left, this.#coins.length);
    if (left === 0) this.town.gather();
    announce(left > 0 ? `A coin! ${left} more to find.` : "That is all of them. The town comes to cheer!");
  }
}
