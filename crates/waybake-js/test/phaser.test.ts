/** Installs the example from the packed tarball, as a user would, builds it, and plays it in Chromium. */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import type { Crowd, CrowdMover, NavMap, Point } from "waybake";
import { PACKAGE, REPOSITORY, distance, scratchFolder } from "./support.js";

/** What the example puts on `window`. It exists only in functions that run in the page. */
declare const game: {
  scene: {
    scenes: [{ town: { crowd: Crowd; hero: CrowdMover; map: NavMap }; cameras: { main: { worldView: DOMRect } } }];
  };
};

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

/** Opens the game, from Vite's `preview` of the build or from its `dev` server, with the whole town in view. */
async function play(mode: "preview" | "dev", signal: AbortSignal) {
  const vite = ["node_modules/vite/bin/vite.js", mode, "--host", "127.0.0.1"];
  const server = spawn(process.execPath, vite, { cwd: example, env: { ...process.env, NO_COLOR: "1" } });
  signal.addEventListener("abort", () => server.kill());
  let address: string | undefined;
  for await (const line of createInterface(server.stdout)) if ((address = /http:\S+/.exec(line)?.[0])) break;

  const page = await browser.newPage({ viewport: { width: 1024, height: 640 } });
  page.setDefaultTimeout(90_000);
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("response", (response) => response.status() >= 400 && problems.push(response.url()));
  await page.goto(address ?? assert.fail("Vite did not start"));
  await page.getByRole("img", { name: "0 of 6 coins" }).waitFor();
  await page.mouse.move(512, 320);
  for (let notch = 0; notch < 2; notch++) await page.mouse.wheel(0, 100);
  await page.waitForFunction(() => game.scene.scenes[0].cameras.main.worldView.width === 1024);
  const click = ({ x, y }: Point) => page.mouse.click(x, y);
  return { page, problems, click };
}

test("the hero walks where the player clicks, through gates and over the ferry, amid a crowd", async ({ signal }) => {
  const { page, problems, click } = await play("preview", signal);
  const positions = () => page.evaluate(() => [...game.scene.scenes[0].town.crowd.positions]);
  const before = await positions();

  await click({ x: 848, y: 214 });
  await page.getByText("The keep gate is shut.").waitFor();
  const isKeepOpen = () =>
    page.evaluate(() => {
      const { map, hero } = game.scene.scenes[0].town;
      return map.isReachable(hero.position, map.marker("keep").position);
    });
  assert.equal(await isKeepOpen(), false);
  await click({ x: 696, y: 144 });
  await page.getByText("The postern is open.").waitFor();
  assert.equal(await isKeepOpen(), true);

  const island = { x: 852, y: 576 };
  await click(island);
  await page.getByText("You take the ferry.").waitFor();
  await page.waitForFunction(() => game.scene.scenes[0].town.hero.status === "arrived");
  assert.ok(distance(await page.evaluate(() => game.scene.scenes[0].town.hero.position), island) < 14);
  await page.getByRole("img", { name: /[1-6] of 6 coins/ }).waitFor();

  const moved = (await positions()).filter((value, index) => Math.abs(value - (before[index] ?? NaN)) > 5);
  assert.ok(before.length > 200 && moved.length > before.length / 2, "the crowd moves");

  await page.getByRole("button", { name: "Escort: wedge" }).click();
  await page.getByRole("button", { name: "Escort: column" }).waitFor();
  assert.deepEqual(problems, []);
  await page.close();
});

test("it also runs from the development server, which bundles dependencies in its own way", async ({ signal }) => {
  const { page, problems, click } = await play("dev", signal);
  await click({ x: 304, y: 480 });
  await page.waitForFunction(() => game.scene.scenes[0].town.hero.position.y > 450);
  assert.deepEqual(problems, []);
  await page.close();
});
