/** Routes, queries, doors, movers and crowds on a baked map. `waybake/baker` adds baking and obstacles. */
import { Engine, type Wasm } from "./engine.js";
import { glue, loadMap as loadRawMap } from "./generated/runtime.js";
import { NavMap } from "./map.js";
import { type Bytes, type Source, read, toBytes } from "./source.js";

export * from "./shared.js";

const engine = new Engine(glue, { loadRawMap }, () => new URL("./runtime.wasm", import.meta.url));

/**
 * Starts the WebAssembly. {@link loadMap} does that by itself, so this is needed only before {@link mapFromBytes}, or
 * to say where `waybake/runtime.wasm` is when a bundler has not brought it along.
 */
export function init(wasm?: Wasm): Promise<void> {
  return engine.start(wasm);
}

/** Loads a blob, which `waybake bake` has made. */
export async function loadMap(blob: Source): Promise<NavMap> {
  const [bytes] = await Promise.all([read(blob, "blob"), init()]);
  return mapFromBytes(bytes);
}

/** Loads a blob without waiting, once {@link init} is done. */
export function mapFromBytes(blob: Bytes): NavMap {
  return NavMap.wrap(engine.exports.loadRawMap(toBytes(blob, "blob")));
}
