#!/usr/bin/env node
/** `npx waybake bake` and `init`: the native command's plans, jobs and reports, with Node for the files and the terminal. */
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { engine } from "../baker/engine.js";
import { messageOf } from "../error.js";
import { type Arguments, USAGE, readArguments } from "./arguments.js";
import { WatchedDisk } from "./watched-disk.js";

/** In milliseconds: how often `--watch` looks at the files, and how long it then lets a save finish. */
const GLANCE = 100;
const [FAILURE, BAD_USAGE] = [1, 2];

interface Complaints {
  warnings: string[];
  errors: string[];
}

/** What a bake has seen: the plan its folders, and each map its files. */
class Session {
  folders = new WatchedDisk();
  byMap = new Map<string, WatchedDisk>();
  planned: Complaints = { warnings: [], errors: [] };

  hasChanged(): boolean {
    return [this.folders, ...this.byMap.values()].some((files) => files.hasChanged());
  }
}

function print(stream: NodeJS.WriteStream, text: string): void {
  // Names come from people's files, and must not steer the terminal.
  stream.write(`${text.replace(/[^\P{Cc}\n\t]/gu, "\ufffd")}\n`);
}

function complain({ warnings, errors }: Complaints, before?: Complaints): void {
  for (const text of warnings) if (!before?.warnings.includes(text)) print(process.stderr, `warning: ${text}`);
  for (const text of errors) if (!before?.errors.includes(text)) print(process.stderr, `error: ${text}`);
  if (errors.length > 0) process.exitCode = FAILURE;
}

/** Bakes the maps that are new or have changed since the session `before`. */
function bake(args: Arguments, before: Session): Session {
  const session = new Session();
  const plan = engine.exports.planBakes(args.maps, args, session.folders);
  const { maps, ...planned } = plan.description() as Complaints & { maps: string[] };
  complain((session.planned = planned), before.planned);
  let baked = 0;
  for (const [index, map] of maps.entries()) {
    const seen = before.byMap.get(map);
    const files = seen && !seen.hasChanged() ? seen : new WatchedDisk();
    session.byMap.set(map, files);
    if (files === seen) continue;
    const report = plan.run(index, files) as Complaints & { text: string; json: string };
    print(process.stdout, args.json ? report.json : report.text);
    complain(report);
    baked++;
  }
  if (baked > 1) print(process.stderr, plan.summary());
  if (baked > 0 && args.watch) print(process.stderr, "watching for changes; Ctrl+C stops");
  plan.free();
  return session;
}

function init(args: Arguments): void {
  const config = engine.exports.initConfig(args.maps, args, new WatchedDisk()) as {
    text: string;
    json: string;
    warnings: string[];
  };
  complain({ warnings: config.warnings, errors: [] });
  print(process.stdout, args.json ? config.json : config.text);
}

async function run(args: Arguments): Promise<void> {
  await engine.start();
  if (args.command === "init") {
    init(args);
    return;
  }
  let session = bake(args, new Session());
  while (args.watch) {
    while (!session.hasChanged()) await sleep(GLANCE);
    await sleep(GLANCE);
    session = bake(args, session);
  }
}

async function main(): Promise<void> {
  let args: Arguments;
  try {
    args = readArguments(process.argv.slice(2));
  } catch (error) {
    print(process.stderr, `error: ${messageOf(error)}\n\nFor more information, try '--help'.`);
    process.exitCode = BAD_USAGE;
    return;
  }
  if (args.help) {
    print(process.stdout, USAGE);
  } else if (args.version) {
    const manifest = readFileSync(new URL("../../package.json", import.meta.url), "utf8");
    print(process.stdout, `waybake ${(JSON.parse(manifest) as { version: string }).version}`);
  } else {
    await run(args);
  }
}

// A reader that has gone away is no failure, and the blobs are still written.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") process.exitCode = FAILURE;
  });
}

await main().catch((error: unknown) => {
  const help = "\n  help: the map may be too large for WebAssembly's memory; try `cargo install waybake-cli`";
  complain({ warnings: [], errors: [messageOf(error) + (error instanceof WebAssembly.RuntimeError ? help : "")] });
});
