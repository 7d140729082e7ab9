// The choice of the floor that is shown, on a map that has several.

import { byId, choice, offer } from "../dom";
import { set, state, watch } from "../state";

export function showFloors(): void {
  watch(["world"], () => {
    const { floors = [], floor: shown } = state.world ?? {};
    byId("floor-section").hidden = floors.length < 2;
    const choose = (floor: string) => () => set({ viewpoint: { ...state.viewpoint, floor } });
    offer(
      byId("floors"),
      floors.map((floor) => choice("floor", floor === shown, choose(floor), floor)),
    );
  });
}
