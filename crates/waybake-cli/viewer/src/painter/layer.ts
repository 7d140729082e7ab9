// What art and overlays have in common.

import type { Key } from "./messages";

/** The part of the map that is being painted, in the map's pixels. */
export interface Patch {
  left: number;
  top: number;
  right: number;
  bottom: number;
  scale: number;
  pixelRatio: number;
}

export interface Layer {
  legend: Key[];
  paint(context: OffscreenCanvasRenderingContext2D, patch: Patch): void;
}

/** Reads a packet: the length of a JSON header, the header, and then numbers. */
export async function fetchPacket(address: string): Promise<{ header: unknown; numbers: Float32Array }> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(await response.text());
  const bytes = await response.arrayBuffer();
  const end = 4 + new DataView(bytes).getUint32(0, true);
  return { header: JSON.parse(new TextDecoder().decode(bytes.slice(4, end))), numbers: new Float32Array(bytes, end) };
}

/** Not on the graphics card, where a huge path would hold up the page's own frames. */
export function blankContext(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("this browser cannot paint off the screen");
  return context;
}
