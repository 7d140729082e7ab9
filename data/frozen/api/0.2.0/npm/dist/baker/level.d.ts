import type { MoverOptions } from "../settings.js";
import type { Point, Properties } from "../types.js";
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
    readonly toFloor?: string | undefined;
    readonly cost?: number | undefined;
    readonly isOneWay?: boolean | undefined;
    readonly isOpen?: boolean | undefined;
    readonly properties?: Properties | undefined;
}
export interface LevelContents {
    readonly floorName?: string | undefined;
    readonly otherFloors?: readonly (Level & {
        readonly floorName: string;
    })[] | undefined;
    readonly ramps?: readonly {
        readonly shape: Shape;
        readonly toFloor: string;
    }[] | undefined;
    readonly tileSize?: Size | undefined;
    readonly tileLayout?: TileLayout | undefined;
    readonly walls?: readonly Shape[] | undefined;
    readonly openings?: readonly Shape[] | undefined;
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
        readonly properties?: Properties;
    }[] | undefined;
    readonly doors?: readonly {
        readonly name: string;
        readonly shape: Shape;
        readonly isOpen?: boolean;
        readonly properties?: Properties;
    }[] | undefined;
    readonly links?: readonly LevelLink[] | undefined;
    readonly ledges?: readonly {
        readonly shape: Shape;
        readonly ways: readonly {
            readonly start: Point;
            readonly end: Point;
        }[];
    }[] | undefined;
    readonly markers?: readonly {
        readonly name: string;
        readonly points: readonly Point[];
        readonly class?: string;
        readonly properties?: Properties;
    }[] | undefined;
}
export type Level = LevelContents & ({
    readonly width: number;
    readonly height: number;
} | {
    readonly floors: readonly Shape[];
});
export type TileLayout = {
    readonly width: number;
    readonly height: number;
} & ({
    readonly orientation: "isometric";
    readonly top: Point;
} | (Stagger & {
    readonly orientation: "staggered";
}) | (Stagger & {
    readonly orientation: "hexagonal";
    readonly side: number;
}));
export interface Stagger {
    readonly alongX?: boolean | undefined;
    readonly shiftsEven?: boolean | undefined;
}
export interface ProfileOptions {
    readonly name: string;
    readonly radius?: number | undefined;
    readonly costs?: Readonly<Record<string, Cost>> | undefined;
}
export interface PresetOptions extends Omit<MoverOptions, "preset" | "radius" | "profile"> {
    readonly name: string;
    readonly base?: MoverOptions["preset"];
    readonly radius?: number | undefined;
    readonly profile?: string | undefined;
}
export interface LevelOptions {
    readonly radius?: number | undefined;
    readonly profiles?: readonly ProfileOptions[] | undefined;
    readonly presets?: readonly PresetOptions[] | undefined;
    readonly grid?: {
        readonly cell?: Size | "tile";
        readonly divisions?: number;
        readonly tolerance?: number;
    } | undefined;
    readonly coordinates?: {
        readonly origin?: Point;
        readonly scale?: number;
        readonly yUp?: boolean;
        readonly stretch?: number;
    } | undefined;
    readonly compact?: boolean | undefined;
    readonly memoryLimit?: number | undefined;
    readonly openGroundSpacing?: number | undefined;
}
