import type { FloorName, Point, Profile } from "./types.js";
export type Detail = "full" | "reduced" | "minimal" | "route_only";
export interface MoverSettings {
    readonly radius: number;
    readonly speed: number;
    readonly acceleration: number;
    readonly braking: number;
    readonly smoothing: number;
    readonly turnRate: number;
    readonly turnDamping: number;
    readonly forwardOnly: boolean;
    readonly lookAhead: number;
    readonly cornerMargin: number;
    readonly strayDistance: number;
    readonly replanCooldown: number;
    readonly separation: number;
    readonly avoidanceDistance: number;
    readonly avoidanceStrength: number;
    readonly avoidsTraffic: boolean;
    readonly priority: number;
    readonly immovable: boolean;
    readonly rooted: boolean;
    readonly team: number;
    readonly makesWayFor: number;
    readonly layers: number;
    readonly collidesWith: number;
    readonly keys: number;
    readonly opensDoors: boolean;
    readonly extraCosts: number;
    readonly gridSteps: 0 | 4 | 6 | 8;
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
export interface PresetMoverOptions extends Partial<Omit<MoverOptions, "preset">> {
    readonly preset: string;
}
export interface SettingChanges extends Partial<Omit<MoverSettings, "pushThroughAfter" | "profile">> {
    readonly pushThroughAfter?: number | null | undefined;
    readonly profile?: Profile | string | null | undefined;
}
export interface OrderOptions {
    readonly floor?: FloorName;
    readonly floors?: readonly FloorName[] | undefined;
    readonly dwell?: number | undefined;
    readonly range?: number | undefined;
    readonly orElse?: readonly Point[] | undefined;
    readonly patience?: number | undefined;
    readonly speed?: number | undefined;
    readonly partial?: boolean | undefined;
}
export type Status = "idle" | "planning" | "moving" | "yielding" | "dwelling" | "at_link" | "arrived" | "unreachable" | "steered" | "waiting" | "at_door";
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
