/** The panels over the game, which are plain HTML. */

let fading: number | undefined;

export function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

export function announce(text: string, seconds = 5): void {
  const news = element("news");
  news.textContent = text;
  news.className = "panel";
  clearTimeout(fading);
  if (seconds < Infinity) fading = setTimeout(() => news.classList.add("old"), seconds * 1000);
}

export function showPurse(found: number, total: number): void {
  const coin = (_: unknown, index: number) =>
    Object.assign(document.createElement("span"), { className: index < found ? "found" : "" });
  element("purse").replaceChildren(...Array.from({ length: total }, coin));
  element("purse").ariaLabel = `${found} of ${total} coins`;
}
