import { CrowdMover } from "./crowd-mover.js";
import type { MoverEvent } from "./events.js";
import { NavMap } from "./map.js";
import type { Budget, Formation, MoverOptions, Work } from "./settings.js";
import type { Point } from "./types.js";
export declare class Crowd {
    #private;
    readonly map: NavMap;
    constructor(map: NavMap);
    get size(): number;
    [Symbol.iterator](): IterableIterator<CrowdMover>;
    has(mover: CrowdMover): boolean;
    get(id: number): CrowdMover | undefined;
    add(position: Point, settings: MoverOptions): CrowdMover;
    remove(mover: CrowdMover): void;
    form(leader: CrowdMover, followers: readonly CrowdMover[], formation: Formation): void;
    step(seconds: number): void;
    get events(): readonly MoverEvent[];
    get positions(): Float32Array;
    get velocities(): Float32Array;
    get facings(): Float32Array;
    get budget(): Budget;
    setBudget(budget: Partial<Budget>): void;
    get work(): Work;
    clone(map?: NavMap): Crowd;
    free(): void;
}
