/** Installs the example from the packed tarball, as a user would, builds it, and plays it in Chromium. */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import type { BuildableMap, CrowdMover, Point } from "waybake/baker";
import { PACKAGE, REPOSITORY, distance, scratchFolder } from "./support.js";

/** What the example puts on `window`. It exists only in functions that run in the page. */
declare const game: { scene: { scenes: [{ map: BuildableMap; state: { battle: Battle } }] } };

interface Battle {
  state: { seconds: number; fountain: number };
  side(isFoe: boolean): CrowdMover[];
  step(seconds: number): void;
}

const folder = scratchFolder();
const example = join(folder, "examples/phaser");
const npm = (cwd: string, ...args: string[]) => execFileSync("npm", args, { cwd, encoding: "utf8" }).trim();

const isSource = (path: string) => !["node_modules", "dist", "public"].includes(basename(path));
for (const part of ["data", "examples/phaser"]) {
  cpSync(join(REPOSITORY, part), join(folder, part), { recursive: true, filter: isSource });
}
const tarball = join(folder, npm(PACKAGE, "pack", "--silent", "--pack-destination", folder));
npm(example, "pkg", "set", `dependencies.waybake=file:${tarball}`);
npm(example, "install", "--prefer-offline", "--no-audit", "--loglevel=error");
npm(example, "run", "build");

function findChromium(): string {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const places = (process.env.PATH ?? "").split(delimiter).flatMap((place) => names.map((name) => join(place, name)));
  return (
    process.env.CHROMIUM ?? places.find(existsSync) ?? assert.fail("install Chromium, or set CHROMIUM to its path")
  );
}

// Phaser then draws on a plain canvas, which is many times faster than WebGL without a graphics card.
const args = ["--disable-gpu", "--disable-webgl", "--disable-quic"];
const browser = await chromium.launch({ executablePath: findChromium(), args });
after(() => browser.close());

/** Opens the game, from Vite's `preview` of the build or from its `dev` server. */
async function play(mode: "preview" | "dev", signal: AbortSignal) {
  const vite = ["node_modules/vite/bin/vite.js", mode, "--host", "127.0.0.1"];
  const server = spawn(process.execPath, vite, { cwd: example, env: { ...process.env, NO_COLOR: "1" } });
  signal.addEventListener("abort", () => server.kill());
  let address: string | undefined;
  for await (const line of createInterface(server.stdout)) if ((address = /http:\S+/.exec(line)?.[0])) break;

  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(90_000);
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("response", (response) => response.status() >= 400 && problems.push(response.url()));
  await page.goto(address ?? assert.fail("Vite did not start"));
  await page.getByText("24 soldiers").waitFor();
  const setClock = (seconds: number) =>
    page.evaluate((seconds) => (game.scene.scenes[0].state.battle.state.seconds = seconds), seconds);
  // The horde waits, however slowly the browser runs.
  await setClock(-10_000);
  const moveTo = async ({ x, y }: Point) => {
    const box = (await page.locator("canvas").boundingBox()) ?? assert.fail("there is no canvas");
    await page.mouse.move(box.x + (x * box.width) / 1024, box.y + (y * box.height) / 640, { steps: 8 });
  };
  const drag = async (from: Point, to = from) => {
    await moveTo(from);
    await page.mouse.down();
    await moveTo(to);
    await page.mouse.up();
  };
  const press = (name: string) => page.getByRole("button", { name }).click();
  const positions = (isFoe: boolean) =>
    page.evaluate((isFoe) => game.scene.scenes[0].state.battle.side(isFoe).map(({ position }) => position), isFoe);
  /** Runs the battle on, faster than the page would. */
  const skip = (seconds: number) =>
    page.evaluate((steps) => {
      for (let step = 0; step < steps; step++) game.scene.scenes[0].state.battle.step(1 / 30);
    }, seconds * 30);
  return { page, problems, drag, press, positions, setClock, skip };
}

test("the player builds and digs, and a load brings the map back", async ({ signal }) => {
  const { page, problems, drag, press } = await play("preview", signal);
  const [palisade, trunk, ditch] = [
    { x: 600, y: 296 },
    { x: 624, y: 216 },
    { x: 632, y: 312 },
  ];
  const look = () =>
    page.evaluate(
      (points) => {
        const { map } = game.scene.scenes[0];
        return points.map((point) => (map.isWalkable(point) ? map.groundAt(point).terrain : "wall"));
      },
      [palisade, trunk, ditch],
    );
  await press("Load");
  await page.getByText("nothing has been saved").waitFor();
  await press("Save");
  assert.deepEqual(await look(), ["road", "wall", "road"]);

  await press("Build");
  await drag(palisade);
  await page.getByText("11 logs").waitFor();
  await press("Dig");
  await drag(trunk);
  await page.getByText("14 logs").waitFor();
  await drag(ditch);
  assert.deepEqual(await look(), ["wall", undefined, "ditch"]);

  await press("Load");
  await page.getByText("12 logs").waitFor();
  assert.deepEqual(await look(), ["road", "wall", "road"]);

  await press("Build");
  await drag({ x: 312, y: 360 }, { x: 296, y: 344 });
  await page.getByText("must stay open").waitFor();
  assert.deepEqual(problems, []);
  await page.close();
});

test("an army that marches off leaves the horde to surround the fountain", async ({ signal }) => {
  const { page, problems, drag, press, positions, setClock, skip } = await play("preview", signal);
  const [farm, fountain] = [
    { x: 170, y: 500 },
    { x: 304, y: 304 },
  ];
  await drag({ x: 320, y: 250 }, { x: 450, y: 350 });
  await drag(farm);
  await skip(12);
  const army = await positions(false);
  assert.ok(army.length === 24 && army.every((soldier) => distance(soldier, farm) < 80), JSON.stringify(army));

  await setClock(0);
  await skip(26);
  const ring = (await positions(true)).filter((goblin) => distance(goblin, fountain) < 30);
  const quarters = new Set(ring.map(({ x, y }) => `${x < fountain.x} ${y < fountain.y}`));
  assert.equal(quarters.size, 4, JSON.stringify(ring));

  await skip(30);
  await page.getByText("The fountain has fallen.").waitFor();
  await press("Play again");
  await page.getByText("Wave 1 in").waitFor();
  assert.deepEqual(problems, []);
  await page.close();
});

test("it also runs from the development server, which bundles dependencies in its own way", async ({ signal }) => {
  const { page, problems, drag } = await play("dev", signal);
  await drag({ x: 304, y: 480 });
  await page.waitForFunction(() =>
    game.scene.scenes[0].state.battle.side(false).some(({ position }) => position.y > 450),
  );
  assert.deepEqual(problems, []);
  await page.close();
});
