import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { PACKAGE } from "./support.js";

/** In bytes. The goal is not met: loading and routing alone, with no movers, come close to it. */
const GOAL = 150_000;
const CEILING = 275_000;

async function bundle(entry: string): Promise<string> {
  const options = { bundle: true, minify: true, format: "esm", platform: "browser", write: false } as const;
  const { outputFiles } = await build({ ...options, entryPoints: [join(PACKAGE, "dist", entry)] });
  return outputFiles.map(({ text }) => text).join("");
}

const script = await bundle("index.js");
const parts = [script, readFileSync(join(PACKAGE, "dist/runtime.wasm"))].map(
  (part) => gzipSync(part, { level: 9 }).length,
);
const total = parts.reduce((sum, bytes) => sum + bytes);
const figures = `JavaScript and WebAssembly are ${parts.join(" + ")} = ${total} bytes`;

test(
  "a game that neither bakes nor places obstacles ships under 150 KB, gzipped",
  { todo: "the runtime is larger" },
  () => {
    assert.ok(total < GOAL, figures);
  },
);

test("such a game ships none of the baker, and no more than the manual says", (context) => {
  context.diagnostic(figures);
  assert.deepEqual(script.match(/\w+\.wasm/g), ["runtime.wasm"]);
  assert.ok(total < CEILING, figures);
});

test("a game that bakes ships one module, and not both", async () => {
  assert.deepEqual((await bundle("baker/index.js")).match(/\w+\.wasm/g), ["baker.wasm"]);
});
