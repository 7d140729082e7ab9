/** Draws what the player has dug and built. */
import * as Phaser from "phaser";
import { palisadeSheet } from "./art";
import { TILE, type Works, middleOf } from "./works";

export class Groundworks {
  readonly #ground: Phaser.GameObjects.Graphics;
  #palisades: Phaser.GameObjects.Image[] = [];

  /** `trees` go with those of the works. */
  constructor(
    readonly scene: Phaser.Scene,
    readonly trees: Phaser.GameObjects.Image[],
  ) {
    this.#ground = scene.add.graphics().setDepth(-5);
  }

  draw({ state, trees }: Works): void {
    this.#ground.clear();
    for (const [colour, inset] of [
      [0x8a6a42, 0],
      [0x5b4029, 2],
    ] as const) {
      for (const { x, y } of state.ditches.map(middleOf)) {
        this.#ground
          .fillStyle(colour)
          .fillRect(x - TILE / 2 + inset, y - TILE / 2 + inset, TILE - 2 * inset, TILE - 2 * inset);
      }
    }
    for (const [index, { x, y }] of trees.entries()) {
      const isFelled = state.felled.includes(index);
      this.trees[index]?.setVisible(!isFelled);
      if (isFelled) this.#ground.fillStyle(0x8a6a42).fillEllipse(x, y, 12, 7);
    }
    for (const palisade of this.#palisades) palisade.destroy();
    this.#palisades = Object.keys(state.palisades).map((key) => {
      const { x, y } = middleOf(key);
      const palisade = this.scene.add.image(x, y + TILE / 2 + 2, palisadeSheet(this.scene), 0);
      return palisade.setOrigin(0.5, 1).setDepth(y);
    });
  }
}
