/** Turns a module into plain JavaScript, by Binaryen's `wasm2js`. */
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { transform } from "esbuild";
import { run } from "./tools.js";

const DECLARATION = "export function instantiate(imports: WebAssembly.Imports): object;\n";

export async function translate(module: string): Promise<void> {
  const script = "src/generated/translated.js";
  // `--emscripten` only chooses the form of the output: a function that takes the imports and gives the exports.
  await run("wasm2js", [module, "--emscripten", "-O1", "--output", script]);
  const source = `export ${readFileSync(script, "utf8")}`;
  writeFileSync("dist/generated/translated.js", (await transform(source, { minify: true, lineLimit: 2000 })).code);
  writeFileSync("src/generated/translated.d.ts", DECLARATION);
  rmSync(script);
}
