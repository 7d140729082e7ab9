import { CrowdMover } from "./crowd-mover.js";
import type { MoverEvent } from "./events.js";
import type { NavMap } from "./map.js";
import type { MoverOptions } from "./settings.js";
import type { Point } from "./types.js";
export declare class Mover extends CrowdMover {
    #private;
    constructor(map: NavMap, position: Point, settings: MoverOptions);
    step(seconds: number): void;
    get events(): readonly MoverEvent[];
    free(): void;
}
