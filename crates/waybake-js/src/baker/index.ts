/** All that `waybake` has, and also baking, and edits at run time. Import from one entry point only. */
import type { Wasm } from "../engine.js";
import { type Diagnostic, invalid } from "../error.js";
import { type Bytes, type Source, nodeFiles, read, toBytes } from "../source.js";
import { engine } from "./engine.js";
import { Disk, Memory, withSlashes } from "./files.js";
import type { Level, LevelOptions } from "./level.js";
import { BuildableMap } from "./map.js";

export * from "../shared.js";
export type * from "./changes.js";
export type * from "./level.js";
export { BuildableMap, type Obstacle } from "./map.js";

/** How to bake a Tiled map. Lengths are pixels. */
export interface BakeOptions {
  /**
   * The map, its tilesets, its templates, and any `waybake.toml` and `.tiled-project`, by their paths. Images are not needed.
   * Without this they are read from the disk, which needs Node.
   */
  readonly files?: Readonly<Record<string, string | Bytes>> | undefined;
  /** The path of a config to use instead of the `waybake.toml` beside the map or above it. */
  readonly config?: string | undefined;
  /** The radius of the first profile, whatever the config says. */
  readonly radius?: number | undefined;
  /** Also bakes a grid with cells of this size, or of the map's own tiles. */
  readonly gridCell?: number | "tile" | undefined;
}

/** The result of a bake. */
export interface Baked {
  /** The blob, for {@link mapFromBytes} or for a `.nav` file. */
  readonly bytes: Uint8Array;
  /** What is probably a mistake in the map or the options. */
  readonly warnings: readonly Diagnostic[];
}

/**
 * Starts the WebAssembly. The functions that return a promise do that by themselves, so this is needed only before
 * {@link mapFromBytes}, or to say where `waybake/baker.wasm` is when a bundler has not brought it along.
 */
export function init(wasm?: Wasm): Promise<void> {
  return engine.start(wasm);
}

/** Loads a blob, as a map that takes edits. */
export async function loadMap(blob: Source): Promise<BuildableMap> {
  const [bytes] = await Promise.all([read(blob, "blob"), init()]);
  return mapFromBytes(bytes);
}

/** Loads a blob without waiting, once {@link init} or a bake is done. */
export function mapFromBytes(blob: Bytes): BuildableMap {
  return BuildableMap.wrap(engine.exports.loadMap(toBytes(blob, "blob")));
}

/**
 * Bakes a Tiled map or a Moving AI `.map` into the same bytes as `waybake bake`.
 *
 * @example
 * const { bytes } = await bakeMap("town.tmj", { files: { "town.tmj": text }, radius: 6 });
 * const map = mapFromBytes(bytes);
 */
export async function bakeMap(path: string, options: BakeOptions = {}): Promise<Baked> {
  const disk = nodeFiles();
  const files = options.files ? new Memory(options.files) : disk && new Disk(disk);
  if (!files) throw invalid("option `files`", "given where there is no disk");
  await init();
  const config = options.config && withSlashes(options.config);
  return engine.exports.bakeMap(withSlashes(path), { ...options, config }, files) as Baked;
}

/**
 * Bakes a level that was made in code, such as a generated dungeon.
 *
 * @example
 * const walls = { cells: [[0, 1, 0], [0, 0, 0]], cellSize: 16 };
 * const { bytes } = await bakeLevel({ width: 48, height: 32, walls: [walls] }, { radius: 6 });
 */
export async function bakeLevel(level: Level, options?: LevelOptions): Promise<Baked> {
  await init();
  return engine.exports.bakeLevel(level, options) as Baked;
}
