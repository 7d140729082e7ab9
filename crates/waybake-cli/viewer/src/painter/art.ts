// Paints the map's own art: a list of sprites, each a stamp at a position.

import { type Box, boxAround, cornersOf } from "../geometry";
import { blankContext, fetchPacket, type Layer, type Patch } from "./layer";
import { TILE_SIZE } from "./messages";

interface Header {
  images: { transparent: [number, number, number] | null }[];
  stamps: StampData[];
  background: string | null;
}

interface StampData {
  image: number;
  source: [x: number, y: number, width: number, height: number];
  matrix: [number, number, number, number];
  opacity: number;
}

interface Stamp extends StampData {
  bitmap: ImageBitmap;
  /** What it covers, from the sprite's position. */
  box: Box;
  /** The longer side of that. */
  size: number;
  /** Its average red, green, blue and alpha, once that has been needed. */
  color?: Uint8ClampedArray;
}

/** Sprites no larger than this on the screen, in pixels, are painted as specks of their average colour. */
const SPECK_SIZE = 2;
/** A stamp's colour is averaged over a square of this many pixels a side. */
const SWATCH_SIDE = 8;
const swatch = blankContext(SWATCH_SIDE, SWATCH_SIDE);

export async function loadArt(address: string): Promise<Layer> {
  const packet = await fetchPacket(address);
  const header = packet.header as Header;
  const used = new Set(header.stamps.map(({ image }) => image));
  // An image that cannot be decoded is left out, like one that does not exist.
  const load = async ({ transparent }: Header["images"][number], index: number) =>
    used.has(index)
      ? loadImage(address.replace("art", `images/${index}`), transparent).catch(() => undefined)
      : undefined;
  const bitmaps = await Promise.all(header.images.map(load));
  const stamps = header.stamps.map((data) => stampOf(data, bitmaps[data.image]));
  return {
    legend: [],
    paint(context, patch) {
      context.fillStyle = header.background ?? "transparent";
      context.fillRect(0, 0, TILE_SIZE, TILE_SIZE);
      paintSprites(context, patch, stamps, packet.numbers);
    },
  };
}

async function loadImage(address: string, transparent: number[] | null): Promise<ImageBitmap> {
  const bitmap = await createImageBitmap(await (await fetch(address)).blob());
  if (!transparent) return bitmap;
  const context = blankContext(bitmap.width, bitmap.height);
  context.drawImage(bitmap, 0, 0);
  const image = context.getImageData(0, 0, bitmap.width, bitmap.height);
  for (let at = 0; at < image.data.length; at += 4) {
    if (transparent.every((value, channel) => image.data[at + channel] === value)) image.data[at + 3] = 0;
  }
  return createImageBitmap(image);
}

function stampOf(data: StampData, bitmap: ImageBitmap | undefined): Stamp | undefined {
  const [[, , width, height], [a, b, c, d]] = [data.source, data.matrix];
  const corners = cornersOf([
    [0, 0],
    [width, height],
  ]);
  const box = boxAround(corners.map(([x, y]) => [a * x + c * y, b * x + d * y]));
  return bitmap && { ...data, bitmap, box, size: Math.max(box[1][0] - box[0][0], box[1][1] - box[0][1]) };
}

/** Specks are gathered in a buffer, since a million calls to draw an image take seconds. */
function paintSprites(
  context: OffscreenCanvasRenderingContext2D,
  { left, top, right, bottom, scale }: Patch,
  stamps: (Stamp | undefined)[],
  sprites: Float32Array,
) {
  const forEachSprite = (paint: (stamp: Stamp, x: number, y: number) => void) => {
    for (let at = 0; at < sprites.length; at += 3) {
      const stamp = stamps[sprites[at] ?? 0];
      const x = sprites[at + 1] ?? 0;
      const y = sprites[at + 2] ?? 0;
      if (!stamp || y + stamp.box[1][1] <= top || y + stamp.box[0][1] >= bottom) continue;
      if (x + stamp.box[1][0] > left && x + stamp.box[0][0] < right)
        paint(stamp, (x - left) * scale, (y - top) * scale);
    }
  };
  if (stamps.every((stamp) => !stamp || stamp.size * scale <= SPECK_SIZE)) {
    const specks = blankContext(TILE_SIZE, TILE_SIZE);
    const image = specks.createImageData(TILE_SIZE, TILE_SIZE);
    forEachSprite((stamp, x, y) => addSpeck(image.data, stamp, x, y, scale));
    specks.putImageData(image, 0, 0);
    context.drawImage(specks.canvas, 0, 0);
    return;
  }
  context.imageSmoothingEnabled = scale < 1;
  forEachSprite(({ bitmap, source, matrix: [a, b, c, d], opacity }, x, y) => {
    context.globalAlpha = opacity;
    context.setTransform(a * scale, b * scale, c * scale, d * scale, x, y);
    context.drawImage(bitmap, ...source, 0, 0, source[2], source[3]);
  });
}

/** Paints the pixels whose centres the sprite covers. */
function addSpeck(pixels: Uint8ClampedArray, stamp: Stamp, x: number, y: number, scale: number) {
  const color = (stamp.color ??= averageColor(stamp));
  const alpha = (color[3] ?? 0) / 255;
  const [least, most] = stamp.box;
  const [firstColumn, endColumn] = [pixelEdge(x + least[0] * scale), pixelEdge(x + most[0] * scale)];
  for (let row = pixelEdge(y + least[1] * scale); row < pixelEdge(y + most[1] * scale); row++) {
    for (let at = 4 * (row * TILE_SIZE + firstColumn); at < 4 * (row * TILE_SIZE + endColumn); at += 4) {
      const below = ((pixels[at + 3] ?? 0) / 255) * (1 - alpha);
      for (let channel = 0; channel < 3; channel++) {
        pixels[at + channel] = ((color[channel] ?? 0) * alpha + (pixels[at + channel] ?? 0) * below) / (alpha + below);
      }
      pixels[at + 3] = 255 * (alpha + below);
    }
  }
}

const pixelEdge = (position: number) => Math.min(Math.max(Math.round(position), 0), TILE_SIZE);

function averageColor({ bitmap, source, opacity }: Stamp): Uint8ClampedArray {
  swatch.clearRect(0, 0, SWATCH_SIDE, SWATCH_SIDE);
  swatch.drawImage(bitmap, ...source, 0, 0, SWATCH_SIDE, SWATCH_SIDE);
  const { data } = swatch.getImageData(0, 0, SWATCH_SIDE, SWATCH_SIDE);
  const alphas = data.filter((_, at) => at % 4 === 3);
  const cover = alphas.reduce((sum, alpha) => sum + alpha, 0);
  const average = (channel: number) =>
    alphas.reduce((sum, alpha, pixel) => sum + alpha * (data[4 * pixel + channel] ?? 0), 0) / cover;
  return Uint8ClampedArray.of(average(0), average(1), average(2), (opacity * cover) / alphas.length);
}
