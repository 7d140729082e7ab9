// The sliders that tune the selected movers, and the code for their settings.

import { act, ask, coalesced } from "../command";
import { byId, choice, copyOnClick, make, say, slideTo } from "../dom";
import type { Language, Menus, Slider, Tuning } from "../protocol";
import { set, state, watch } from "../state";
import { capitalised, figure, spaced } from "../words";

/** The settings with no preset are made by the constructor `new`. */
const presetLabel = (name: string) => (name === "new" ? "Plain" : capitalised(spaced(name)));
const LANGUAGES: Record<Language, string> = { rust: "Rust", javascript: "JavaScript" };

const sliders = new Map<string, (slider: Slider) => void>();
const apply = coalesced(async () => {
  if (state.selection.size > 0) await act({ movers: { tune: { movers: [...state.selection], tuning: state.tuning } } });
});

function tune(change: Partial<Tuning>): void {
  set({ tuning: { ...state.tuning, ...change } });
  apply();
}

export function showTuning({ presets, speed }: Menus): void {
  showPresets(presets);
  for (const [language, label] of Object.entries(LANGUAGES) as [Language, string][]) {
    byId("languages").append(choice("language", language === state.language, () => set({ language }), label));
  }
  byId("tuning-reset").onclick = () => tune({ changes: {} });
  copyOnClick(byId("copy"), byId("code"));

  // The sheet is that of the first selected mover. A new selection brings that one's tuning.
  let shownSelection = state.selection;
  const refresh = coalesced(async () => {
    const [asked, [mover]] = [state.tuning, state.selection];
    const isNew = mover !== undefined && state.selection !== shownSelection;
    shownSelection = state.selection;
    const sheet = await ask("tuning", { of: isNew ? undefined : asked, mover });
    if (state.tuning !== asked) return;
    if (isNew) set({ tuning: sheet.tuning });
    [{ ...speed, value: sheet.tuning.speed }, ...sheet.sliders].forEach(showSlider);
    say(byId("code"), sheet.code[state.language]);
    byId("tuning-reset").hidden = Object.keys(sheet.tuning.changes).length === 0;
  });
  watch(["tuning", "selection", "world", "language"], refresh);
}

/** The map's own presets follow the built-in ones, replace those of the same name, and bring their speed. */
function showPresets(builtIn: string[]): void {
  let [shown, options] = ["", new Map<string, HTMLElement>()];
  const option = (preset: string, label: string, change: Partial<Tuning>) =>
    [preset, choice("preset", false, () => tune({ preset, changes: {}, ...change }), label)] as const;
  watch(["world", "tuning"], () => {
    const own = state.world?.presets ?? [];
    if (shown !== JSON.stringify(own)) {
      shown = JSON.stringify(own);
      options = new Map([
        ...builtIn.map((name) => option(name, presetLabel(name), {})),
        ...own.map(({ name, speed }) => option(name, name, { speed })),
      ]);
      byId("presets").replaceChildren(...options.values());
    }
    for (const [preset, { firstChild }] of options)
      Object.assign(firstChild ?? {}, { checked: state.tuning.preset === preset });
  });
}

function showSlider(slider: Slider): void {
  const show = sliders.get(slider.name) ?? addSlider(slider);
  sliders.set(slider.name, show);
  show(slider);
}

function addSlider({ name, unit, range: [min, max, step] }: Slider): (slider: Slider) => void {
  const title = capitalised(spaced(name));
  const input = Object.assign(make("input", ""), { type: "range", ariaLabel: title }, { min, max, step });
  const output = make("small", "");
  const row = make("div", "slider", make("span", "", title), input, output);
  const show = ({ value }: { value: number }) => {
    slideTo(input, value);
    say(output, `${figure(value, 2)} ${unit}`);
    row.classList.toggle("changed", name in state.tuning.changes);
  };
  input.oninput = () => {
    const value = input.valueAsNumber;
    tune(name === "speed" ? { speed: value } : { changes: { ...state.tuning.changes, [name]: value } });
    show({ value });
  };
  byId("sliders").append(row);
  return show;
}
