// The keyboard. Most keys press the button that names them in `aria-keyshortcuts`.

import type { Camera } from "./map/camera";
import { set } from "./state";

/** In pixels of the screen. */
const PAN_STEP = 80;
export const ARROWS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function listenToKeys(camera: Camera): void {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || isForControl(event)) return;
    const name = event.key === " " ? "space" : event.key.toLowerCase();
    const buttons = [...document.querySelectorAll("button")];
    const button = buttons.find(({ ariaKeyShortcuts }) => ariaKeyShortcuts?.toLowerCase().split(" ").includes(name));
    const arrow = ARROWS[event.key];
    if (button) button.click();
    else if (arrow) camera.pan([-arrow[0] * PAN_STEP, -arrow[1] * PAN_STEP]);
    else if (event.key === "Escape") set({ selection: new Set() });
    else return;
    event.preventDefault();
  });
  // A control that was clicked would otherwise keep the space bar from pausing the movers.
  addEventListener("click", ({ detail, target }) => {
    if (detail > 0 && target instanceof Element) target.closest<HTMLElement>("button, summary")?.blur();
  });
}

function isForControl({ target, key }: KeyboardEvent): boolean {
  if (target instanceof HTMLInputElement) {
    return target.type === "number" || key in ARROWS || (key === " " && target.type === "checkbox");
  }
  return key === " " && target instanceof Element && target.matches("button, summary");
}
