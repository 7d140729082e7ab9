/** Digging and building. All the edits of the map are here, and none of the drawing. */
import type { BuildableMap, ObstacleId, Point } from "waybake/baker";
import { LAIRS, profileOf } from "./battle";

/** In pixels. */
export const TILE = 16;
const TREE_REACH = 14;
/** In logs. */
const WOOD_OF_TREE = 3;
const DITCH = { name: "ditch", cost: 3, speed: 0.35 };

/** All that the player has done to the map, as plain data. Tiles are listed by {@link keyOf}. */
export interface WorksState {
  wood: number;
  /** Indices into the trees. */
  felled: number[];
  palisades: Record<string, ObstacleId>;
  ditches: string[];
}

export class Works {
  /** Each of `trees` is the foot of a trunk. */
  constructor(
    readonly map: BuildableMap,
    readonly trees: readonly Point[],
    readonly state: WorksState = { wood: 12, felled: [], palisades: {}, ditches: [] },
  ) {}

  /** Puts a palisade on the tile at a point, or says why not. */
  build(point: Point): string | undefined {
    const [key, { map, state }] = [keyOf(point), this];
    if (key in state.palisades || !map.isWalkable(middleOf(key))) return undefined;
    if (state.wood === 0) return "You have no wood. Dig out a tree.";
    const outline = square(middleOf(key), TILE);
    const profile = profileOf("goblin");
    if (map.wouldCutOff(outline, LAIRS, map.marker("market").position, { profile }).length > 0) {
      return "One way to the market must stay open.";
    }
    state.palisades[key] = map.placeObstacle(outline);
    state.wood--;
    return undefined;
  }

  /** Takes a palisade or a tree away. On open ground it digs a ditch, which slows all who cross it. */
  dig(point: Point): string | undefined {
    const [key, { map, state }] = [keyOf(point), this];
    const palisade = state.palisades[key];
    const isInReach = ({ x, y }: Point, index: number) =>
      Math.hypot(x - point.x, y - TILE / 2 - point.y) < TREE_REACH && !state.felled.includes(index);
    const tree = this.trees.find(isInReach);
    if (palisade !== undefined) {
      map.removeObstacle(palisade);
      Reflect.deleteProperty(state.palisades, key);
      state.wood++;
    } else if (tree) {
      map.dig(square(tree, 2 * TREE_REACH));
      state.felled.push(this.trees.indexOf(tree));
      state.wood += WOOD_OF_TREE;
      return `The tree gives ${WOOD_OF_TREE} logs.`;
    } else if (!state.ditches.includes(key) && map.isWalkable(middleOf(key))) {
      map.paint(square(middleOf(key), TILE), DITCH);
      state.ditches.push(key);
    }
    return undefined;
  }
}

export function keyOf({ x, y }: Point): string {
  return `${Math.floor(x / TILE)},${Math.floor(y / TILE)}`;
}

export function middleOf(key: string): Point {
  const [column = 0, row = 0] = key.split(",").map(Number);
  return { x: (column + 0.5) * TILE, y: (row + 0.5) * TILE };
}

function square({ x, y }: Point, side: number): Point[] {
  const [left, right, top, bottom] = [x - side / 2, x + side / 2, y - side / 2, y + side / 2];
  return [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ];
}
