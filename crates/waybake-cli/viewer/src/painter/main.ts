// A worker that paints tiles of the map, so that the page only ever has to move pictures about.

import { loadArt } from "./art";
import { blankContext, type Layer } from "./layer";
import { type Delivery, type Order, TILE_SIZE } from "./messages";
import { loadShapes } from "./shapes";

const context = blankContext(TILE_SIZE, TILE_SIZE);
/** By address: those of the last order. */
let loaded = new Map<string, Layer>();

async function load(address: string): Promise<[string, Layer]> {
  return [address, loaded.get(address) ?? (await (address.startsWith("art") ? loadArt : loadShapes)(address))];
}

async function paint({ tile, layers, pixelRatio }: Order): Promise<NonNullable<Delivery>> {
  loaded = new Map(await Promise.all(layers.map(load)));
  const scale = 2 ** tile.level;
  const side = TILE_SIZE / scale;
  const [left, top] = [tile.column * side, tile.row * side];
  for (const layer of loaded.values()) {
    context.save();
    layer.paint(context, { left, top, right: left + side, bottom: top + side, scale, pixelRatio });
    context.restore();
  }
  return { bitmap: context.canvas.transferToImageBitmap(), legends: [...loaded.values()].map(({ legend }) => legend) };
}

addEventListener("message", ({ data }: MessageEvent<Order>) => {
  paint(data).then(
    (delivery) => postMessage(delivery, { transfer: [delivery.bitmap] }),
    () => postMessage(null),
  );
});
