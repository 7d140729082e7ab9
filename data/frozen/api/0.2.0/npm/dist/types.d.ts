export interface Point {
    readonly x: number;
    readonly y: number;
}
export interface Profile {
    readonly name: string;
    readonly radius: number;
}
export interface Floor {
    readonly name: string;
    readonly bounds: Bounds;
}
export type FloorName = Floor | string | undefined;
export type PropertyValue = boolean | number | string | readonly PropertyValue[] | Properties;
export interface Properties {
    readonly [name: string]: PropertyValue | undefined;
}
export interface Door {
    readonly name: string;
    readonly outlines: readonly (readonly Point[])[];
    readonly floors: readonly Floor[];
    readonly properties: Properties;
}
export interface Link {
    readonly name: string;
    readonly start: Point;
    readonly end: Point;
    readonly floors: readonly [Floor, Floor];
    readonly cost: number;
    readonly kind: "jump" | "ledge";
    readonly isOneWay: boolean;
    readonly properties: Properties;
}
export interface Zone {
    readonly name: string;
    readonly outlines: readonly (readonly Point[])[];
    readonly floors: readonly Floor[];
    readonly properties: Properties;
}
export interface Marker {
    readonly name: string;
    readonly class: string;
    readonly position: Point;
    readonly floor: Floor;
    readonly points: readonly Point[];
    readonly properties: Properties;
}
export type ObstacleId = number & {
    readonly __brand: "ObstacleId";
};
export interface Bounds {
    readonly min: Point;
    readonly max: Point;
}
export type ExtraCost = {
    readonly cost: number;
} & ({
    readonly centre: Point;
    readonly radius: number;
} | {
    readonly polygon: readonly Point[];
});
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
    readonly cells: readonly GridCell[];
}
export type DebugLayer = "walls" | "triangles" | "clusters" | "cells";
export interface DebugTriangles {
    readonly corners: Float32Array;
    readonly costs: Float32Array;
    readonly clusters: Float32Array;
}
export interface Cell {
    readonly column: number;
    readonly row: number;
}
export interface GridCell extends Cell {
    readonly floor: Floor;
    readonly position: Point;
    readonly cost: number;
    readonly estimate: number;
    readonly before: number | undefined;
    readonly isExpanded: boolean;
    readonly canStop: boolean;
}
export interface FloorOptions {
    readonly floor?: FloorName;
}
export interface GridOptions extends FloorOptions {
    readonly byTile?: boolean | undefined;
}
export interface QueryOptions extends FloorOptions {
    readonly profile?: Profile | string | undefined;
}
export interface RouteOptions extends QueryOptions, GridOptions {
    readonly goalFloor?: FloorName;
    readonly snap?: boolean | undefined;
    readonly partial?: boolean | undefined;
    readonly range?: number | undefined;
    readonly keys?: number | undefined;
    readonly opensDoors?: boolean | undefined;
    readonly extraCosts?: number | undefined;
    readonly grid?: 4 | 6 | 8 | undefined;
    readonly weight?: number | undefined;
    readonly cellByCell?: boolean | undefined;
    readonly payOnEntering?: boolean | undefined;
}
export interface TacticsOptions extends RouteOptions {
    readonly blocked?: readonly Point[] | undefined;
    readonly passOnly?: readonly Point[] | undefined;
}
export interface RandomPointOptions extends RouteOptions {
    readonly distance?: number | undefined;
}
