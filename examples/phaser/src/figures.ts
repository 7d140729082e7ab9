/** A sprite for each mover. */
import * as Phaser from "phaser";
import type { CrowdMover, Point } from "waybake";
import { STRIDES, VIEWS, sheetFor } from "./art";
import type { Town } from "./town";

/** The boat's tile among the props. It points along the x axis. */
const BOAT_TILE = 14;
const PIXELS_PER_STRIDE = 7;
const FERRY_MILLISECONDS = 1500;

interface Figure {
  sprite: Phaser.GameObjects.Image;
  isBoat: boolean;
  walked: number;
}

export class Figures {
  readonly #figures = new Map<CrowdMover, Figure>();

  constructor(
    readonly scene: Phaser.Scene,
    readonly town: Town,
  ) {
    for (const [mover, role] of town.roles) {
      const isBoat = role === "boat";
      const sprite = isBoat
        ? this.#boat()
        : scene.add.image(0, 0, sheetFor(scene, role, mover.index), 0).setOrigin(0.5, 0.8);
      this.#figures.set(mover, { sprite, isBoat, walked: 0 });
    }
    this.update(0);
  }

  spriteOf(mover: CrowdMover): Phaser.GameObjects.Image {
    const figure = this.#figures.get(mover);
    if (!figure) throw new Error(`mover ${mover.id} has no figure`);
    return figure.sprite;
  }

  update(seconds: number): void {
    // Three calls into WebAssembly, however large the crowd is.
    const { positions, velocities, facings } = this.town.crowd;
    for (const [{ index }, figure] of this.#figures) {
      const of = (vectors: Float32Array) => [vectors[2 * index] ?? 0, vectors[2 * index + 1] ?? 0] as const;
      const [[x, y], [across, down], speed] = [of(positions), of(facings), Math.hypot(...of(velocities))];
      const { sprite } = figure;
      if (this.scene.tweens.isTweening(sprite)) continue;
      sprite.setPosition(x, y).setDepth(y);
      if (figure.isBoat) {
        sprite.setRotation(Math.atan2(down, across));
        continue;
      }
      figure.walked += speed * seconds;
      const view = Math.abs(across) > Math.abs(down) ? VIEWS.side : down > 0 ? VIEWS.front : VIEWS.back;
      const stride = speed < 4 ? 0 : 1 + (Math.floor(figure.walked / PIXELS_PER_STRIDE) % 2);
      sprite.setFrame(view * STRIDES + stride).setFlipX(across < 0);
    }
  }

  /** Plays a link. The mover waits at its start until that is over. */
  ferry(mover: CrowdMover, exit: Point): void {
    const sprite = this.spriteOf(mover);
    const boat = this.#boat().setPosition(sprite.x, sprite.y).setDepth(-1);
    this.scene.tweens.add({
      targets: [sprite, boat.setRotation(Phaser.Math.Angle.BetweenPoints(sprite, exit))],
      ...exit,
      duration: FERRY_MILLISECONDS,
      ease: "Sine.inOut",
      onComplete: () => {
        boat.destroy();
        if (mover.status === "at_link") mover.finishLink();
      },
    });
  }

  #boat(): Phaser.GameObjects.Image {
    return this.scene.add.image(0, 0, "props", BOAT_TILE).setOrigin(0.5, 0.8);
  }
}
