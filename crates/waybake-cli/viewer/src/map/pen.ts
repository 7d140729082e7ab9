// Draws on the front canvas. Positions are pixels of the map; widths and sizes are pixels of the screen.

import { paletteColor } from "../dom";
import { type Box, boxAround, isInBox, type Point } from "../geometry";
import type { Camera } from "./camera";

/** Past this many in view, labels hide more than they tell. */
const MOST_LABELS = 60;
const LONGEST_LABEL = 32;
const [LABEL_HEIGHT, LABEL_PADDING, LABEL_LIFT] = [18, 5, 9];

const LABEL_FONT = `600 12px ${getComputedStyle(document.body).fontFamily}`;

export const COLORS = {
  white: "#fff",
  ink: paletteColor("ink"),
  paper: paletteColor("paper"),
  route: paletteColor("route"),
  openDoor: paletteColor("open-door"),
  closedDoor: paletteColor("closed-door"),
  link: paletteColor("link"),
  switchedOff: paletteColor("switched-off"),
  zone: paletteColor("zone"),
  marker: paletteColor("marker"),
  building: paletteColor("building"),
  mover: paletteColor("mover"),
};

export interface Stroke {
  color: string;
  width: number;
  opacity?: number;
  dash?: [dash: number, gap: number];
}

type Paths = readonly (readonly Point[])[];

export class Pen {
  private readonly labels: { at: Point; text: string; color: string }[] = [];
  private readonly view: Box;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    readonly camera: Camera,
  ) {
    context.scale(devicePixelRatio, devicePixelRatio);
    context.lineJoin = context.lineCap = "round";
    this.view = camera.view;
  }

  /** Whether any of what lies within `margin` of these points may be in view. */
  sees(points: readonly Point[], margin = 16): boolean {
    const [[least, most], [first, last], reach] = [boxAround(points), this.view, margin / this.camera.zoom];
    return ([0, 1] as const).every((axis) => most[axis] + reach >= first[axis] && least[axis] - reach <= last[axis]);
  }

  lines(paths: Paths, ...strokes: Stroke[]): void {
    if (this.trace(paths, false)) strokes.forEach((stroke) => this.stroke(stroke));
  }

  /** Fills with the colour of the outline. */
  area(outlines: Paths, opacity: number, outline: Stroke): void {
    if (!this.trace(outlines, true)) return;
    this.fill(outline.color, opacity);
    this.stroke(outline);
  }

  /** With a `stretch`, it is a circle on ground that is seen aslant. */
  disc(centre: Point, radius: number, color: string | null, outline?: Stroke, stretch = 1): void {
    if (!this.sees([centre], 2 * radius)) return;
    this.context.beginPath();
    this.context.ellipse(...this.camera.toScreen(centre), radius, radius / stretch, 0, 0, 2 * Math.PI);
    if (color) this.fill(color, 1);
    if (outline) this.stroke(outline);
  }

  /** Stretches a picture over a part of the map. */
  image(picture: CanvasImageSource, [least, most]: Box): void {
    const [[left, top], [right, bottom]] = [this.camera.toScreen(least), this.camera.toScreen(most)];
    this.context.globalAlpha = 1;
    this.context.drawImage(picture, left, top, right - left, bottom - top);
  }

  /** Keeps a label for `writeLabels`, to stand above a point. */
  label(at: Point, text: string, color: string): void {
    const short = text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL - 1)}…` : text;
    if (text && isInBox(at, this.view)) this.labels.push({ at, text: short, color });
  }

  /** Writes each label that does not cover an earlier one. */
  writeLabels(): void {
    const { context } = this;
    const written: { x: number; y: number; width: number }[] = [];
    context.font = LABEL_FONT;
    [context.textAlign, context.textBaseline] = ["center", "middle"];
    for (const { at, text, color } of this.labels.length <= MOST_LABELS ? this.labels : []) {
      const [x, bottom] = this.camera.toScreen(at);
      const [y, width] = [bottom - LABEL_LIFT - LABEL_HEIGHT / 2, context.measureText(text).width + 2 * LABEL_PADDING];
      const isCovered = (other: (typeof written)[number]) =>
        Math.abs(other.x - x) < (other.width + width) / 2 && Math.abs(other.y - y) < LABEL_HEIGHT;
      if (written.some(isCovered)) continue;
      written.push({ x, y, width });
      context.beginPath();
      context.roundRect(x - width / 2, y - LABEL_HEIGHT / 2, width, LABEL_HEIGHT, 5);
      this.fill(COLORS.ink, 0.85);
      [context.fillStyle, context.globalAlpha] = [color, 1];
      context.fillText(text, x, y + 0.5);
    }
  }

  /** Says whether any of the paths is in view. */
  private trace(paths: Paths, isClosed: boolean): boolean {
    const seen = paths.filter((path) => this.sees(path));
    this.context.beginPath();
    for (const path of seen) {
      path.forEach((point, index) => this.context[index === 0 ? "moveTo" : "lineTo"](...this.camera.toScreen(point)));
      if (isClosed) this.context.closePath();
    }
    return seen.length > 0;
  }

  private fill(color: string, opacity: number): void {
    [this.context.fillStyle, this.context.globalAlpha] = [color, opacity];
    this.context.fill("evenodd");
  }

  private stroke({ color, width, opacity = 1, dash }: Stroke): void {
    [this.context.strokeStyle, this.context.lineWidth, this.context.globalAlpha] = [color, width, opacity];
    this.context.setLineDash(dash ?? []);
    this.context.stroke();
  }
}
