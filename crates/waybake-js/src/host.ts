/**
 * What the WebAssembly calls to read and to make JavaScript values. Rust cannot unwind, so only those that read the
 * game's values may throw: `input.rs` catches that.
 */
import { type ErrorCode, WaybakeError } from "./error.js";
import type { Point } from "./types.js";

export { warnOfUnknown } from "./unknown-keys.js";

type Fields = Record<string, unknown>;

export const point = (x: number, y: number): Point => ({ x, y });
export const newArray = (): unknown[] => [];
export const newObject = (): Fields => ({});
export const bigintOf = (high: number, low: number): bigint => (BigInt(high) << BigInt(32)) | BigInt(low);
export const call = (callback: (argument: number) => unknown, argument: number): unknown => callback(argument);

export function push(array: unknown[], item: unknown): void {
  array.push(item);
}

export function setField(object: Fields, key: string, value: unknown): void {
  object[key] = value;
}

/** For a key that a user chose. Plain assignment would take `__proto__` for the object's prototype. */
export function defineField(object: Fields, key: string, value: unknown): void {
  Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

export function refill(target: Float32Array | undefined, values: Float32Array): Float32Array {
  if (target?.length !== values.length) return values.slice();
  target.set(values);
  return target;
}

export function newError(code: ErrorCode, message: string, details: Fields | undefined): WaybakeError {
  return Object.assign(new WaybakeError(code, message), details);
}

const numberOrNothing = (value: unknown) => (typeof value === "number" ? value : undefined);

export const getField = (object: Fields | null | undefined, key: string): unknown => object?.[key];
export const getItem = (list: unknown[], index: number): unknown => list[index];
export const xOf = (value: Fields | null | undefined) => numberOrNothing(value?.x);
export const yOf = (value: Fields | null | undefined) => numberOrNothing(value?.y);
export const entriesOf = (object: Fields | null | undefined) => Object.entries(object ?? {});

export function lengthOf(list: Fields | string | null | undefined): number | undefined {
  return typeof list === "string" ? undefined : numberOrNothing(list?.length);
}
