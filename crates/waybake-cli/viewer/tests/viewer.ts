// Runs `waybake view` on a scratch copy of a map, and works its page in the map's own pixels.

import { test as base, expect, type Page } from "@playwright/test";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Box, Point } from "../src/geometry";
import type { Frame } from "../src/protocol";

export const ROOT = join(import.meta.dirname, "../../../..");
const COMMAND = process.env.WAYBAKE ?? join(ROOT, "target/debug/waybake");

/**
 * 320 by 192 pixels. A wall down the middle has a gate in it, level with the two markers, and a gap at the bottom.
 * Both are 32 pixels wide.
 */
export const YARD = readFileSync(join(import.meta.dirname, "yard.tmx"), "utf8");
export const TOWN = join(ROOT, "data/town.tmx");
const CONFIG = "[profiles.walker]\nradius = 4\n[profiles.giant]\nradius = 20\n";

/** The yard, with more on its layer of things. */
export const yardWith = (objects: string) => YARD.replace('<object id="5"', `${objects}<object id="5"`);

export class Viewer {
  private command?: ChildProcess;

  constructor(
    readonly page: Page,
    readonly scratch: (name: string) => string,
  ) {}

  save(name: string, text: string): void {
    writeFileSync(this.scratch(name), text);
  }

  async openYard(map = YARD): Promise<void> {
    this.save("yard.tmx", map);
    this.save("waybake.toml", CONFIG);
    await this.open(this.scratch("yard.tmx"));
  }

  async open(path: string): Promise<void> {
    await this.page.goto(await this.start(path, "0"));
    await this.painted();
  }

  /** Starts the command again on the same port, and leaves the page as it is. */
  async restart(path: string): Promise<void> {
    this.stop();
    if (this.command) await once(this.command, "exit");
    await this.start(path, new URL(this.page.url()).port);
  }

  private async start(path: string, port: string): Promise<string> {
    const command = spawn(COMMAND, ["view", path, "--port", port, "--no-open", "--json"]);
    this.command = command;
    const [line] = (await once(createInterface(command.stdout), "line")) as [string];
    return (JSON.parse(line) as { url: string }).url;
  }

  /** The same command in another tab. */
  async secondTab(): Promise<Viewer> {
    const other = new Viewer(await this.page.context().newPage(), this.scratch);
    await other.page.goto(this.page.url());
    await other.painted();
    return other;
  }

  stop(): void {
    this.command?.kill();
  }

  painted = () => expect(this.page.locator("#stage")).toHaveAttribute("aria-busy", "false");

  async view(): Promise<Box> {
    return JSON.parse((await this.page.locator("#stage").getAttribute("data-view")) ?? "") as Box;
  }

  async onScreen([x, y]: Point): Promise<[number, number]> {
    const [[least, most], stage] = [await this.view(), await this.page.locator("#stage").boundingBox()];
    if (!stage) throw new Error("the map is not on the screen");
    const zoom = stage.width / (most[0] - least[0]);
    return [stage.x + (x - least[0]) * zoom, stage.y + (y - least[1]) * zoom];
  }

  async hover(point: Point): Promise<void> {
    await this.page.mouse.move(...(await this.onScreen(point)));
  }

  async click(point: Point, button: "left" | "right" = "left"): Promise<void> {
    await this.page.mouse.click(...(await this.onScreen(point)), { button });
  }

  async drag(from: Point, to: Point): Promise<void> {
    await this.hover(from);
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.onScreen(to)), { steps: 3 });
    await this.page.mouse.up();
  }

  /** Presses keys, one after the other. */
  async type(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Waits until the page has been sent this many more frames. */
  async frames(count: number): Promise<void> {
    for (let seen = 0; seen < count; seen++) await this.positions();
  }

  clipboard = () => this.page.evaluate(() => navigator.clipboard.readText());

  press = (name: string) => this.page.getByRole("button", { name, exact: true }).click();

  /** One of the route's figures. */
  figure = async (id: string) => parseFloat((await this.page.locator(`#${id}`).innerText()).replaceAll(",", ""));

  /** As `#rrggbb`. The art and the painted overlays are at the back, and all else is on `#front`. */
  async colorAt(point: Point, canvas = "#back"): Promise<string> {
    const read = (canvas: HTMLCanvasElement, [x, y]: Point) => {
      const { left, top } = canvas.getBoundingClientRect();
      return [...(canvas.getContext("2d")?.getImageData(x - left, y - top, 1, 1).data ?? [])];
    };
    const channels = await this.page.locator(canvas).evaluate(read, await this.onScreen(point));
    return `#${Buffer.from(channels.slice(0, 3)).toString("hex")}`;
  }

  /** Where the page is next told that the movers are. */
  async positions(): Promise<Point[]> {
    const frame = (await (await this.page.waitForResponse("**/frame?*")).json()) as Frame;
    return frame.movers.map(({ position }) => position);
  }
}

/** Each test also fails if the page throws, or asks anything of another server. */
export const test = base.extend<{ viewer: Viewer }>({
  viewer: async ({ page }, use, info) => {
    const [viewer, faults] = [new Viewer(page, (name) => info.outputPath(name)), [] as string[]];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => new URL(request.url()).hostname !== "127.0.0.1" && faults.push(request.url()));
    await use(viewer);
    viewer.stop();
    expect(faults).toEqual([]);
  },
});
