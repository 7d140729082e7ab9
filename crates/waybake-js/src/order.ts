/** Orders as plain data, and their form on the way to and from the WebAssembly. */
import type { CrowdMover } from "./crowd-mover.js";
import type { Crowd } from "./crowd.js";
import { invalid } from "./error.js";
import { Route } from "./route.js";
import type { OrderOptions } from "./settings.js";
import type { Point } from "./types.js";

/**
 * An order as data: its options, and exactly one of the keys below. Each does what a mover's method of that name does.
 *
 * @example
 * crowd.orderGroup(selection, { goTo: click, partial: true });
 */
export interface Order extends OrderOptions {
  readonly goTo?: Point | undefined;
  readonly goThrough?: readonly Point[] | undefined;
  readonly patrol?: readonly Point[] | undefined;
  readonly chase?: CrowdMover | undefined;
  readonly follow?: Route | undefined;
}

const KINDS = ["goTo", "goThrough", "patrol", "chase", "follow"] as const;

/** @internal The order's kind, and its target as the WebAssembly takes it. */
export function packOrder(order: Order | undefined, crowd: Crowd): [kind: string, target: unknown] {
  const [kind, ...others] = KINDS.filter((kind) => order?.[kind]);
  if (!order || !kind || others.length > 0) throw invalid("order", `an object with one of ${KINDS.join(", ")}`);
  if (order.chase) return [kind, crowd.idOf(order.chase)];
  return [kind, order.follow ? Route.pack(order.follow) : order[kind]];
}

/** @internal */
export type PackedOrder = Omit<Order, "chase" | "follow"> & { chase?: number; follow?: number[] };

/** @internal */
export function unpackOrder({ chase, follow, ...order }: PackedOrder, crowd: Crowd): Order {
  if (chase !== undefined) return { ...order, chase: crowd.moverOf(chase) };
  return follow ? { ...order, follow: Route.unpack(Float64Array.from(follow), crowd.map) } : order;
}
