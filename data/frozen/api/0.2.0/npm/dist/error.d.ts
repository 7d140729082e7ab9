import type { Point } from "./types.js";
export type ErrorCode = "start_outside" | "goal_outside" | "unreachable" | "in_wall" | "no_grid" | "not_finite" | "invalid" | "unknown_name" | "unknown_id" | "not_a_blob" | "not_a_save" | "other_map" | "damaged" | "too_new" | "load_failed" | "bake_failed" | "not_initialized" | "freed";
export interface Diagnostic {
    readonly text: string;
    readonly message: string;
    readonly file: string | undefined;
    readonly place: string | undefined;
    readonly help: string | undefined;
    readonly position: Point | undefined;
}
export declare class WaybakeError extends Error {
    readonly name = "WaybakeError";
    readonly code: ErrorCode;
    readonly nearest?: Point;
    readonly known?: readonly string[];
    readonly diagnostic?: Diagnostic;
    constructor(code: ErrorCode, message: string, options?: {
        cause?: unknown;
    });
}
