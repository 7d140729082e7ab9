// Paints an overlay: batches of paths, each batch in one style.

import { clamp } from "../geometry";
import { fetchPacket, type Layer, type Patch } from "./layer";
import type { Key } from "./messages";

interface Header {
  batches: { style: Style; end: number }[];
  legend: Key[];
}

interface Style {
  fill: string | null;
  stroke: string | null;
  width: number;
  spacing: number | null;
}

/** Lines that are closer than this on the screen, in pixels, grow fainter. */
const ROOMY_SPACING = 14;
const FAINTEST = 0.15;
/** How far a line can reach beyond its path, in pixels of the screen. */
const LINE_REACH = 4;

export async function loadShapes(address: string): Promise<Layer> {
  const { header, numbers } = await fetchPacket(address);
  const { batches, legend } = header as Header;
  return {
    legend,
    paint(context, patch) {
      for (const [index, { style, end }] of batches.entries()) {
        paintBatch(context, patch, style, numbers.subarray(batches[index - 1]?.end ?? 0, end));
      }
    },
  };
}

function paintBatch(context: OffscreenCanvasRenderingContext2D, patch: Patch, style: Style, numbers: Float32Array) {
  const room = ((style.spacing ?? Infinity) * patch.scale) / patch.pixelRatio;
  context.globalAlpha = clamp(room / ROOMY_SPACING, FAINTEST, 1);
  context.fillStyle = style.fill ?? "transparent";
  context.strokeStyle = style.stroke ?? "transparent";
  context.lineWidth = style.width * patch.pixelRatio;
  context.lineJoin = "bevel";

  let isEmpty = true;
  const finishShape = () => {
    if (isEmpty) return;
    if (style.fill) context.fill("evenodd");
    if (style.stroke) context.stroke();
    context.beginPath();
    isEmpty = true;
  };
  const sidesOf = sidesOutside(patch);
  for (let start = 0; start < numbers.length;) {
    const end = start + 2 + 2 * (numbers[start] ?? 0);
    if (numbers[start + 1] === 1) finishShape();
    let sides = ~0;
    for (let at = start + 2; at < end && sides !== 0; at += 2) sides &= sidesOf(numbers, at);
    if (sides === 0) {
      trace(context, patch, numbers.subarray(start + 2, end), style.fill !== null, sidesOf);
      isEmpty = false;
    }
    start = end;
  }
  finishShape();
}

/** Makes the test that gives one bit for each side of the patch that a point lies beyond. */
function sidesOutside({ left, top, right, bottom, scale, pixelRatio }: Patch) {
  const reach = (LINE_REACH * pixelRatio) / scale;
  return (numbers: Float32Array, at: number) => {
    const [x, y] = [numbers[at] ?? 0, numbers[at + 1] ?? 0];
    return (x < left - reach ? 1 : x > right + reach ? 2 : 0) | (y < top - reach ? 4 : y > bottom + reach ? 8 : 0);
  };
}

/** Leaves out the corners that change nothing in the patch, since the walls of a maze are one outline. */
function trace(
  context: OffscreenCanvasRenderingContext2D,
  { left, top, scale }: Patch,
  points: Float32Array,
  isClosed: boolean,
  sidesOf: (numbers: Float32Array, at: number) => number,
) {
  const [firstX, firstY] = [((points[0] ?? 0) - left) * scale, ((points[1] ?? 0) - top) * scale];
  context.moveTo(firstX, firstY);
  let lastSides = sidesOf(points, 0);
  for (let at = 2; at < points.length; at += 2) {
    const sides = sidesOf(points, at);
    if ((lastSides & sides) !== 0 && at + 2 < points.length && (lastSides & sides & sidesOf(points, at + 2)) !== 0) {
      continue;
    }
    context.lineTo(((points[at] ?? 0) - left) * scale, ((points[at + 1] ?? 0) - top) * scale);
    lastSides = sides;
  }
  // In Chromium, `closePath` takes time in proportion to all of the path so far.
  if (isClosed) context.lineTo(firstX, firstY);
}
