/** The packed package, installed outside the checkout, in each module system and on stand-ins for mini games and iOS. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { type BuildOptions, build } from "esbuild";
import * as baker from "waybake/baker";
import { play } from "./game.js";
import { PACKAGE, TOWN, bakeTown, distance, scratchFolder } from "./support.js";

const cwd = scratchFolder();
const run = (program: string, ...args: string[]) => execFileSync(program, args, { cwd, encoding: "utf8" }).trim();
const node = (...args: string[]) => run(process.execPath, ...args);
const write = (name: string, content: string | Uint8Array) => writeFileSync(join(cwd, name), content);
const tool = (path: string) => join(PACKAGE, "node_modules", path);

const blob = await bakeTown();
write("package.json", "{}");
write("town.nav", blob);
run("npm", "install", "--prefer-offline", "--no-audit", "--silent", `./${run("npm", "pack", "--silent", PACKAGE)}`);

/** An expression for where a mover from the farm ends up, given `map` and `Mover`. */
const WALK = `(() => {
  const hero = new Mover(map, map.marker("farm").position, { radius: 6, speed: 120 });
  hero.goTo(map.marker("keep").position);
  for (let step = 0; step < 1200; step++) hero.step(1 / 60);
  return [hero.status, Math.round(hero.position.x), Math.round(hero.position.y)].join(" ");
})()`;
const ARRIVED = "arrived 904 128";

async function bundle(contents: string, options: BuildOptions = {}): Promise<string> {
  const stdin = { contents, resolveDir: cwd };
  const { outputFiles, warnings } = await build({ stdin, bundle: true, target: "es2022", ...options, write: false });
  assert.deepEqual(warnings, []);
  return outputFiles.map(({ text }) => text).join("");
}

test("each entry point can be required, with types under module: node16", () => {
  const walks = ["waybake", "waybake/baker", "waybake/nowasm"].map(
    (entry) => `{ const { Mover, loadMap } = require("${entry}") as typeof import("${entry}");
      const map = await loadMap("town.nav"); console.log(${WALK}); }`,
  );
  write(
    "game.cts",
    `import { loadMap } from "waybake/routes";
    declare const require: (name: string) => unknown;
    void (async () => { ${walks.join("\n")} console.log((await loadMap("town.nav")).marker("keep").name); })();`,
  );
  node(
    tool("typescript/bin/tsc"),
    ..."--strict --module node16 --target es2022 --skipDefaultLibCheck game.cts".split(" "),
  );
  const output = node("--no-experimental-require-module", "game.cjs");
  assert.deepEqual(output.split("\n"), [ARRIVED, ARRIVED, ARRIVED, "keep"]);
});

test("Jest needs no config, in Node's environment or in jsdom", () => {
  const body = `const { Mover, loadMap } = require("waybake");
    test("walks", async () => {
      const map = await loadMap(require("fs").readFileSync("town.nav"));
      expect(${WALK}).toBe("${ARRIVED}");
    });`;
  write("node.test.js", body);
  write("page.test.js", `/** @jest-environment ${tool("jest-environment-jsdom/build/index.js")} */\n${body}`);
  const report = node(
    tool("jest/bin/jest.js"),
    "--runInBand",
    "--json",
    "--silent",
    "--reporters=summary",
    "--no-cache",
  );
  assert.equal((JSON.parse(report) as { numPassedTests: number }).numPassedTests, 2);
});

for (const format of ["esm", "cjs", "iife"] as const) {
  test(`a bundle that esbuild makes as ${format} walks, and says so if it lacks its module`, async () => {
    const game = (start: string) => `import { Mover, init, loadMap } from "waybake";
      import wasm from "waybake/runtime.wasm";
      ${start}.then(() => loadMap("town.nav")).then((map) => console.log(${WALK}), (error) => console.log(error.message));`;
    const file = format === "esm" ? "bundle.mjs" : "bundle.cjs";
    write(file, await bundle(game("init(wasm)"), { format, loader: { ".wasm": "binary" } }));
    assert.equal(node(file), ARRIVED);
    write(file, await bundle(game("init()"), { format, loader: { ".wasm": "empty" } }));
    assert.match(node(file), /help: give init\(\) the URL or the bytes/);
  });
}

/** Runs a script with nothing but the language itself and `globals`: no `TextDecoder`, `URL`, `fetch` or `WebAssembly`. */
function inMiniGame(script: string, globals: object): Promise<unknown> {
  const bare = "delete globalThis.WebAssembly; delete globalThis.FinalizationRegistry;";
  return new Promise((report) => void runInNewContext(bare + script, { ...globals, report }));
}

test("a mini game starts the module from a path, in its own way", async () => {
  const instantiate = (path: string, imports: WebAssembly.Imports) =>
    WebAssembly.instantiate(readFileSync(join(cwd, "node_modules/waybake/dist", path)), imports);
  const game = (start: string) => `import { Mover, init, mapFromBytes } from "waybake";
    ${start}.then(() => { const map = mapFromBytes(blob); return ${WALK}; }).then(report, (error) => report(error.message));`;
  const script = await bundle(game('init((imports) => WXWebAssembly.instantiate("runtime.wasm", imports))'));
  assert.equal(await inMiniGame(script, { blob, WXWebAssembly: { instantiate } }), ARRIVED);
  assert.match(String(await inMiniGame(await bundle(game("init()")), {})), /import "waybake\/nowasm"/);
});

test("with no compiler at all, waybake/nowasm plays the scripted game to the hash of the WebAssembly", async () => {
  cpSync(join(PACKAGE, "test/game.ts"), join(cwd, "game.ts"));
  const script = `import * as waybake from "waybake/nowasm";
    import { readFileSync } from "node:fs";
    import { play } from "./game.ts";
    console.log(typeof WebAssembly, play(waybake, readFileSync("town.nav")));`;
  write("jitless.cjs", await bundle(script, { platform: "node", minify: true }));
  const expected = play(baker, blob);
  assert.equal(node("--jitless", "--no-expose-wasm", "jitless.cjs"), `undefined ${expected}`);
});

test("the Cocos components walk a node across the town, on a stand-in for the engine", async () => {
  write("cocos.toml", 'radius = 6\n[coordinates]\nengine = "cocos"');
  const { bytes } = await baker.bakeMap(TOWN, { config: join(cwd, "cocos.toml") });
  cpSync(join(cwd, "node_modules/waybake/cocos"), join(cwd, "scripts"), { recursive: true });
  write(
    "cc.js",
    `const ignore = () => () => {};
    export const _decorator = { ccclass: ignore, property: ignore, executionOrder: ignore };
    export class Component {}
    export class BufferAsset {}
    export class Graphics {}`,
  );
  const scene = `import { NavMover } from "./scripts/NavMover.ts";
    import { NavWorld } from "./scripts/NavWorld.ts";
    const seen = { events: [], lines: 0 };
    const debugView = { clear: () => (seen.lines = 0), moveTo() {}, lineTo: () => seen.lines++, stroke() {} };
    const world = Object.assign(new NavWorld(), { blob: { buffer: () => blob }, debugView });
    world.onLoad();
    const node = {
      parent: { getComponent: () => world },
      position: world.map.marker("farm").position,
      setPosition: (x, y) => (node.position = { x, y }),
      emit: (type) => seen.events.push(type),
    };
    const hero = Object.assign(new NavMover(), { node });
    hero.onEnable();
    hero.mover.goTo(world.map.marker("keep").position);
    for (let frame = 0; frame < 1800; frame++) world.update(1 / 90);
    hero.onDisable();
    report({ ...seen, position: node.position, left: world.crowd.size });`;
  const tsconfigRaw = { compilerOptions: { experimentalDecorators: true, useDefineForClassFields: false } };
  const script = await bundle(scene, { alias: { cc: join(cwd, "cc.js") }, tsconfigRaw });
  const seen = (await inMiniGame(script, { blob: bytes })) as {
    events: string[];
    lines: number;
    position: baker.Point;
    left: number;
  };
  // The keep is at 904,128 of 1,024 by 640 pixels, and Cocos measures from the middle with y up.
  assert.ok(distance(seen.position, { x: 392, y: 192 }) < 1);
  assert.deepEqual([seen.events.includes("arrived"), seen.lines > 100, seen.left], [true, true, 0]);
});
