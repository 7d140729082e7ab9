import type { Point } from "./types.js";

/** What kind of failure a {@link WaybakeError} is. Later versions may add codes. */
export type ErrorCode =
  | "start_outside"
  | "goal_outside"
  | "unreachable"
  | "in_wall"
  | "no_grid"
  | "not_finite"
  | "invalid"
  | "unknown_name"
  | "unknown_id"
  | "not_a_blob"
  | "not_a_save"
  | "other_map"
  | "damaged"
  | "too_new"
  | "load_failed"
  | "bake_failed"
  | "not_initialized"
  | "freed";

/** An error or a warning from the baker. */
export interface Diagnostic {
  /** All of it, as the command prints it. */
  readonly text: string;
  /** What is wrong. */
  readonly message: string;
  readonly file: string | undefined;
  /** The layer, object, tile or key that it is about. */
  readonly place: string | undefined;
  /** What to do about it. */
  readonly help: string | undefined;
  /** Where on the map it is, in pixels. */
  readonly position: Point | undefined;
}

/** Every failure. The message is the one that the Rust crates give, and a failed change leaves everything as it was. */
export class WaybakeError extends Error {
  override readonly name = "WaybakeError";
  readonly code: ErrorCode;
  /** With `in_wall`: the nearest position where the mover fits, if there is any. */
  declare readonly nearest?: Point;
  /** With `unknown_name`: the names that the map has. */
  declare readonly known?: readonly string[];
  /** With `bake_failed`: the message in its parts. */
  declare readonly diagnostic?: Diagnostic;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** @internal Words it as the Rust crates do. */
export function invalid(what: string, expected: string): WaybakeError {
  return new WaybakeError("invalid", `the ${what} must be ${expected}`);
}

/** @internal */
export function unknownId(kind: string): WaybakeError {
  return new WaybakeError("unknown_id", `no such ${kind}: it has been removed, or its id is from elsewhere`);
}

/** @internal */
export function freed(what: string): never {
  throw new WaybakeError("freed", `the ${what} has been freed`);
}

/** @internal */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
