import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { COMMAND, REPOSITORY, scratchFolder } from "./support.js";

const scratch = scratchFolder();
const room = (row: string) => `type octile\nheight 2\nwidth 3\nmap\n...\n${row}\n`;

function project(name: string) {
  const cwd = join(scratch, name);
  mkdirSync(cwd);
  const save = (text: string, file = "room.map") => writeFileSync(join(cwd, file), text);
  save(room(".@."));
  const run = (...args: string[]) => spawnSync(process.execPath, [COMMAND, ...args], { cwd, encoding: "utf8" });
  const start = (...args: string[]) => spawn(process.execPath, [COMMAND, ...args], { cwd });
  return { cwd, save, run, start };
}

test("it bakes, skips what is up to date, checks, and keeps the old blob when it fails", () => {
  const { cwd, save, run } = project("cycle");
  assert.match(run("bake", "room.map").stdout, /^baked room\.map -> room\.nav/);
  assert.equal(run("bake", "room.map").stdout, "up-to-date room.map\n");
  assert.match(run("bake", "room.map", "--force", "--json").stdout, /"status":"baked"/);
  const blob = readFileSync(join(cwd, "room.nav"));
  const stale = run("bake", "room.map", "--check", "--radius", "0.25");
  assert.deepEqual([stale.status, stale.stdout], [1, "stale room.map\n"]);

  save("<map");
  const failed = run("bake", "room.map");
  assert.equal(failed.status, 1);
  assert.match(failed.stderr, /^error: room\.map: /);
  assert.deepEqual([readFileSync(join(cwd, "room.nav")), readdirSync(cwd)], [blob, ["room.map", "room.nav"]]);
});

test("it refuses a command line that makes no sense, and an output that it cannot write", () => {
  const { run } = project("usage");
  for (const args of [
    [],
    ["view", "room.map"],
    ["bake"],
    ["bake", "room.map", "--radius", "wide"],
    ["bake", "--fast"],
  ]) {
    const { status, stderr } = run(...args);
    assert.deepEqual([status, stderr.startsWith("error: ")], [2, true], args.join(" "));
  }
  assert.match(
    run("bake", "room.map", "-o", "room.map/a.nav").stderr,
    /^error: room\.map\/a\.nav: cannot write the blob/m,
  );
});

test("its version is that of the crates", () => {
  const version = /^version = "(.*)"/m.exec(readFileSync(join(REPOSITORY, "Cargo.toml"), "utf8"))?.[1];
  assert.equal(project("version").run("--version").stdout, `waybake ${String(version)}\n`);
});

test("a closed pipe is no failure", async () => {
  const { cwd, start } = project("pipe");
  const child = start("bake", ".", "-o", "deep/down/");
  child.stdout.destroy();
  assert.deepEqual(await once(child, "exit"), [0, null]);
  assert.ok(existsSync(join(cwd, "deep/down/room.nav")));
});

test("it watches for saves and for new maps", { timeout: 60_000 }, async (context) => {
  const { save, start } = project("watch");
  const child = start("bake", ".", "--watch");
  context.after(() => child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const nextReport = async (): Promise<string> => {
    const line = String((await lines.next()).value);
    return line.startsWith(" ") ? nextReport() : line;
  };
  assert.match(await nextReport(), /^baked \.\/room\.map/);
  save(room("@@."));
  assert.match(await nextReport(), /^baked \.\/room\.map/);
  save(room("..@"), "vault.map");
  assert.match(await nextReport(), /^baked \.\/vault\.map/);
});

test("init writes a config, and never replaces one", () => {
  const { cwd, run } = project("init");
  const printed = run("init", "room.map", "--print").stdout;
  assert.match(run("init", "room.map").stdout, /^wrote waybake\.toml/);
  assert.equal(readFileSync(join(cwd, "waybake.toml"), "utf8"), printed);
  const again = run("init", "room.map");
  assert.deepEqual([again.status, again.stderr.includes("not replaced")], [1, true]);
  assert.equal(run("init", "room.map", "--watch").status, 2);
});
