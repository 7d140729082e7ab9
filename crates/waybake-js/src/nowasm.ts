/**
 * All that `waybake` has, and edits at run time, in plain JavaScript for platforms without WebAssembly. It is the same
 * code, translated, and gives the same bits.
 */
import { BuildableMap } from "./baker/map.js";
import { glue, loadMap as loadRawMap } from "./generated/nowasm.js";
import { instantiate } from "./generated/translated.js";
import { type Bytes, type Source, read, toBytes } from "./source.js";

export * from "./shared.js";
export type * from "./baker/changes.js";
export { BuildableMap, type Obstacle } from "./baker/map.js";

let hasStarted = false;

/** Does nothing. It is here so that a game can change its entry point and nothing else. */
export function init(): Promise<void> {
  return Promise.resolve();
}

/** Loads a blob, as a map that takes edits. */
export async function loadMap(blob: Source): Promise<BuildableMap> {
  return mapFromBytes(await read(blob, "blob"));
}

/** Loads a blob without waiting. */
export function mapFromBytes(blob: Bytes): BuildableMap {
  if (!hasStarted) glue.adopt({ exports: instantiate(glue.imports()) });
  hasStarted = true;
  return BuildableMap.wrap(loadRawMap(toBytes(blob, "blob")));
}
