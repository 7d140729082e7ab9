// Where traffic is dense: the share of the ground that movers on their way have covered lately.

import type { Point } from "../geometry";
import type { Key } from "../painter/messages";
import type { Frame, World } from "../protocol";
import { state, watch } from "../state";
import type { Pen } from "./pen";

/** In seconds of the crowd's time: what has happened this long ago counts for 1/e. */
const MEMORY = 5;
/** A cell is this many radii of the first profile wide, but no map has more cells a side than `MOST_CELLS`. */
const [CELL_RADII, LEAST_CELL, MOST_CELLS] = [3, 8, 256];
/** The share of the ground that is shown as packed. */
const PACKED = 0.3;
const [LIGHT, DENSE] = [
  [255, 214, 64],
  [232, 32, 64],
] as const;

export const TRAFFIC_KEYS: Key[] = [
  { color: `rgb(${LIGHT.join()})`, meaning: "some have passed" },
  { color: `rgb(${DENSE.join()})`, meaning: `${100 * PACKED}% of the ground covered` },
];

export class Traffic {
  private readonly canvas = document.createElement("canvas");
  private shares = new Float32Array();
  private corner: Point = [0, 0];
  private side = 1;
  private seconds = 0;

  constructor() {
    let laidOut = "";
    watch(["world", "frame"], () => {
      const { world, frame } = state;
      if (!world || !frame) return;
      const layout = JSON.stringify([world.run, world.bounds, world.floor, frame.movers.length === 0]);
      if (layout !== laidOut) this.layOut(world, frame);
      laidOut = layout;
      this.note(world, frame);
    });
  }

  draw(pen: Pen): void {
    const { width, height } = this.canvas;
    const image = new ImageData(width, height);
    this.shares.forEach((share, cell) => {
      const heat = Math.min(share / PACKED, 1);
      for (const channel of [0, 1, 2] as const) {
        image.data[4 * cell + channel] = LIGHT[channel] + (DENSE[channel] - LIGHT[channel]) * heat;
      }
      image.data[4 * cell + 3] = 230 * Math.sqrt(heat);
    });
    this.canvas.getContext("2d")?.putImageData(image, 0, 0);
    const [left, top] = this.corner;
    pen.image(this.canvas, [this.corner, [left + width * this.side, top + height * this.side]]);
  }

  private layOut({ bounds: [least, most], profiles }: World, { seconds }: Frame): void {
    const [width, height] = [most[0] - least[0], most[1] - least[1]];
    this.side = Math.max(CELL_RADII * (profiles[0]?.radius ?? 0), LEAST_CELL, Math.max(width, height) / MOST_CELLS);
    this.canvas.width = Math.floor(width / this.side) + 1;
    this.canvas.height = Math.floor(height / this.side) + 1;
    this.shares = new Float32Array(this.canvas.width * this.canvas.height);
    this.corner = least;
    this.seconds = seconds;
  }

  private note({ stretch }: World, { seconds, movers }: Frame): void {
    if (seconds <= this.seconds) return;
    const kept = Math.exp((this.seconds - seconds) / MEMORY);
    this.seconds = seconds;
    this.shares.forEach((share, cell) => (this.shares[cell] = kept * share));
    for (const { position, radius, status, isElsewhere } of movers) {
      const along = (axis: 0 | 1) => Math.floor((position[axis] - this.corner[axis]) / this.side);
      const cell = along(1) * this.canvas.width + along(0);
      const covered = (Math.PI * Math.max(radius, LEAST_CELL / CELL_RADII) ** 2) / stretch / this.side ** 2;
      if (status !== "resting" && !isElsewhere) this.shares[cell] = (this.shares[cell] ?? 0) + (1 - kept) * covered;
    }
  }
}
