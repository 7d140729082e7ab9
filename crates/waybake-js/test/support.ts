import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { type Crowd, type ErrorCode, type Mover, type MoverEvent, type Point, WaybakeError } from "waybake";
import { bakeMap } from "waybake/baker";

export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
export const REPOSITORY = join(PACKAGE, "../..");
export const TOWN = join(REPOSITORY, "data/town.tmx");
export const COMMAND = join(PACKAGE, "dist/command/main.js");

export async function bakeTown(): Promise<Uint8Array> {
  return (await bakeMap(TOWN, { gridCell: 16 })).bytes;
}

/** A folder that is removed when the file's tests are over. Call it outside any test. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "waybake-"));
  after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const box = (left: number, top: number, right: number, bottom: number) => [
  { x: left, y: top },
  { x: right, y: top },
  { x: right, y: bottom },
  { x: left, y: bottom },
];

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

export function assertNear(actual: number, expected: number, tolerance = 0.01): void {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

export function assertFails(code: ErrorCode, message: RegExp, action: () => unknown): WaybakeError {
  try {
    action();
  } catch (error) {
    assert.ok(error instanceof WaybakeError, String(error));
    assert.equal(error.code, code, error.message);
    assert.match(error.message, message);
    return error;
  }
  assert.fail(`it did not throw ${code}`);
}

/** Steps until an event of that type, for a minute at most. */
export function until<Type extends MoverEvent["type"]>(walker: Crowd | Mover, type: Type) {
  for (let step = 0; step < 3600; step++) {
    walker.step(1 / 60);
    const event = walker.events.find((event): event is MoverEvent & { type: Type } => event.type === type);
    if (event) return event;
  }
  assert.fail(`no ${type} event came`);
}
