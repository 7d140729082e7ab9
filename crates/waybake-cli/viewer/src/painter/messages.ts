// What the page and a painter say to each other.

/** In pixels of the screen. */
export const TILE_SIZE = 512;

/** A square of the map, painted at a scale of two to the power of `level`. */
export interface Tile {
  level: number;
  column: number;
  row: number;
}

export interface Order {
  tile: Tile;
  /** The addresses of the layers to paint, the lowest first. */
  layers: string[];
  pixelRatio: number;
}

export interface Key {
  color: string;
  meaning: string;
}

/** Null if a layer could not be fetched. The legends are in the order of the layers. */
export type Delivery = { bitmap: ImageBitmap; legends: Key[][] } | null;
