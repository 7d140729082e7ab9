import { NavMap } from "./map.js";
import { type Bytes, type Source } from "./source.js";
export * from "./shared.js";
export declare function init(wasm?: Source | WebAssembly.Module): Promise<void>;
export declare function loadMap(blob: Source): Promise<NavMap>;
export declare function mapFromBytes(blob: Bytes): NavMap;
