import type { Point, Profile } from "./types.js";
export type Detail = "full" | "reduced" | "minimal";
export interface MoverSettings {
    readonly radius: number;
    readonly speed: number;
    readonly acceleration: number;
    readonly braking: number;
    readonly smoothing: number;
    readonly turnRate: number;
    readonly forwardOnly: boolean;
    readonly lookAhead: number;
    readonly cornerMargin: number;
    readonly strayDistance: number;
    readonly replanCooldown: number;
    readonly separation: number;
    readonly priority: number;
    readonly immovable: boolean;
    readonly pushThroughAfter: number | undefined;
    readonly detail: Detail;
    readonly profile: Profile | undefined;
}
export interface MoverOptions extends Partial<Omit<MoverSettings, "profile">> {
    readonly radius: number;
    readonly speed: number;
    readonly preset?: "hero" | "minion" | "boss" | "vehicle" | undefined;
    readonly profile?: Profile | string | undefined;
}
export interface OrderOptions {
    readonly dwell?: number | undefined;
    readonly range?: number | undefined;
    readonly orElse?: readonly Point[] | undefined;
    readonly partial?: boolean | undefined;
}
export type Status = "idle" | "planning" | "moving" | "yielding" | "dwelling" | "at_link" | "arrived" | "unreachable" | "steered";
export type Formation = {
    readonly shape: "line" | "column" | "square" | "diamond" | "wedge";
    readonly spacing: number;
} | {
    readonly offsets: readonly Point[];
};
export interface Budget {
    readonly plans: number;
    readonly thoughts: number;
}
export interface Work {
    readonly plans: number;
    readonly waitingPlans: number;
    readonly thoughts: number;
    readonly postponedThoughts: number;
}
