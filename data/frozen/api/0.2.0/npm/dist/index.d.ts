import { type Wasm } from "./engine.js";
import { NavMap } from "./map.js";
import { type Bytes, type Source } from "./source.js";
export * from "./shared.js";
export declare function init(wasm?: Wasm): Promise<void>;
export declare function loadMap(blob: Source): Promise<NavMap>;
export declare function mapFromBytes(blob: Bytes): NavMap;
