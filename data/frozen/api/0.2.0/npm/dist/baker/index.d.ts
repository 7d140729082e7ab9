import type { Wasm } from "../engine.js";
import { type Diagnostic } from "../error.js";
import { type Bytes, type Source } from "../source.js";
import type { Level, LevelOptions } from "./level.js";
import { BuildableMap } from "./map.js";
export * from "../shared.js";
export type * from "./changes.js";
export type * from "./level.js";
export { BuildableMap, type Obstacle } from "./map.js";
export interface BakeOptions {
    readonly files?: Readonly<Record<string, string | Bytes>> | undefined;
    readonly config?: string | undefined;
    readonly radius?: number | undefined;
    readonly gridCell?: number | "tile" | undefined;
}
export interface Baked {
    readonly bytes: Uint8Array;
    readonly warnings: readonly Diagnostic[];
}
export declare function init(wasm?: Wasm): Promise<void>;
export declare function loadMap(blob: Source): Promise<BuildableMap>;
export declare function mapFromBytes(blob: Bytes): BuildableMap;
export declare function bakeMap(path: string, options?: BakeOptions): Promise<Baked>;
export declare function bakeLevel(level: Level, options?: LevelOptions): Promise<Baked>;
