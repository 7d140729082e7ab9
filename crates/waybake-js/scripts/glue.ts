/** Fits the JavaScript that wasm-bindgen writes to the package, and to platforms that are no browsers. */
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { replaced } from "./tools.js";

/** From `src/generated` into `dist/generated`. `isTranslated` is for a module that has become plain JavaScript. */
export function fitGlue(name: string, isTranslated: boolean, shortNames?: Map<string, string>): void {
  let glue = readFileSync(`src/generated/${name}.js`, "utf8");
  // It names `host.js` once for each function that it imports, and bundlers warn of the repeated key.
  glue = glue.replace(/^(?:import \* as|\s*"\.\.\/host\.js":) import(?!1\b)\d+\b.*\n/gm, "");
  glue = replaced(glue, /^(?=import )/m, 'import { TextDecoder, TextEncoder } from "../text.js";\n');
  // `engine.ts` does the loading.
  const exported = "export const glue = { imports: __wbg_get_imports, adopt: __wbg_finalize_init };\n";
  glue = replaced(glue, /^async function __wbg_load[^]*/m, exported);
  if (isTranslated) {
    // It takes an empty view for the sign that the memory has grown, and plain JavaScript cannot empty one.
    glue = replaced(glue, /if \((cached\w+Memory0) === null .*/g, "if ($1?.buffer !== wasm.memory.buffer) {");
  }
  if (shortNames) glue = withShortNames(glue, shortNames);
  writeFileSync(`dist/generated/${name}.js`, glue);
  appendFileSync(`src/generated/${name}.d.ts`, 'export const glue: import("../engine.js").Glue;\n');
}

/** The imports are then all in the module `a`, both the glue's own and those that come straight from `host.js`. */
function withShortNames(glue: string, shortNames: Map<string, string>): string {
  const unused = new Map(shortNames);
  const renamed = glue.replace(/(?<=\bwasm\.)\w+|\b__wb\w+(?=: function)/g, (long) => {
    unused.delete(long);
    return shortNames.get(long) ?? long;
  });
  const direct = [...unused]
    .filter(([long]) => !long.startsWith("__"))
    .map(([long, short]) => `${short}: import1.${long}`);
  return replaced(
    renamed,
    /"\.\/\w+_bg\.js": import0,[^}]*/,
    `a: { ...import0, ${direct.join(", ").replaceAll("$", "$$$$")} }`,
  );
}
