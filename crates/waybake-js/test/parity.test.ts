/** Native code and WebAssembly give the same bits. Both sides are computed here, so nothing is pinned. */
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Crowd, type NavMap, type Point, WaybakeError, loadMap } from "waybake";
import * as baker from "waybake/baker";
import * as nowasm from "waybake/nowasm";
import { COMMAND, REPOSITORY, TOWN, scratchFolder } from "./support.js";

const PRESETS = ["hero", "minion", "boss", "vehicle"] as const;
const HUT = [
  { x: 600, y: 280 },
  { x: 640, y: 290 },
  { x: 630, y: 325 },
  { x: 595, y: 310 },
];

const builds = join(process.env.CARGO_TARGET_DIR ?? join(REPOSITORY, "target"), "debug");
const native = join(builds, "waybake");
execFileSync("cargo", ["build", "--quiet", "--workspace", "--bin", "waybake", "--example", "replay"], {
  cwd: REPOSITORY,
  stdio: "inherit",
});

const folder = scratchFolder();
const blob = join(folder, "town.nav");
execFileSync(native, ["bake", TOWN, "--grid-cell", "16", "--output", blob], { stdio: "ignore" });
const replay = execFileSync(join(builds, "examples/replay"), [blob], { encoding: "utf8", maxBuffer: Infinity });

function assertSameAsNative(label: string, lines: string[]): void {
  const expected = replay.split("\n").filter((line) => line.startsWith(`${label} `));
  for (const [index, line] of lines.entries()) assert.equal(`${label} ${line}`, expected[index]);
  assert.equal(lines.length, expected.length);
}

const spot = (number: number): Point => ({ x: ((number * 7919) % 4096) / 4, y: ((number * 6007) % 2560) / 4 });

function bits(numbers: ArrayLike<number>): string {
  return Array.from(new Uint32Array(Float32Array.from(numbers).buffer), (word) => word.toString(16)).join();
}

/** The twin of `ask` in examples/replay.rs. */
function ask(map: NavMap): string[] {
  const lines = Array.from({ length: 300 }, (_, query) => {
    const profile = map.profiles[query % map.profiles.length];
    const options = { profile, snap: query % 5 > 0, partial: query % 2 > 0, grid: query % 7 ? undefined : 8 } as const;
    try {
      const route = map.route(spot(2 * query), spot(2 * query + 1), options);
      return [route, route.rounded(12), route.splined(8)].map(
        ({ length, cost, points }) => `${query} ${bits([length, cost])} ${bits(points.flatMap(({ x, y }) => [x, y]))}`,
      );
    } catch (error) {
      assert.ok(error instanceof WaybakeError, String(error));
      return [`${query} ${error.message}`];
    }
  });
  assert.ok(lines.filter((answers) => answers.length > 1).length > 150, "most queries have a route");
  return lines.flat();
}

/** The twin of `walk` in examples/replay.rs. */
function walk(map: NavMap): string[] {
  const market = map.marker("market").position;
  let crowd = new Crowd(map);
  const [leader, ...others] = Array.from({ length: 150 }, (_, number) => {
    const settings = {
      preset: PRESETS[number % 4],
      radius: 3 + (number % 4),
      speed: 50 + number,
      team: number % 2,
      makesWayFor: number % 5,
    };
    const mover = crowd.add(map.randomPoint(market, number), settings);
    mover.patrol([spot(number), market], { partial: true, dwell: 0.5 });
    return mover;
  });
  assert.ok(leader);
  crowd.form(leader, others.slice(0, 5), { shape: "wedge", spacing: 18 });
  return Array.from({ length: 1000 }, (_, step) => {
    // The native side goes on without this, so its lines show that a restored crowd does the same.
    if (step === 700) crowd = Crowd.restore(map, crowd.save());
    if (step % 300 === 150) map.setDoorOpen("keep gate", step > 300);
    if (step === 400)
      crowd.orderGroup(others.slice(5, 45), { goTo: market, speed: 70 }, { shape: "square", spacing: 16 });
    if (step === 500) for (const mover of crowd.moversWithin(market, 60)) mover.setSpeed(40);
    crowd.step(1 / 60);
    const names = crowd.events.map((it) => `${it.mover.index}:${it.type}`).join();
    const save = step % 100 === 0 ? crowd.save().join() : "";
    const line = `${step} ${bits(crowd.positions)} ${names} ${crowd.checksum()} ${save}`;
    for (const { type, mover } of crowd.events) if (type === "link_reached") mover.finishLink();
    return line;
  });
}

test("the town bakes into the same bytes", async () => {
  assert.ok(readFileSync(blob).equals((await baker.bakeMap(TOWN, { gridCell: 16 })).bytes));
});

for (const [entry, load] of Object.entries({
  waybake: loadMap,
  "waybake/baker": baker.loadMap,
  "waybake/nowasm": nowasm.loadMap,
})) {
  test(`routes, grid routes, shaped routes and errors are the same in ${entry}`, async () => {
    assertSameAsNative("routes", ask(await load(blob)));
  });

  test(`1,000 steps of a crowd, its events and its saves are the same in ${entry}`, async () => {
    assertSameAsNative("crowd", walk(await load(blob)));
  });
}

test("routes round a placed obstacle are the same", async () => {
  const map = await baker.loadMap(blob);
  map.placeObstacle(HUT);
  assertSameAsNative("obstacle", ask(map));
});

test("both commands make the same blobs and reports of every map among the tests' data", () => {
  cpSync(join(REPOSITORY, "tests/fixtures"), join(folder, "maps"), { recursive: true });
  const bakeAll = (program: string, ...args: string[]) => {
    const flags = ["bake", "maps", "--radius", "3.3", "--output", "blobs", "--json"];
    const { stdout, stderr, status } = spawnSync(program, [...args, ...flags], { cwd: folder, encoding: "utf8" });
    const names = readdirSync(join(folder, "blobs"), { recursive: true, encoding: "utf8" });
    const blobs = new Map(
      names.filter((name) => name.endsWith(".nav")).map((name) => [name, readFileSync(join(folder, "blobs", name))]),
    );
    rmSync(join(folder, "blobs"), { recursive: true });
    return { report: { stdout: stdout.split("\n"), stderr, status }, blobs };
  };
  const [expected, actual] = [bakeAll(native), bakeAll(process.execPath, COMMAND)];
  assert.deepEqual(actual.report, expected.report);
  assert.ok(expected.blobs.size >= 10);
  for (const [name, bytes] of expected.blobs) assert.ok(actual.blobs.get(name)?.equals(bytes), `${name} differs`);
});
