// Talking to the command, which does all the computing.

import type { Action, Calls, Menus, Viewpoint, World } from "./protocol";
import { set, state, watch } from "./state";

/** In milliseconds, between two looks for a new bake. */
const IDLE_PAUSE = 200;
/** The same while there are movers, all at rest. It is under the longest frame, so their clock keeps time. */
const RESTING_PAUSE = 60;
/** The routes of more selected movers than this would hide the map. */
const MOST_TRACED = 40;

/** What the server answers on a connection that it is closing for being idle. It has not read the request. */
const TIMED_OUT = [408, 500];

/** The command has answered, and said no. */
class Refusal extends Error {}
/** The command has not answered. */
class Silence extends Error {}

/** Ends the wait for the next frame. */
let hurry: () => void = () => undefined;

export const queryOf = ({ profile, floor }: Viewpoint) => new URLSearchParams({ profile, floor }).toString();

async function fetchJson(path: string, init?: RequestInit): Promise<unknown> {
  const lost = (cause: unknown) => Promise.reject(new Silence(path, { cause }));
  const send = (address: string) => fetch(address, init).catch(lost);
  const address = `${path}?${queryOf(state.viewpoint)}`;
  let response = await send(address);
  if (TIMED_OUT.includes(response.status)) response = await send(address);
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
  if (error instanceof Refusal) set({ notice: { message: error.message } });
  else if (!(error instanceof Silence)) reportError(error);
}

let lastAction: Promise<unknown> = Promise.resolve();
/** How many actions have been begun, have ended, and had ended when the present frame was asked for. */
const actions = { begun: 0, ended: 0, shown: 0 };

/** Whether the world that is shown has all that this tab has asked for, and all of that has been baked. */
export const isUpToDate = () => actions.shown === actions.begun && !state.frame?.isBaking;

/** Actions are done in order. Each answers with the movers that it has made. */
export function act(action: Action): Promise<number[]> {
  actions.begun++;
  const done = lastAction
    .then(() => ask("act", action))
    .catch((error: unknown) => (report(error), []))
    .finally(() => {
      actions.ended++;
      hurry();
    });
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
  watch(["viewpoint"], () => hurry());
  for (let lastEvent = 0, seenFrom = state.viewpoint; ;) {
    const hurried = new Promise<void>((resolve) => (hurry = resolve));
    try {
      const [{ viewpoint }, { ended }] = [state, actions];
      const frame = await ask("frame", { lastEvent, traced: [...state.selection].slice(0, MOST_TRACED) });
      const isSame = frame.version === state.world?.versions.world && viewpoint === seenFrom;
      const world = isSame ? state.world : ((await fetchJson("world")) as World);
      lastEvent = frame.events.at(-1)?.number ?? lastEvent;
      seenFrom = viewpoint;
      actions.shown = ended;
      set({ world, frame, isConnected: true });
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
