export interface Point {
    readonly x: number;
    readonly y: number;
}
export interface Profile {
    readonly name: string;
    readonly radius: number;
}
export interface Door {
    readonly name: string;
    readonly outlines: readonly (readonly Point[])[];
}
export interface Link {
    readonly name: string;
    readonly start: Point;
    readonly end: Point;
    readonly cost: number;
    readonly isOneWay: boolean;
}
export interface Zone {
    readonly name: string;
    readonly outlines: readonly (readonly Point[])[];
}
export interface Marker {
    readonly name: string;
    readonly class: string;
    readonly position: Point;
    readonly points: readonly Point[];
}
export type ObstacleId = number & {
    readonly __brand: "ObstacleId";
};
export interface Bounds {
    readonly min: Point;
    readonly max: Point;
}
export interface Ground {
    readonly terrain: string | undefined;
    readonly cost: number;
    readonly speed: number;
    readonly zones: readonly Zone[];
}
export interface Hit {
    readonly position: Point;
    readonly point: Point;
    readonly normal: Point;
    readonly distance: number;
    readonly door: Door | undefined;
    readonly obstacle: ObstacleId | undefined;
}
export interface Area {
    readonly triangles: Float32Array;
    readonly cells: readonly {
        readonly position: Point;
        readonly cost: number;
    }[];
}
export interface QueryOptions {
    readonly profile?: Profile | string | undefined;
}
export interface RouteOptions extends QueryOptions {
    readonly snap?: boolean | undefined;
    readonly partial?: boolean | undefined;
    readonly range?: number | undefined;
    readonly grid?: 4 | 8 | undefined;
    readonly weight?: number | undefined;
}
export interface RandomPointOptions extends RouteOptions {
    readonly distance?: number | undefined;
}
