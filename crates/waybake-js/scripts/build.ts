/**
 * Builds `dist/`: both WebAssembly modules, their glue, and the TypeScript round them.
 * It needs Node and a Rust with the wasm32 target.
 */
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const MODULES = { runtime: [], baker: ["--features", "baker"] };

const profile = "wasm";
const root = resolve("../..");
// A folder of its own, since the Rust that has the target may not be the one that builds the rest.
const builds = join(process.env.CARGO_TARGET_DIR ?? join(root, "target"), "js");

/** They replace the user's own, which could ask for relaxed SIMD and so for results that differ between machines. */
const rustFlags = [
  "-Ctarget-feature=+simd128",
  // The baker's limits on nesting are set for a native thread's stack.
  "-Clink-arg=-zstack-size=2097152",
  `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=cargo`,
];

function run(program: string, args: string[], env: Record<string, string> = {}): void {
  execFileSync(program, args, { stdio: "inherit", env: { ...process.env, ...env } });
}

function buildModule(name: string, features: string[]): void {
  const build = ["build", "--target", TARGET, "--profile", profile, "--target-dir", builds, ...features];
  run("cargo", build, { CARGO_ENCODED_RUSTFLAGS: rustFlags.join("\x1f") });
  const generator = [
    "run",
    "--quiet",
    "--manifest-path",
    "bindgen/Cargo.toml",
    "--target-dir",
    join(builds, "bindgen"),
  ];
  run("cargo", [...generator, "--", join(builds, TARGET, profile, "waybake_js.wasm"), "src/generated", name]);
  rmSync(`src/generated/${name}_bg.wasm.d.ts`);
  renameSync(`src/generated/${name}_bg.wasm`, `dist/${name}.wasm`);
}

/** The generator names `host.js` once for each function that it imports, and bundlers warn of the repeated key. */
function copyGlue(name: string): void {
  const glue = readFileSync(`src/generated/${name}.js`, "utf8");
  writeFileSync(
    `dist/generated/${name}.js`,
    glue.replace(/^(?:import \* as|\s*"\.\.\/host\.js":) import(?!1\b)\d+\b.*\n/gm, ""),
  );
}

try {
  for (const folder of ["dist", "src/generated"]) rmSync(folder, { recursive: true, force: true });
  mkdirSync("dist/generated", { recursive: true });
  for (const [name, features] of Object.entries(MODULES)) buildModule(name, features);
  run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "src"]);
  for (const name of Object.keys(MODULES)) copyGlue(name);
  for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(join(root, licence), join("dist", licence));
  chmodSync("dist/command/main.js", 0o755);
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : String(error)}`);
  console.error(`  help: the build needs Rust, and its WebAssembly target: rustup target add ${TARGET}`);
  process.exitCode = 1;
}
