/** The benchmark's maps. */

/** Rows of cells: 1 for a wall, and 0 for open ground. */
export type Cells = number[][];

/** Gives whole numbers below a limit, the same ones in every run. */
export function seeded(seed: number): (limit: number) => number {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

export function parseMovingAi(text: string): Cells {
  const lines = text.trim().split(/\r?\n/);
  return lines.slice(lines.indexOf("map") + 1).map((line) => Array.from(line, (cell) => Number(!".GS".includes(cell))));
}

export function generatedMaps(): (readonly [name: string, cells: Cells])[] {
  return [64, 256].flatMap((side) => [
    [`rooms ${side}²`, rooms(side)] as const,
    [`rocks ${side}²`, rocks(side)] as const,
  ]);
}

function fill(side: number, isWall: (x: number, y: number) => boolean): Cells {
  return Array.from({ length: side }, (_, y) => Array.from({ length: side }, (_, x) => Number(isWall(x, y))));
}

/** Rooms of 15 by 15 cells, with a doorway in four walls out of five. */
function rooms(side: number): Cells {
  const random = seeded(side);
  const doorways = Array.from({ length: side * side }, () => (random(5) > 0 ? 1 + random(15) : NaN));
  const doorway = (x: number, y: number, wall: number) => doorways[2 * ((y >> 4) * side + (x >> 4)) + wall];
  return fill(
    side,
    (x, y) => (x % 16 === 0 && y % 16 !== doorway(x, y, 0)) || (y % 16 === 0 && x % 16 !== doorway(x, y, 1)),
  );
}

/** Open ground with round rocks. */
function rocks(side: number): Cells {
  const random = seeded(side);
  const discs = Array.from(
    { length: (side * side) / 200 },
    () => [random(side), random(side), 1.5 + random(5)] as const,
  );
  return fill(side, (x, y) => discs.some(([column, row, radius]) => (x - column) ** 2 + (y - row) ** 2 < radius ** 2));
}
