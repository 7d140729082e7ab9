/**
 * `waybake/nowasm` beside `easystarjs`, with the engine's compiler and without it, as on iOS.
 *
 *     npm run bench:nowasm
 *
 * It bakes the generated maps, and then runs `nowasm-race.ts` on them twice. Each query keeps its best time of three passes.
 */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { bakeLevel } from "waybake/baker";
import { generatedMaps } from "./maps.js";
import { levelOf } from "./race.js";

const folder = mkdtempSync(join(tmpdir(), "waybake-"));
try {
  for (const [name, cells] of generatedMaps())
    writeFileSync(join(folder, `${name}.nav`), (await bakeLevel(levelOf(cells))).bytes);
  // The loader of TypeScript needs WebAssembly itself.
  const outfile = join(folder, "race.cjs");
  await build({ entryPoints: ["bench/nowasm-race.ts"], bundle: true, platform: "node", outfile });
  console.log(
    `| map | engine | loading, ms | waybake/nowasm, µs | easystarjs, µs | speed-up |\n|---|---${"|--:".repeat(4)}|`,
  );
  for (const flags of [[], ["--jitless", "--no-expose-wasm"]]) {
    execFileSync(process.execPath, [...flags, outfile], { cwd: folder, stdio: "inherit" });
  }
} finally {
  rmSync(folder, { recursive: true });
}
