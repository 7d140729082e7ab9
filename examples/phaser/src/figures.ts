/** A sprite for each unit, with its health, and the blows that they deal. */
import * as Phaser from "phaser";
import type { CrowdMover } from "waybake/baker";
import { STRIDES, VIEWS, sheetFor } from "./art";
import { type Battle, type Blow, KINDS, type Role } from "./battle";

const PIXELS_PER_STRIDE = 7;
/** In pixels: that of the body which the art shows. */
const DRAWN_RADIUS = 6;
const ABOVE_SPRITES = 5000;

interface Figure {
  sprite: Phaser.GameObjects.Image;
  walked: number;
}

export class Figures {
  /** A load makes new movers, and so new figures. */
  readonly #figures = new Map<CrowdMover, Figure>();
  readonly #rings: Phaser.GameObjects.Graphics;
  readonly #bars: Phaser.GameObjects.Graphics;

  constructor(readonly scene: Phaser.Scene) {
    this.#rings = scene.add.graphics().setDepth(-1);
    this.#bars = scene.add.graphics().setDepth(ABOVE_SPRITES);
  }

  update(battle: Battle, selected: ReadonlySet<number>, seconds: number): void {
    const { crowd } = battle;
    for (const [mover, { sprite }] of this.#figures) {
      if (crowd.has(mover)) continue;
      this.#figures.delete(mover);
      this.scene.tweens.add({
        targets: sprite,
        alpha: 0,
        angle: 90,
        duration: 350,
        onComplete: () => sprite.destroy(),
      });
    }
    this.#rings.clear().lineStyle(1, 0xfff6c0);
    this.#bars.clear();
    // Three calls into WebAssembly, however large the crowd is.
    const { positions, velocities, facings } = crowd;
    for (const mover of crowd) {
      const of = (vectors: Float32Array) => [vectors[2 * mover.index] ?? 0, vectors[2 * mover.index + 1] ?? 0] as const;
      const [[x, y], [across, down], speed] = [of(positions), of(facings), Math.hypot(...of(velocities))];
      const { role, health } = battle.unitOf(mover);
      const figure = this.#figures.get(mover) ?? this.#add(mover, role);
      figure.walked += speed * seconds;
      const view = Math.abs(across) > Math.abs(down) ? VIEWS.side : down > 0 ? VIEWS.front : VIEWS.back;
      const stride = speed < 4 ? 0 : 1 + (Math.floor(figure.walked / PIXELS_PER_STRIDE) % 2);
      figure.sprite.setPosition(x, y).setDepth(y);
      figure.sprite.setFrame(view * STRIDES + stride).setFlipX(across < 0);
      if (selected.has(mover.id)) this.#rings.strokeEllipse(x, y + 1, 15, 9, 12);
      if (health < KINDS[role].health) this.#drawHealth(x, y, role, health);
    }
  }

  show({ from, to, role }: Blow): void {
    const isArrow = role === "archer";
    const colour = isArrow ? 0x3d2616 : KINDS[role].isFoe ? 0xff6a4d : 0xffffff;
    const mark = this.scene.add.rectangle(from.x, from.y - 5, isArrow ? 8 : 5, isArrow ? 1 : 2, colour);
    mark.setRotation(Phaser.Math.Angle.BetweenPoints(from, to)).setDepth(ABOVE_SPRITES);
    this.scene.tweens.add({ targets: mark, x: to.x, y: to.y - 5, duration: 160, onComplete: () => mark.destroy() });
  }

  #add(mover: CrowdMover, role: Role): Figure {
    const sprite = this.scene.add.image(0, 0, sheetFor(this.scene, role), 0).setOrigin(0.5, 0.8);
    const figure = { sprite: sprite.setScale(KINDS[role].radius / DRAWN_RADIUS), walked: 0 };
    this.#figures.set(mover, figure);
    return figure;
  }

  #drawHealth(x: number, y: number, role: Role, health: number): void {
    const { radius, isFoe, health: whole } = KINDS[role];
    const [left, top, width] = [Math.round(x - radius + 1), Math.round(y - 2.7 * radius), 2 * radius - 2];
    this.#bars.fillStyle(0x2b1d26).fillRect(left, top, width, 2);
    this.#bars.fillStyle(isFoe ? 0xff6a4d : 0x8ff07a).fillRect(left, top, Math.ceil((width * health) / whole), 2);
  }
}
