// Bundles src/ into generated/, which is committed so that `cargo install` needs no Node.
// With --check it writes nothing, and fails if generated/ is not what it would write.

import { build } from "esbuild";
import { readFileSync } from "node:fs";

const isCheck = process.argv.includes("--check");
const { outputFiles = [] } = await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: { page: "src/main.ts", painter: "src/painter/main.ts" },
  outdir: "generated",
  banner: { js: "// @generated from ../src by `npm run build`. Do not edit." },
  bundle: true,
  minify: true,
  target: "es2022",
  write: !isCheck,
});

for (const { path } of outputFiles.filter(({ path, text }) => readFileSync(path, "utf8") !== text)) {
  console.error(`${path} is stale: run \`npm run build\` and commit the result`);
  process.exitCode = 1;
}
