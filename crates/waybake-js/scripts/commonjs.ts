/** Writes `dist/cjs`, the same package for `require`. It shares the `.wasm` files with the ES modules. */
import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

/** The URL of the ES module that this one was made from. Node's modules are not named, so that bundlers see none. */
const IMPORT_META = `"use strict";
const importMeta = {
  get url() {
    const own = process.getBuiltinModule("node:url").pathToFileURL(__filename).href;
    return own.replace(/\\/dist\\/cjs(?!.*\\/dist\\/cjs)/, "/dist");
  },
};`;

export async function writeCommonJs(): Promise<void> {
  const files = readdirSync("dist", { recursive: true, encoding: "utf8" }).filter(
    (file) => !file.startsWith("command"),
  );
  const scripts = files.filter((file) => file.endsWith(".js"));
  const findsWasm = (file: string) => /^(index|routes|baker.engine)\.js$/.test(file);
  const convert = (chosen: string[], options: object) =>
    build({
      entryPoints: chosen.map((file) => join("dist", file)),
      format: "cjs",
      outbase: "dist",
      outdir: "dist/cjs",
      ...options,
    });
  await convert(scripts.filter(findsWasm), {
    banner: { js: IMPORT_META },
    define: { "import.meta.url": "importMeta.url" },
  });
  await convert(
    scripts.filter((file) => !findsWasm(file)),
    { minifyWhitespace: true },
  );
  for (const file of files.filter((file) => file.endsWith(".d.ts"))) cpSync(join("dist", file), join("dist/cjs", file));
  writeFileSync("dist/cjs/package.json", '{ "type": "commonjs", "sideEffects": false }\n');
}
