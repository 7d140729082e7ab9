// Figures and sentences as the page writes them.

import type { Brush } from "./protocol";

export const figure = (value: number, decimals = 0) => value.toLocaleString("en", { maximumFractionDigits: decimals });

export const count = (value: number, noun: string) => `${figure(value)} ${noun}${value === 1 ? "" : "s"}`;

export function duration(seconds: number): string {
  const [value, unit] = seconds < 1e-3 ? [seconds * 1e6, "µs"] : seconds < 1 ? [seconds * 1e3, "ms"] : [seconds, "s"];
  return `${figure(value, value < 100 ? 1 : 0)} ${unit}`;
}

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** From `snake_case`. */
export const spaced = (name: string) => name.replaceAll("_", " ");

export function brushName(brush: Brush): string {
  if (typeof brush === "string") return brush === "dig" ? "dug" : brush;
  return "cost" in brush ? `cost ×${figure(brush.cost, 2)}` : brush.terrain;
}
