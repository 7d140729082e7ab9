export type Point = readonly [x: number, y: number];
export type Box = readonly [least: Point, most: Point];

export const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

export const towards = (a: Point, b: Point, share: number): Point => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
];

export function boxAround(points: readonly Point[]): Box {
  const extreme = (pick: (a: number, b: number) => number, start: number) =>
    points.reduce<Point>((best, [x, y]) => [pick(best[0], x), pick(best[1], y)], [start, start]);
  return [extreme(Math.min, Infinity), extreme(Math.max, -Infinity)];
}

export const cornersOf = ([least, most]: Box): Point[] => [least, [most[0], least[1]], most, [least[0], most[1]]];

export const isInBox = ([x, y]: Point, [least, most]: Box, margin = 0) =>
  x >= least[0] - margin && x <= most[0] + margin && y >= least[1] - margin && y <= most[1] + margin;

/** Whether a point is inside an outline, or within `reach` of it. */
export function touches(point: Point, outline: readonly Point[], reach: number): boolean {
  const [x, y] = point;
  let isInside = false;
  for (const [index, a] of outline.entries()) {
    const b = outline.at(index - 1) ?? a;
    const [across, down] = [b[0] - a[0], b[1] - a[1]];
    const share = ((x - a[0]) * across + (y - a[1]) * down) / (across ** 2 + down ** 2 || 1);
    if (distance(point, towards(a, b, clamp(share, 0, 1))) <= reach) return true;
    if (a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) / down) * across) isInside = !isInside;
  }
  return isInside;
}
