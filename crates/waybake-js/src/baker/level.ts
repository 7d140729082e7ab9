/** A level made in code, as plain data. Positions and lengths are pixels, with y pointing down. */
import type { MoverOptions } from "../settings.js";
import type { Point, Properties } from "../types.js";

/** One number for a square. */
export type Size = number | { readonly width: number; readonly height: number };

/** What a unit of length costs, where plain ground costs 1. */
export type Cost = number | "blocked";

/** An area or a thin line. Shapes may overlap, touch, cross themselves and hang over the edge. */
export type Shape =
  | { readonly x: number; readonly y: number; readonly width: number; readonly height: number }
  | { readonly polygon: readonly Point[] }
  // An open line of no thickness, such as a fence.
  | { readonly polyline: readonly Point[] }
  // They fill even-odd, so that one inside another is a hole.
  | { readonly outlines: readonly (readonly Point[])[] }
  // Rows of square cells from the origin. The shape is those that are true, or not 0.
  | { readonly cells: readonly ArrayLike<boolean | number>[]; readonly cellSize: number };

/** A jump, ladder or teleporter. It is two-way, open and costs its own length, unless it says otherwise. */
export interface LevelLink {
  readonly name: string;
  readonly start: Point;
  readonly end: Point;
  /** The name of the floor that its end is on, if that is another. */
  readonly toFloor?: string | undefined;
  readonly cost?: number | undefined;
  readonly isOneWay?: boolean | undefined;
  readonly isOpen?: boolean | undefined;
  readonly properties?: Properties | undefined;
}

/** What a level holds. */
export interface LevelContents {
  /** The name of the floor that it is. The default is `ground`. */
  readonly floorName?: string | undefined;
  /** Bridges, storeys and interiors, each a level of its own in the same pixels. Ramps and links join them. */
  readonly otherFloors?: readonly (Level & { readonly floorName: string })[] | undefined;
  /** Areas in which this floor and another are one ground. Each should be as long as a mover is wide. */
  readonly ramps?: readonly { readonly shape: Shape; readonly toFloor: string }[] | undefined;
  /** The bake takes its sense of scale from it. The default is 16. */
  readonly tileSize?: Size | undefined;
  /** Makes the tiles diamonds or hexagons, and sets their size. */
  readonly tileLayout?: TileLayout | undefined;
  readonly walls?: readonly Shape[] | undefined;
  /** They are open whatever walls there are, such as a bridge or a gap. */
  readonly openings?: readonly Shape[] | undefined;
  /** Each lies over those before it. By its name a profile can give it another cost. */
  readonly terrain?: readonly { readonly shape: Shape; readonly cost: Cost; readonly name?: string }[] | undefined;
  /** `speed` is the factor on a mover's speed. It does not change which route is the cheapest. */
  readonly slowGround?: readonly { readonly shape: Shape; readonly speed: number }[] | undefined;
  readonly zones?:
    readonly { readonly name: string; readonly shape: Shape; readonly properties?: Properties }[] | undefined;
  /** A door starts open unless it says otherwise. */
  readonly doors?:
    | readonly {
        readonly name: string;
        readonly shape: Shape;
        readonly isOpen?: boolean;
        readonly properties?: Properties;
      }[]
    | undefined;
  readonly links?: readonly LevelLink[] | undefined;
  /** One-way ground: a wall, and a way across it for each tile, from `start` to `end`. */
  readonly ledges?:
    | readonly { readonly shape: Shape; readonly ways: readonly { readonly start: Point; readonly end: Point }[] }[]
    | undefined;
  readonly markers?:
    | readonly {
        readonly name: string;
        readonly points: readonly Point[];
        readonly class?: string;
        readonly properties?: Properties;
      }[]
    | undefined;
}

/** Open ground, as a rectangle from the origin or as the union of its floors, and what stands on it. */
export type Level = LevelContents &
  ({ readonly width: number; readonly height: number } | { readonly floors: readonly Shape[] });

/** How the tiles of a level lie if they are no upright rectangles, in Tiled's terms. */
export type TileLayout = { readonly width: number; readonly height: number } & (
  | { readonly orientation: "isometric"; /** The top corner of the first tile. */ readonly top: Point }
  | (Stagger & { readonly orientation: "staggered" })
  | (Stagger & {
      readonly orientation: "hexagonal";
      /** The length of the two upright or flat sides. */ readonly side: number;
    })
);

/** Every other row of tiles is shifted by half a tile: by default the odd ones. */
export interface Stagger {
  /** Shifts columns and not rows. */
  readonly alongX?: boolean | undefined;
  readonly shiftsEven?: boolean | undefined;
}

/** A kind of mover to bake for. */
export interface ProfileOptions {
  readonly name: string;
  readonly radius?: number | undefined;
  /** By the name of the terrain. Ground that has none is `plain`. */
  readonly costs?: Readonly<Record<string, Cost>> | undefined;
}

/** Settings for a mover that the blob carries under a name. Lengths are in pixels, whatever the game's coordinates. */
export interface PresetOptions extends Omit<MoverOptions, "preset" | "radius" | "profile"> {
  readonly name: string;
  /** The built-in preset to start from. */
  readonly base?: MoverOptions["preset"];
  /** The default is that of its profile, or of the first. */
  readonly radius?: number | undefined;
  /** The name of a profile. */
  readonly profile?: string | undefined;
}

/** What to bake a level for. */
export interface LevelOptions {
  /** The radius of the only profile, or of each that gives none. The default is 0. */
  readonly radius?: number | undefined;
  /** The first is the default. */
  readonly profiles?: readonly ProfileOptions[] | undefined;
  /** The game's own presets for movers. */
  readonly presets?: readonly PresetOptions[] | undefined;
  /**
   * Also bakes a grid. Its cells are upright and as large as the tiles by default, and with `"tile"` they are the tiles
   * themselves. Each side is cut into `divisions`, and a mover on the grid may reach `tolerance` into a wall.
   */
  readonly grid?:
    { readonly cell?: Size | "tile"; readonly divisions?: number; readonly tolerance?: number } | undefined;
  /**
   * The game's coordinates: the pixel at their origin, their units in a pixel, and whether y points up. To measure on
   * the ground of an isometric level, `stretch` is a tile's width over its height.
   */
  readonly coordinates?:
    { readonly origin?: Point; readonly scale?: number; readonly yUp?: boolean; readonly stretch?: number } | undefined;
  /** Leaves the tables out of the blob, which is then far smaller. They are computed when it is loaded. */
  readonly compact?: boolean | undefined;
  /** Refuses a level whose bake is estimated to take more megabytes than this. The default is 3,500. */
  readonly memoryLimit?: number | undefined;
  /** Divides open ground into clusters about this far across, so that obstacles on a wide plain are placed sooner. */
  readonly openGroundSpacing?: number | undefined;
}
