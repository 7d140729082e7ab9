// Making and finding elements. Strings only ever become text.

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

export function find<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} called ${id}`);
  return element;
}

export const byId = (id: string) => find(id, HTMLElement);

/** Leaves an element alone if it already says so, which is the case in most frames. */
export function say(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** A colour of the command's pictures, from palette.css. */
export const paletteColor = (name: string) => getComputedStyle(document.body).getPropertyValue(`--${name}`);

/** One of a group of radio buttons. */
export function choice(group: string, isChosen: boolean, choose: () => void, ...label: (Node | string)[]): HTMLElement {
  const input = Object.assign(make("input", ""), { type: "radio", name: group, checked: isChosen, onchange: choose });
  return make("label", "choice", input, ...label);
}

/** Replaces a group of radio buttons, which keeps the focus if it has it. */
export function offer(group: HTMLElement, choices: HTMLElement[]): void {
  const hadFocus = group.contains(document.activeElement);
  group.replaceChildren(...choices);
  if (hadFocus) group.querySelector<HTMLElement>(":checked")?.focus();
}

/** Makes a button copy the text of an element. */
export function copyOnClick(button: HTMLElement, source: HTMLElement): void {
  /** In milliseconds. */
  const COPIED_TIME = 1200;
  const label = button.textContent;
  button.onclick = async () => {
    await navigator.clipboard.writeText(source.textContent);
    say(button, "Copied");
    setTimeout(() => say(button, label), COPIED_TIME);
  };
}

/** Sets a slider's value, and fills its track that far. */
export function slideTo(slider: HTMLInputElement, value: number): void {
  slider.valueAsNumber = value;
  const [least, most] = [Number(slider.min), Number(slider.max)];
  slider.style.setProperty("--filled", `${(100 * (value - least)) / (most - least)}%`);
}
