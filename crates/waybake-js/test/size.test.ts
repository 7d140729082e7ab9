/** What a player downloads for each entry point: its JavaScript, bundled and minified, and its WebAssembly. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { PACKAGE } from "./support.js";

/** The limits are those that the manual states. */
const ENTRY_POINTS = [
  { name: "waybake/routes", script: "routes.js", wasm: "routes.wasm", kilobytes: 150 },
  { name: "waybake", script: "index.js", wasm: "runtime.wasm", kilobytes: 550 },
  { name: "waybake/baker", script: "baker/index.js", wasm: "baker.wasm", kilobytes: 1400 },
];

for (const { name, script, wasm, kilobytes } of ENTRY_POINTS) {
  test(`${name} ships its own module alone, and under ${kilobytes} KB gzipped`, async (context) => {
    const options = { bundle: true, minify: true, format: "esm", platform: "browser", write: false } as const;
    const { outputFiles, warnings } = await build({ ...options, entryPoints: [join(PACKAGE, "dist", script)] });
    const bundle = outputFiles.map(({ text }) => text).join("");
    assert.deepEqual(warnings, []);
    assert.deepEqual(bundle.match(/\w+\.wasm/g), [wasm]);
    const parts = [bundle, readFileSync(join(PACKAGE, "dist", wasm))].map(
      (part) => gzipSync(part, { level: 9 }).length,
    );
    const total = parts.reduce((sum, bytes) => sum + bytes);
    context.diagnostic(`${parts.join(" + ")} = ${total} bytes`);
    assert.ok(total < 1000 * kilobytes, `it is ${total} bytes`);
  });
}

test("waybake/nowasm names no WebAssembly file, and is under 1,200 KB gzipped", async (context) => {
  const options = { bundle: true, minify: true, format: "esm", write: false } as const;
  const { outputFiles } = await build({ ...options, entryPoints: [join(PACKAGE, "dist/nowasm.js")] });
  const bundle = outputFiles.map(({ text }) => text).join("");
  assert.doesNotMatch(bundle, /\w\.wasm"/);
  const { length } = gzipSync(bundle, { level: 9 });
  context.diagnostic(`${length} bytes`);
  assert.ok(length < 1_200_000, `it is ${length} bytes`);
});
