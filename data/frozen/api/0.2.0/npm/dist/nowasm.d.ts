import { BuildableMap } from "./baker/map.js";
import { type Bytes, type Source } from "./source.js";
export * from "./shared.js";
export type * from "./baker/changes.js";
export { BuildableMap, type Obstacle } from "./baker/map.js";
export declare function init(): Promise<void>;
export declare function loadMap(blob: Source): Promise<BuildableMap>;
export declare function mapFromBytes(blob: Bytes): BuildableMap;
