/** What `waybake` and `waybake/baker` both export. It names neither WebAssembly module, so that a bundle gets only the one it uses. */
export { Crowd } from "./crowd.js";
export { CrowdMover } from "./crowd-mover.js";
export type { Instantiate, Wasm } from "./engine.js";
export { type Diagnostic, type ErrorCode, WaybakeError } from "./error.js";
export type { Blocker, MoverEvent } from "./events.js";
export { GoalField } from "./goal-field.js";
export { NavMap } from "./map.js";
export { Mover } from "./mover.js";
export type { Order } from "./order.js";
export { Route, type RouteLink } from "./route.js";
export type * from "./settings.js";
export type { Bytes, Source } from "./source.js";
export type * from "./types.js";
