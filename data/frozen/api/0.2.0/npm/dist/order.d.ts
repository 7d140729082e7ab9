import type { CrowdMover } from "./crowd-mover.js";
import { Route } from "./route.js";
import type { OrderOptions } from "./settings.js";
import type { Point } from "./types.js";
export interface Order extends OrderOptions {
    readonly goTo?: Point | undefined;
    readonly goThrough?: readonly Point[] | undefined;
    readonly patrol?: readonly Point[] | undefined;
    readonly chase?: CrowdMover | undefined;
    readonly follow?: Route | undefined;
}
