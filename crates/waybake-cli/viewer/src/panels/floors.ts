// The choice of the floor that is shown, on a map that has several.

import { act } from "../command";
import { byId, choice } from "../dom";
import { state, watch } from "../state";

export function showFloors(): void {
  watch(["world"], () => {
    const { floors = [], floor: shown } = state.world ?? {};
    const hadFocus = byId("floors").contains(document.activeElement);
    byId("floor-section").hidden = floors.length < 2;
    byId("floors").replaceChildren(
      ...floors.map((floor) => choice("floor", floor === shown, () => void act({ floor }), floor)),
    );
    if (hadFocus) byId("floors").querySelector<HTMLElement>(":checked")?.focus();
  });
}
