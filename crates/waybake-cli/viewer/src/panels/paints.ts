// The choice of what the Paint tool lays down.

import { byId, choice, offer } from "../dom";
import { chosenPaint, set, state, watch } from "../state";
import { brushName } from "../words";

export function showPaints(): void {
  watch(["tool"], () => (byId("paints").hidden = state.tool !== "paint"));
  watch(["world"], () => {
    const choices = (state.world?.paints ?? []).map((paint) =>
      choice("paint", paint === chosenPaint(), () => set({ paint }), brushName(paint)),
    );
    offer(byId("paints"), choices);
  });
}
