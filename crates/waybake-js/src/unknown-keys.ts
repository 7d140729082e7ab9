/** A misspelt option would otherwise do nothing, in silence. */

/** By their lists of names, which have spaces between them: the keys that are known or have been warned of. */
const passed = new Map<string, Set<string>>();

/** @internal */
export function warnOfUnknown(options: unknown, known: string): void {
  if (typeof options !== "object" || options === null) return;
  const keys = passed.get(known) ?? new Set(known.split(" "));
  passed.set(known, keys);
  for (const key of Object.keys(options)) {
    if (keys.has(key)) continue;
    keys.add(key);
    const nearest = known.split(" ").reduce((best, name) => (edits(key, name) < edits(key, best) ? name : best));
    console.warn(`waybake: ${JSON.stringify(key)} is no option here, and is ignored. The nearest is "${nearest}".`);
  }
}

/** Levenshtein's distance, whatever the case. */
function edits(given: string, known: string): number {
  let row = Array.from({ length: known.length + 1 }, (_, column) => column);
  for (const letter of given.toLowerCase()) {
    let [diagonal, left] = [Infinity, Infinity];
    row = row.map((above, column) => {
      left = Math.min(above + 1, left + 1, diagonal + Number(letter !== known[column - 1]?.toLowerCase()));
      diagonal = above;
      return left;
    });
  }
  return row[known.length] ?? 0;
}
