// The choice of profile, and trying another radius for it.

import { act, coalesced, isUpToDate } from "../command";
import { byId, choice, find, make, offer, slideTo } from "../dom";
import { chosenProfile, set, state, watch } from "../state";
import { figure } from "../words";

/** In pixels. The slider goes further for a profile that is already wide. */
const USUAL_WIDEST = 32;

export function showProfiles(): void {
  const [slider, field] = [find("radius-slider", HTMLInputElement), find("radius", HTMLInputElement)];
  let radius: number | null = null;
  /** The user is typing or dragging, and nothing may change the controls meanwhile. */
  let isEditing = false;
  const bake = coalesced(() => act({ radius }));
  const show = (value: number) => {
    slideTo(slider, value);
    field.valueAsNumber = value;
  };
  const tryRadius = ({ valueAsNumber }: HTMLInputElement) => {
    if (Number.isNaN(valueAsNumber)) return;
    show((radius = valueAsNumber));
    bake();
  };
  slider.onpointerdown = field.oninput = () => (isEditing = true);
  slider.onpointerup = slider.onpointercancel = field.onblur = () => (isEditing = false);
  slider.oninput = () => tryRadius(slider);
  field.onchange = () => {
    isEditing = false;
    tryRadius(field);
  };
  byId("radius-reset").onclick = () => {
    radius = null;
    bake();
  };

  // Once nothing is pending they say what was baked, whatever was refused, failed or came from another tab.
  watch(["world", "frame"], () => {
    const baked = chosenProfile()?.radius;
    if (baked === undefined || baked === field.valueAsNumber || isEditing || !isUpToDate()) return;
    slider.max = String(Math.max(USUAL_WIDEST, Math.ceil(1.5 * baked)));
    show(baked);
  });

  watch(["world"], () => {
    const chosen = chosenProfile();
    if (!state.world || !chosen) return;
    const choices = state.world.profiles.map(({ name, radius }) => {
      const label = [make("span", "", name), make("small", "", `${figure(radius, 2)} px`)];
      const choose = () => set({ viewpoint: { ...state.viewpoint, profile: name } });
      return choice("profile", name === chosen.name, choose, ...label);
    });
    offer(byId("profiles"), choices);
    byId("radius-reset").hidden = !chosen.isTried;
  });
}
