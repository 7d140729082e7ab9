import type { Point } from "../types.js";
export type Size = number | {
    readonly width: number;
    readonly height: number;
};
export type Cost = number | "blocked";
export type Shape = {
    readonly x: number;
    readonly y: number;
    readonly width: number;
    readonly height: number;
} | {
    readonly polygon: readonly Point[];
} | {
    readonly polyline: readonly Point[];
} | {
    readonly outlines: readonly (readonly Point[])[];
} | {
    readonly cells: readonly ArrayLike<boolean | number>[];
    readonly cellSize: number;
};
export interface LevelLink {
    readonly name: string;
    readonly start: Point;
    readonly end: Point;
    readonly cost?: number | undefined;
    readonly isOneWay?: boolean | undefined;
    readonly isOpen?: boolean | undefined;
}
export interface LevelContents {
    readonly tileSize?: Size | undefined;
    readonly walls?: readonly Shape[] | undefined;
    readonly terrain?: readonly {
        readonly shape: Shape;
        readonly cost: Cost;
        readonly name?: string;
    }[] | undefined;
    readonly slowGround?: readonly {
        readonly shape: Shape;
        readonly speed: number;
    }[] | undefined;
    readonly zones?: readonly {
        readonly name: string;
        readonly shape: Shape;
    }[] | undefined;
    readonly doors?: readonly {
        readonly name: string;
        readonly shape: Shape;
        readonly isOpen?: boolean;
    }[] | undefined;
    readonly links?: readonly LevelLink[] | undefined;
    readonly markers?: readonly {
        readonly name: string;
        readonly points: readonly Point[];
        readonly class?: string;
    }[] | undefined;
}
export type Level = LevelContents & ({
    readonly width: number;
    readonly height: number;
} | {
    readonly floors: readonly Shape[];
});
export interface ProfileOptions {
    readonly name: string;
    readonly radius?: number | undefined;
    readonly costs?: Readonly<Record<string, Cost>> | undefined;
}
export interface LevelOptions {
    readonly radius?: number | undefined;
    readonly profiles?: readonly ProfileOptions[] | undefined;
    readonly grid?: {
        readonly cell?: Size;
        readonly tolerance?: number;
    } | undefined;
    readonly coordinates?: {
        readonly origin?: Point;
        readonly scale?: number;
        readonly yUp?: boolean;
    } | undefined;
    readonly compact?: boolean | undefined;
    readonly openGroundSpacing?: number | undefined;
}
