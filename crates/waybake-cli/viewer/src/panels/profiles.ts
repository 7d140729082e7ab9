// The choice of profile, and trying another radius for it.

import { act, coalesced } from "../command";
import { byId, choice, find, make, slideTo } from "../dom";
import { chosenProfile, state, watch } from "../state";
import { figure } from "../words";

/** In pixels. The slider goes further for a profile that is already wide. */
const USUAL_WIDEST = 32;

export function showProfiles(): void {
  const [slider, field] = [find("radius-slider", HTMLInputElement), find("radius", HTMLInputElement)];
  let radius: number | null = null;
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
  slider.oninput = () => tryRadius(slider);
  field.onchange = () => tryRadius(field);
  byId("radius-reset").onclick = () => {
    radius = null;
    bake();
  };

  watch(["world"], () => {
    const chosen = chosenProfile();
    if (!state.world || !chosen) return;
    const hadFocus = byId("profiles").contains(document.activeElement);
    const choices = state.world.profiles.map(({ name, radius }) => {
      const label = [make("span", "", name), make("small", "", `${figure(radius, 2)} px`)];
      return choice("profile", name === chosen.name, () => void act({ profile: name }), ...label);
    });
    byId("profiles").replaceChildren(...choices);
    if (hadFocus) byId("profiles").querySelector<HTMLElement>(":checked")?.focus();
    byId("radius-reset").hidden = !chosen.isTried;
    // A bake that ends during a drag is for a radius that the slider has since left.
    if (document.activeElement === slider || document.activeElement === field) return;
    slider.max = String(Math.max(USUAL_WIDEST, Math.ceil(1.5 * chosen.radius)));
    show(chosen.radius);
  });
}
