// The pointer on the map: panning, zooming and the tools.

import { byId } from "../dom";
import { boxAround } from "../geometry";
import { set, state } from "../state";
import type { Camera } from "./camera";
import { send, TOOLS, useTool } from "./tools";

/** A press that moves less than this, in pixels of the screen, is a click. */
const CLICK_SLOP = 4;
/** The wheel's travel that doubles the zoom, in pixels. A pinch comes as a short travel with Ctrl held. */
const [WHEEL_DOUBLING, PINCH_DOUBLING] = [320, 80];
const PIXELS_PER_LINE = 32;
export const [LEFT_BUTTON, RIGHT_BUTTON] = [0, 2];

/** Follows a press until it ends. */
export function followPress(press: PointerEvent, move: (event: PointerEvent) => void, release?: typeof move): void {
  const [element, pressed] = [press.currentTarget as HTMLElement, new AbortController()];
  element.setPointerCapture(press.pointerId);
  element.addEventListener("pointermove", move, pressed);
  if (release) element.addEventListener("pointerup", release, pressed);
  pressed.signal.onabort = () => set({ marquee: undefined });
  element.addEventListener("lostpointercapture", () => pressed.abort(), pressed);
}

export function listenToGestures(camera: Camera): void {
  const canvas = byId("front");
  canvas.onpointerdown = (press) => {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (press.isPrimary) handlePress(camera, press);
  };
  // The focus on the map is for the keys' cursor.
  canvas.onmousedown = (press) => press.preventDefault();
  canvas.onpointermove = (event) => set({ pointer: event.buttons === 0 ? camera.under(event) : undefined });
  canvas.onpointerleave = () => {
    if (!state.hasKeyCursor) set({ pointer: undefined });
  };
  byId("map").oncontextmenu = (event) => event.preventDefault();
  const zoom = (event: WheelEvent) => {
    event.preventDefault();
    const travel = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE);
    camera.zoomBy(2 ** (-travel / (event.ctrlKey ? PINCH_DOUBLING : WHEEL_DOUBLING)), camera.under(event));
  };
  byId("map").addEventListener("wheel", zoom, { passive: false });
}

function handlePress(camera: Camera, press: PointerEvent): void {
  const [tool, from] = [TOOLS[state.tool], camera.under(press)];
  const isBoxing = press.button === LEFT_BUTTON && tool.box !== undefined;
  let [last, isDrag] = [press, false];
  const move = (event: PointerEvent) => {
    isDrag ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) >= CLICK_SLOP;
    if (!isDrag) return;
    if (isBoxing) set({ marquee: boxAround([from, camera.under(event)]) });
    else camera.pan([event.clientX - last.clientX, event.clientY - last.clientY]);
    last = event;
  };
  followPress(press, move, (event) => {
    if (isDrag) {
      if (isBoxing) tool.box?.(boxAround([from, camera.under(event)]), event.shiftKey);
    } else if (press.button === RIGHT_BUTTON) {
      send(from, camera.zoom);
    } else if (press.button === LEFT_BUTTON) {
      useTool(from, camera.zoom, event.shiftKey);
    }
  });
}
