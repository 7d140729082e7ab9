import { CrowdMover } from "./crowd-mover.js";
import type { MoverEvent } from "./events.js";
import type { NavMap } from "./map.js";
import type { MoverOptions, PresetMoverOptions } from "./settings.js";
import { type Bytes } from "./source.js";
import type { FloorName, Point } from "./types.js";
export declare class Mover extends CrowdMover {
    #private;
    constructor(map: NavMap, position: Point, settings: MoverOptions | PresetMoverOptions, floor?: FloorName);
    static restore(map: NavMap, save: Bytes): Mover;
    save(): Uint8Array;
    checksum(): bigint;
    step(seconds: number): void;
    get events(): readonly MoverEvent[];
    free(): void;
}
