/** The mouse: selecting and sending soldiers, building and digging. */
import * as Phaser from "phaser";
import type { CrowdMover, Point } from "waybake/baker";
import { announce } from "./hud";
import type { Game } from "./saves";
import { TILE, keyOf, middleOf } from "./works";

export const TOOLS = ["march", "build", "dig"] as const;
export type Tool = (typeof TOOLS)[number];

/** In pixels: a shorter drag is a click. */
const LEAST_DRAG = 6;
const ABOVE_ALL = 10_000;

export class Controls {
  tool: Tool = "march";
  /** By their ids, which a load keeps. Some may have fallen. */
  selected = new Set<number>();
  readonly #marks: Phaser.GameObjects.Graphics;
  #dragStart: Point | undefined;
  #lastTile = "";

  constructor(
    readonly scene: Phaser.Scene,
    readonly game: () => Game,
  ) {
    this.#marks = scene.add.graphics().setDepth(ABOVE_ALL);
    scene.input.on("pointerdown", (pointer: Phaser.Input.Pointer, gates: unknown[]) => {
      if (pointer.rightButtonDown()) this.#march(pointer);
      else if (gates.length === 0) this.#press(pointer);
    });
    scene.input.on("pointermove", (pointer: Phaser.Input.Pointer) => this.#work(pointer));
    for (const name of ["pointerup", "pointerupoutside"]) {
      scene.input.on(name, (pointer: Phaser.Input.Pointer) => this.#release(pointer));
    }
  }

  selectAll(): void {
    this.#select(() => true);
  }

  draw(): void {
    const pointer = this.scene.input.activePointer;
    this.#marks.clear().lineStyle(1, 0xfff6c0).fillStyle(0xfff6c0, 0.2);
    const { x, y } = middleOf(keyOf(pointer));
    const tile = new Phaser.Geom.Rectangle(x - TILE / 2, y - TILE / 2, TILE, TILE);
    const box = this.tool === "march" ? this.#box(pointer) : tile;
    if (box) this.#marks.fillRectShape(box).strokeRectShape(box);
  }

  #press({ x, y }: Point): void {
    [this.#dragStart, this.#lastTile] = [{ x, y }, ""];
    this.#work({ x, y });
  }

  /** A drag works on each tile once. */
  #work(point: Point): void {
    if (this.tool === "march" || !this.#dragStart || keyOf(point) === this.#lastTile) return;
    this.#lastTile = keyOf(point);
    const news = this.game().works[this.tool](point);
    if (news) announce(news);
  }

  #release(point: Point): void {
    const box = this.#box(point);
    this.#dragStart = undefined;
    if (!box || this.tool !== "march") return;
    if (Math.max(box.width, box.height) < LEAST_DRAG) this.#march(point);
    else this.#select(({ position }) => box.contains(position.x, position.y));
  }

  #box({ x, y }: Point): Phaser.Geom.Rectangle | undefined {
    return this.#dragStart && Phaser.Geom.Rectangle.FromXY(this.#dragStart.x, this.#dragStart.y, x, y);
  }

  #select(isChosen: (mover: CrowdMover) => boolean): void {
    const chosen = this.game().battle.side(false).filter(isChosen);
    this.selected = new Set(chosen.map(({ id }) => id));
  }

  #march({ x, y }: Point): void {
    const { battle } = this.game();
    const movers = battle.side(false).filter(({ id }) => this.selected.has(id));
    if (movers.length === 0) announce("Drag a box round some soldiers first.");
    battle.march(movers, { x, y });
    const ring = this.scene.add.ellipse(x, y, 22, 14).setStrokeStyle(2, 0xffd866).setDepth(ABOVE_ALL);
    this.scene.tweens.add({ targets: ring, scale: 0.2, duration: 400, onComplete: () => ring.destroy() });
  }
}
