// Talking to the command, which does all the computing.

import type { Action, Calls, Menus, World } from "./protocol";
import { set, state } from "./state";

/** In milliseconds, between two looks for a new bake. */
const IDLE_PAUSE = 200;
/** The same while there are movers, all at rest. It is under the longest frame, so their clock keeps time. */
const RESTING_PAUSE = 60;
/** The routes of more selected movers than this would hide the map. */
const MOST_TRACED = 40;

/** The command has answered, and said no. */
class Refusal extends Error {}
/** The command has not answered. */
class Silence extends Error {}

/** Ends the wait for the next frame. */
let hurry: () => void = () => undefined;

async function fetchJson(path: string, init?: RequestInit): Promise<unknown> {
  const lost = (cause: unknown) => Promise.reject(new Silence(path, { cause }));
  const response = await fetch(path, init).catch(lost);
  const text = await response.text().catch(lost);
  if (!response.ok) throw new Refusal(text);
  return JSON.parse(text);
}

export function ask<Path extends keyof Calls>(path: Path, question: Calls[Path][0]): Promise<Calls[Path][1]> {
  const init = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(question) };
  return fetchJson(path, init) as Promise<Calls[Path][1]>;
}

/** Tries until the command answers. */
export async function fetchMenus(): Promise<Menus> {
  for (;;) {
    try {
      return (await fetchJson("menus")) as Menus;
    } catch (error) {
      report(error);
      await nextFrame();
    }
  }
}

/** A lost connection is not reported here, since `follow` shows it. */
function report(error: unknown): void {
  if (error instanceof Refusal) set({ refusal: { message: error.message } });
  else if (!(error instanceof Silence)) reportError(error);
}

let lastAction: Promise<unknown> = Promise.resolve();

/** Actions are done in order. Each answers with the movers that it has made. */
export function act(action: Action): Promise<number[]> {
  const done = lastAction
    .then(() => ask("act", action))
    .catch((error: unknown) => (report(error), []))
    .finally(() => hurry());
  lastAction = done;
  return done;
}

/** Runs a task on demand, one at a time. Demands that come meanwhile are met by one more run. */
export function coalesced(task: () => Promise<unknown>): () => void {
  let [isRunning, isDue] = [false, false];
  const run = async () => {
    for (isRunning = true; isDue;) {
      isDue = false;
      await task().catch(report);
    }
    isRunning = false;
  };
  return () => {
    isDue = true;
    if (!isRunning) void run();
  };
}

/** Keeps the world and the movers up to date, for as long as the page is open. */
export async function follow(): Promise<never> {
  for (let lastEvent = 0; ;) {
    const hurried = new Promise<void>((resolve) => (hurry = resolve));
    try {
      const frame = await ask("frame", { lastEvent, traced: [...state.selection].slice(0, MOST_TRACED) });
      const world = frame.version === state.world?.versions.world ? state.world : ((await fetchJson("world")) as World);
      lastEvent = frame.events.at(-1)?.number ?? lastEvent;
      set({ frame, world, isConnected: true });
    } catch (error) {
      set({ isConnected: !(error instanceof Silence) });
      report(error);
    }
    await Promise.race([hurried, nextFrame()]);
  }
}

function nextFrame(): Promise<unknown> {
  const movers = state.isConnected && !state.frame?.isPaused ? (state.frame?.movers ?? []) : [];
  if (movers.some(({ status }) => status !== "resting")) return new Promise(requestAnimationFrame);
  return new Promise((resolve) => setTimeout(resolve, movers.length > 0 ? RESTING_PAUSE : IDLE_PAUSE));
}
