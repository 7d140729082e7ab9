// What the tools do, whether the pointer or the keys work them.

import { act, ask, coalesced } from "../command";
import { type Box, cornersOf, isInBox, type Point } from "../geometry";
import type { Action } from "../protocol";
import { chosenPaint, moveEnd, set, state, type Tool } from "../state";
import { count } from "../words";
import { footprintAt, moverAt, targetAt } from "./targets";

interface Handling {
  click(at: Point, zoom: number, isShifted: boolean): void;
  /** With a tool that has none, dragging pans. */
  box?(box: Box, isShifted: boolean): void;
}

export const TOOLS: Record<Tool, Handling> = {
  route: { click: (at, _, isShifted) => moveEnd(isShifted ? "start" : "goal", at) },
  build: editing((outline) => ({ build: outline })),
  dig: editing((outline) => ({ stroke: { outline, brush: "dig" } })),
  paint: editing((outline) => ({ stroke: { outline, brush: chosenPaint() } })),
  spawn: { click: (at) => void spawn(at) },
  select: {
    click(at, zoom, isShifted) {
      const mover = moverAt(at, zoom);
      if (mover) select([mover.number], isShifted);
      else send(at, zoom);
    },
    box(box, isShifted) {
      const boxed = state.frame?.movers.filter(({ position, isElsewhere }) => !isElsewhere && isInBox(position, box));
      select(boxed?.map(({ number }) => number) ?? [], isShifted);
    },
  },
};

export function useTool(at: Point, zoom: number, isShifted: boolean): void {
  const target = state.world && targetAt(state.world, at, zoom);
  if (target) void act(target.action);
  else TOOLS[state.tool].click(at, zoom, isShifted);
}

/** Sends the selected movers to a point, or round another mover that stands there. */
export function send(goal: Point, zoom: number): void {
  const [movers, there] = [[...state.selection], moverAt(goal, zoom)?.number];
  const quarry = there === undefined || state.selection.has(there) ? undefined : there;
  if (movers.length > 0)
    void act({ movers: { send: { movers, goal, floor: state.world?.floor, formation: state.formation, quarry } } });
}

function editing(edit: (outline: Point[]) => Action): Handling {
  return {
    click(point, zoom) {
      // The last probe may be of where the pointer was before, and a finger does not hover at all.
      coalesced(async () => act(edit(footprintAt(point, zoom, await ask("probe", { point, zoom })))))();
    },
    box: (box) => void act(edit(cornersOf(box))),
  };
}

async function spawn(at: Point): Promise<void> {
  const { spawnCount, tuning } = state;
  const movers = await act({ movers: { spawn: { at, count: spawnCount, tuning } } });
  if (movers.length === 0) return;
  select(movers, false);
  if (movers.length < spawnCount)
    set({ notice: { message: `there is room for only ${count(movers.length, "mover")} here` } });
}

function select(movers: number[], isAdding: boolean): void {
  set({ selection: new Set([...(isAdding ? state.selection : []), ...movers]) });
}
