// Elements that stand on the map: the two ends of the route, and the bake's errors and warnings.

import { byId, make } from "../dom";
import type { Point } from "../geometry";
import { ARROWS } from "../keys";
import { moveEnd, state, watch } from "../state";
import { capitalised } from "../words";
import type { Camera } from "./camera";
import { followPress, RIGHT_BUTTON } from "./gestures";
import { send } from "./tools";

/** How far an arrow key moves an end, in pixels of the screen. */
const KEY_STEP = 8;
const ENDS = ["start", "goal"] as const;

export function showPins(camera: Camera): void {
  let problems: [HTMLElement, Point][] = [];
  const place = () => {
    const ends = ENDS.map((end) => [byId(end), state.ends?.[end]] as const);
    for (const end of ENDS) byId(end).classList.toggle("elsewhere", state.ends?.floors[end] !== state.world?.floor);
    for (const [pin, point] of [...ends, ...problems]) {
      pin.hidden = !point;
      if (point)
        pin.style.translate = camera
          .toScreen(point)
          .map((at) => `${at}px`)
          .join(" ");
    }
  };
  camera.watch(place);
  watch(["ends"], place);
  watch(["world"], () => {
    problems = (state.world?.problems ?? []).flatMap(({ severity, message, position }, index) => {
      const pin = make("div", `pin ${severity}`, make("b", "", String(index + 1)));
      pin.title = capitalised(message);
      return position ? [[pin, position]] : [];
    });
    byId("problem-pins").replaceChildren(...problems.map(([pin]) => pin));
    place();
  });
  for (const end of ENDS) makeMovable(camera, end);
}

function makeMovable(camera: Camera, end: (typeof ENDS)[number]): void {
  const moveTo = (point: Point) => moveEnd(end, point);
  byId(end).onpointerdown = (press) => {
    if (press.button === RIGHT_BUTTON) send(camera.under(press), camera.zoom);
    else followPress(press, (event) => moveTo(camera.under(event)));
  };
  byId(end).onkeydown = (event) => {
    const [arrow, at, step] = [ARROWS[event.key], state.ends?.[end], KEY_STEP / camera.zoom];
    if (!arrow || !at) return;
    event.preventDefault();
    moveTo([at[0] + arrow[0] * step, at[1] + arrow[1] * step]);
  };
}
