// Which part of the map is on the screen.

import { byId } from "../dom";
import { type Box, clamp, isInBox, type Point, towards } from "../geometry";
import { state, watch, watchRestart } from "../state";

/** In pixels of the screen to one of the map. */
const CLOSEST_ZOOM = 32;
/** As a share of the zoom at which the map fits. */
const FARTHEST_ZOOM = 0.4;
/** Round a map that has been fitted, in pixels of the screen. The toolbar and the hint stand above and below it. */
const MARGIN: Point = [16, 56];

export class Camera {
  zoom = 1;
  /** Of the stage, in pixels of the screen. */
  size: Point = [0, 0];
  private centre: Point = [0, 0];
  /** Until the user moves it, the camera keeps the whole map in view. */
  private isFitted = true;
  private readonly watchers: (() => void)[] = [];
  private readonly stage = byId("stage");

  constructor() {
    const refit = () => {
      this.size = [this.stage.clientWidth, this.stage.clientHeight];
      if (this.isFitted) this.fit();
      else this.moveTo(this.centre, this.zoom);
    };
    new ResizeObserver(refit).observe(this.stage);
    watch(["world"], refit);
    watchRestart(() => {
      if (state.world && !isInBox(this.centre, state.world.bounds)) this.fit();
    });
  }

  watch(react: () => void): void {
    this.watchers.push(react);
  }

  toScreen([x, y]: Point): Point {
    return [(x - this.centre[0]) * this.zoom + this.size[0] / 2, (y - this.centre[1]) * this.zoom + this.size[1] / 2];
  }

  toMap([x, y]: Point): Point {
    return [(x - this.size[0] / 2) / this.zoom + this.centre[0], (y - this.size[1] / 2) / this.zoom + this.centre[1]];
  }

  under({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.stage.getBoundingClientRect();
    return this.toMap([clientX - left, clientY - top]);
  }

  get view(): Box {
    return [this.toMap([0, 0]), this.toMap(this.size)];
  }

  fit(): void {
    if (state.world) this.moveTo(towards(...state.world.bounds, 0.5), this.fittingZoom());
    this.isFitted = true;
  }

  /** Moves the map by this much on the screen. */
  pan([across, down]: Point): void {
    this.moveTo([this.centre[0] - across / this.zoom, this.centre[1] - down / this.zoom], this.zoom);
  }

  /** Zooms, while one point of the map stays where it is on the screen. */
  zoomBy(factor: number, fixed = this.centre): void {
    const zoom = clamp(this.zoom * factor, FARTHEST_ZOOM * this.fittingZoom(), CLOSEST_ZOOM);
    this.moveTo(towards(fixed, this.centre, this.zoom / zoom), zoom);
  }

  centreOn(point: Point): void {
    this.moveTo(point, this.zoom);
  }

  /** Goes to a point, near enough to see what is there. */
  visit(point: Point): void {
    this.moveTo(point, Math.max(this.zoom, 2));
  }

  private fittingZoom(): number {
    if (!state.world) return 1;
    const [least, most] = state.world.bounds;
    const along = (axis: 0 | 1) => Math.max(this.size[axis] - 2 * MARGIN[axis], 1) / (most[axis] - least[axis] || 1);
    return Math.min(along(0), along(1), CLOSEST_ZOOM);
  }

  private moveTo(centre: Point, zoom: number): void {
    [this.centre, this.zoom, this.isFitted] = [centre, zoom, false];
    this.stage.dataset.view = JSON.stringify(this.view);
    for (const react of this.watchers) react();
  }
}
