/** The plain values that a map takes and gives. Positions, lengths and costs are in the game's coordinates. */

/** A position or a vector. Anything with an `x` and a `y` will do: an engine's own vectors, sprites and pointers. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A kind of mover that the map was baked for. */
export interface Profile {
  readonly name: string;
  /** How far routes keep from walls. */
  readonly radius: number;
}

/** A storey, a bridge or an interior. Each has its own walls, and movers on different floors do not meet. */
export interface Floor {
  readonly name: string;
  readonly bounds: Bounds;
}

/** A floor or its name. Where it is left out, the first floor is meant. */
export type FloorName = Floor | string | undefined;

/** A text may be a string, a colour, a file's path, an enum's value, or the name of the object that is referred to. */
export type PropertyValue = boolean | number | string | readonly PropertyValue[] | Properties;

/** The custom properties that a thing has in the map, by their exact names. */
export interface Properties {
  readonly [name: string]: PropertyValue | undefined;
}

/** A shape that is a wall while it is closed. Shapes that share a name are one door. */
export interface Door {
  readonly name: string;
  readonly outlines: readonly (readonly Point[])[];
  /** The floor of each outline. */
  readonly floors: readonly Floor[];
  readonly properties: Properties;
}

/** A jump, ladder or teleporter between two points. */
export interface Link {
  readonly name: string;
  readonly start: Point;
  readonly end: Point;
  /** The floors of its start and of its end. */
  readonly floors: readonly [Floor, Floor];
  /** The whole price of taking it, as a length. */
  readonly cost: number;
  /** A mover waits at a `jump` for the game to play it, and crosses a `ledge` by itself. */
  readonly kind: "jump" | "ledge";
  /** Whether it can be taken from its start only. */
  readonly isOneWay: boolean;
  readonly properties: Properties;
}

/** A named area, such as cover or a trap. */
export interface Zone {
  readonly name: string;
  /** As they were baked. They fill even-odd. */
  readonly outlines: readonly (readonly Point[])[];
  /** The floor of each outline. */
  readonly floors: readonly Floor[];
  readonly properties: Properties;
}

/** A named point or object in the map, such as a spawn point or a patrol path. */
export interface Marker {
  readonly name: string;
  /** Its class in Tiled, which may be empty. */
  readonly class: string;
  /** The point itself, or the middle of the box round an object. */
  readonly position: Point;
  readonly floor: Floor;
  /** The point, the vertices of a path, or the corners of an outline. */
  readonly points: readonly Point[];
  readonly properties: Properties;
}

/** Names an obstacle placed at run time. A map never gives the same id twice, and never 0. */
export type ObstacleId = number & { readonly __brand: "ObstacleId" };

/** The least and the greatest corner of a box. */
export interface Bounds {
  readonly min: Point;
  readonly max: Point;
}

/** A disc or a polygon in which `cost` is added to that of the ground. */
export type ExtraCost = { readonly cost: number } & (
  { readonly centre: Point; readonly radius: number } | { readonly polygon: readonly Point[] }
);

/** What lies under a point, for one profile. */
export interface Ground {
  /** The name of the terrain, if it has one. */
  readonly terrain: string | undefined;
  /** What a unit of length costs: 1 on plain ground, and `Infinity` on terrain that the profile blocks. */
  readonly cost: number;
  /** The factor on a mover's speed: 1 on plain ground. */
  readonly speed: number;
  readonly zones: readonly Zone[];
}

/** Where a ray cast met a wall. */
export interface Hit {
  /** Where the mover's centre stops. */
  readonly position: Point;
  /** The point of the wall that it touches there. */
  readonly point: Point;
  /** The direction away from the wall, with a length of 1. */
  readonly normal: Point;
  /** How far the position is from the start. */
  readonly distance: number;
  /** The closed door that was hit, if it was one. */
  readonly door: Door | undefined;
  /** The placed obstacle that was hit, if it was one. */
  readonly obstacle: ObstacleId | undefined;
}

/** The ground that can be reached within a cost. */
export interface Area {
  /** Triangles that cover it and do not overlap, ready to draw: six numbers each, the x and y of three corners. */
  readonly triangles: Float32Array;
  /** On the grid: each cell with the way to it. The first is the start. */
  readonly cells: readonly GridCell[];
}

/**
 * What debug lines show: the true walls, with closed doors and obstacles; the edges of the mesh; the outlines of its
 * clusters; or the sides of the grid's walkable cells.
 */
export type DebugLayer = "walls" | "triangles" | "clusters" | "cells";

/** The mesh, which covers where a mover's centre can be. */
export interface DebugTriangles {
  /** Six numbers for each triangle, the x and y of three corners. */
  readonly corners: Float32Array;
  /** For each, what a unit of length costs in it. */
  readonly costs: Float32Array;
  /** For each, a number that the triangles of one cluster share. */
  readonly clusters: Float32Array;
}

/** A cell of the grid. On a grid of the map's tiles, its column and row are those that Tiled shows. */
export interface Cell {
  readonly column: number;
  readonly row: number;
}

/** A cell of a route, of an area, or of the last search. */
export interface GridCell extends Cell {
  readonly floor: Floor;
  /** Its centre. */
  readonly position: Point;
  /** What the way from the start to here costs: the G of A*. */
  readonly cost: number;
  /** In a search for a goal, what the rest of the way was taken to cost: the H of A*. F is the sum of both. */
  readonly estimate: number;
  /** The cell that the way comes from, as an index into the list that this one is in. The start has none. */
  readonly before: number | undefined;
  /** Whether the search has gone on from it, and not merely seen it. */
  readonly isExpanded: boolean;
  /** In an area or a search, false for a cell that is in the option `passOnly`. */
  readonly canStop: boolean;
}

/** Where the points of a call are. */
export interface FloorOptions {
  /** The floor that they are on. For a route it is that of the start. */
  readonly floor?: FloorName;
}

/** Which grid is meant. */
export interface GridOptions extends FloorOptions {
  /** On a grid that was baked finer than the map's tiles: whole tiles instead, which take less time to search. */
  readonly byTile?: boolean | undefined;
}

/** Whom a question is about. */
export interface QueryOptions extends FloorOptions {
  /** A profile or its name. The default is the map's first. */
  readonly profile?: Profile | string | undefined;
}

/** How to look for a route. By default it fails unless both ends are walkable and joined. */
export interface RouteOptions extends QueryOptions, GridOptions {
  /** The floor of goals and waypoints, and the one that an area is given on. The default is that of the start. */
  readonly goalFloor?: FloorName;
  /** Moves a start or a goal that is in a wall to the nearest walkable point. */
  readonly snap?: boolean | undefined;
  /** Answers a goal that is out of reach with the way to the closest reachable point, marked as partial. */
  readonly partial?: boolean | undefined;
  /** Stops within this distance of the goal, in a straight line. The goal may then be in a wall or out of reach. */
  readonly range?: number | undefined;
  /** The keys that the mover has to locked doors and links, as a mask of 32 bits. */
  readonly keys?: number | undefined;
  /** Leads through the closed doors that can be opened, if that is worth their cost. */
  readonly opensDoors?: boolean | undefined;
  /** The layers of extra costs to pay, as a mask of 32 bits. */
  readonly extraCosts?: number | undefined;
  /** Steps from cell to cell of the baked grid, in 4 or in 8 directions, or in 6 on hexagons. */
  readonly grid?: 4 | 6 | 8 | undefined;
  /** On the grid: from 1, for the cheapest route, to 1.5, for one that is found sooner. */
  readonly weight?: number | undefined;
  /** On the grid: plain A*, which takes many times as long for a route of the same cost, but keeps no tables. */
  readonly cellByCell?: boolean | undefined;
  /** On the grid: a step pays the whole cost of the cell that it enters, and not half of that and half of the last. */
  readonly payOnEntering?: boolean | undefined;
}

/** How to look for a route on the grid among units. Each takes up the cell that holds its point, but for the start's. */
export interface TacticsOptions extends RouteOptions {
  /** Cells that may not be entered. */
  readonly blocked?: readonly Point[] | undefined;
  /** Cells that may be passed, but not stopped on. */
  readonly passOnly?: readonly Point[] | undefined;
}

/** Where to look for a random point. */
export interface RandomPointOptions extends RouteOptions {
  /** The farthest that it may be from the start, in a straight line. By default it is anywhere. */
  readonly distance?: number | undefined;
}
