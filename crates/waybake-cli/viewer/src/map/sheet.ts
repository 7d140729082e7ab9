// Layers of the map as a pyramid of tiles, which a worker paints. A frame costs the same on any map: it draws the
// tiles that are there, and a coarser or finer tile stands in for each that is not there yet.

import { type Box, type Point, towards } from "../geometry";
import { type Delivery, type Key, type Order, type Tile, TILE_SIZE } from "../painter/messages";
import type { Camera } from "./camera";

/** Beyond those in view. Each takes a megabyte. */
const SPARE_TILES = 64;
/** Tiles are stretched by up to two to the power of this, rather than painted at twice the scale. */
const STRETCH = 0.25;
/** How many levels coarser or finer a stand-in may be. */
const [MOST_COARSER, MOST_FINER] = [16, 2];
/** In milliseconds, after a layer could not be fetched. */
const RETRY_PAUSE = 1000;

const keyOf = ({ level, column, row }: Tile) => `${level}/${column}/${row}`;
const sideOf = (level: number) => TILE_SIZE / 2 ** level;

function boxOf({ level, column, row }: Tile): Box {
  const side = sideOf(level);
  return [
    [column * side, row * side],
    [(column + 1) * side, (row + 1) * side],
  ];
}

function tilesIn([least, most]: Box, level: number): Tile[] {
  const [side, tiles] = [sideOf(level), [] as Tile[]];
  for (let row = Math.floor(least[1] / side); row * side < most[1]; row++) {
    for (let column = Math.floor(least[0] / side); column * side < most[0]; column++)
      tiles.push({ level, column, row });
  }
  return tiles;
}

const overlap = (a: Box, b: Box): Box => [
  [Math.max(a[0][0], b[0][0]), Math.max(a[0][1], b[0][1])],
  [Math.min(a[1][0], b[1][0]), Math.min(a[1][1], b[1][1])],
];

export class Sheet {
  private readonly painter = new Worker("painter.js");
  /** The one that was drawn longest ago comes first. */
  private readonly painted = new Map<string, { bitmap: ImageBitmap; layers: string[] }>();
  private layers: string[] = [];
  /** In the order in which to paint them. */
  private wanted: Tile[] = [];
  private order?: Order;

  constructor(private readonly onTile: (layers: string[], legends: Key[][]) => void) {
    this.painter.onmessage = ({ data }: MessageEvent<Delivery>) => {
      if (data) this.receive(data);
      else setTimeout(() => this.orderNext(), RETRY_PAUSE);
    };
  }

  get isBusy(): boolean {
    return this.order !== undefined;
  }

  /** The tiles in view stay until their successors come, so that nothing blinks. */
  setLayers(layers: string[]): void {
    if (layers.join() === this.layers.join()) return;
    this.layers = layers;
    const kept = new Set(layers.length > 0 ? this.wanted.map(keyOf) : []);
    for (const key of this.painted.keys()) if (!kept.has(key)) this.forget(key);
  }

  /** Draws in the canvas's own pixels, and has what is missing painted. */
  draw(context: CanvasRenderingContext2D, camera: Camera, bounds: Box): void {
    const level = Math.ceil(Math.log2(camera.zoom * devicePixelRatio) - STRETCH);
    const inView = this.layers.length > 0 ? tilesIn(overlap(camera.view, bounds), level) : [];
    for (const tile of inView) this.cover(context, camera, tile, overlap(boxOf(tile), bounds));

    const middle = towards(...camera.view, 0.5);
    const remoteness = (tile: Tile) => {
      const [x, y] = towards(...boxOf(tile), 0.5);
      return Math.hypot(x - middle[0], y - middle[1]);
    };
    inView.sort((a, b) => remoteness(a) - remoteness(b));
    // A small picture of the whole map can stand in anywhere.
    const longestSide = Math.max(bounds[1][0] - bounds[0][0], bounds[1][1] - bounds[0][1], 1);
    const wholeLevel = Math.floor(Math.log2(TILE_SIZE / longestSide));
    this.wanted = inView.length > 0 && wholeLevel < level ? [...inView, ...tilesIn(bounds, wholeLevel)] : inView;
    if (!this.order) this.orderNext();
  }

  /** Covers an area of a tile with the best that has been painted. */
  private cover(context: CanvasRenderingContext2D, camera: Camera, tile: Tile, area: Box): void {
    if (this.drawPart(context, camera, tile, area)) return;
    const finer = (levels: number) => tilesIn(area, tile.level + levels);
    const drawFiner = (levels: number) =>
      finer(levels).forEach((part) => this.drawPart(context, camera, part, overlap(boxOf(part), area)));
    for (let levels = 1; levels <= MOST_COARSER; levels++) {
      const isCoveredFiner = levels <= MOST_FINER && finer(levels).every((part) => this.painted.has(keyOf(part)));
      if (isCoveredFiner) {
        drawFiner(levels);
        return;
      }
      const coarser = { level: tile.level - levels, column: tile.column >> levels, row: tile.row >> levels };
      if (this.drawPart(context, camera, coarser, area)) return;
    }
    drawFiner(1);
  }

  /** Says whether the tile has been painted. Edges fall on whole pixels, which leaves no seams. */
  private drawPart(context: CanvasRenderingContext2D, camera: Camera, tile: Tile, area: Box): boolean {
    const key = keyOf(tile);
    const painted = this.painted.get(key);
    if (!painted) return false;
    this.painted.delete(key);
    this.painted.set(key, painted);

    const [[left, top], scale] = [boxOf(tile)[0], 2 ** tile.level];
    const rectangle = (project: (corner: Point) => Point) => {
      const [[x, y], [right, bottom]] = [project(area[0]), project(area[1])];
      return [x, y, right - x, bottom - y] as const;
    };
    const whole = ([x, y]: Point): Point => [Math.round(x * devicePixelRatio), Math.round(y * devicePixelRatio)];
    const source = rectangle(([x, y]) => [(x - left) * scale, (y - top) * scale]);
    context.drawImage(painted.bitmap, ...source, ...rectangle((corner) => whole(camera.toScreen(corner))));
    return true;
  }

  private orderNext(): void {
    const tile = this.wanted.find((tile) => this.painted.get(keyOf(tile))?.layers !== this.layers);
    this.order = tile && { tile, layers: this.layers, pixelRatio: devicePixelRatio };
    if (this.order) this.painter.postMessage(this.order);
  }

  private receive({ bitmap, legends }: NonNullable<Delivery>): void {
    if (!this.order) return;
    const { tile, layers } = this.order;
    this.forget(keyOf(tile));
    this.painted.set(keyOf(tile), { bitmap, layers });
    const wanted = new Set(this.wanted.map(keyOf));
    const spare = [...this.painted.keys()].filter((key) => !wanted.has(key));
    for (const key of spare.slice(0, -SPARE_TILES)) this.forget(key);
    this.orderNext();
    this.onTile(layers, legends);
  }

  private forget(key: string): void {
    this.painted.get(key)?.bitmap.close();
    this.painted.delete(key);
  }
}
