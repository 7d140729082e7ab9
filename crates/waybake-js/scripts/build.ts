/**
 * Builds `dist/`: the WebAssembly modules, their glue, and the TypeScript round them.
 * It needs Node, `wasm-opt`, and a Rust with the wasm32 target and the source of its standard library.
 */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const PROFILE = "wasm";

interface Module {
  /** For Cargo. */
  flags: string[];
  /** The beginnings of the names of functions that are linked in, and of no use. */
  dead: string[];
}

const MODULES: Record<string, Module> = {
  // Only a mover's error prints a float.
  routes: { flags: ["--config", `profile.${PROFILE}.opt-level="z"`], dead: ["core::fmt::float::"] },
  runtime: { flags: ["--features", "full"], dead: [] },
  baker: { flags: ["--features", "baker"], dead: [] },
};

/**
 * A panic traps anyway, with a message that nobody can see. To leave all of that out, the standard library is compiled
 * again, by flags that Rust has not yet made stable. `.ci/js` names the release of Rust that they are tested with.
 */
const SILENT_PANICS = {
  cargo: ["-Zbuild-std=std,panic_abort", "-Zbuild-std-features=optimize_for_size"],
  rustc: ["-Zunstable-options", "-Cpanic=immediate-abort", "-Zlocation-detail=none"],
};

const WASM_OPT = [
  "-Oz",
  // Inlining a function into its only caller saves bytes, but compresses worse.
  "--one-caller-inline-max-function-size=0",
  // The lowest addresses are the far end of the stack.
  "--low-memory-unused",
  "--zero-filled-memory",
  "--strip-target-features",
];

const root = resolve("../..");
// A folder of its own, since the Rust that has the target may not be the one that builds the rest.
const builds = join(process.env.CARGO_TARGET_DIR ?? join(root, "target"), "js");

/** They replace the user's own, which could ask for relaxed SIMD and so for results that differ between machines. */
const rustFlags = [
  "-Ctarget-feature=+simd128",
  // The baker's limits on nesting are set for a native thread's stack.
  "-Clink-arg=-zstack-size=2097152",
  `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=cargo`,
  ...SILENT_PANICS.rustc,
];

const generator = ["--manifest-path", "bindgen/Cargo.toml", "--target-dir", join(builds, "bindgen"), "--quiet"];

async function run(program: string, args: string[], env: Record<string, string> = {}): Promise<void> {
  const child = spawn(program, args, { stdio: "inherit", env: { ...process.env, ...env } });
  const [status] = (await once(child, "exit")) as [number | null];
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed`);
}

function withHelp(help: string): (error: unknown) => never {
  return (error) => {
    throw new Error(`${String(error)}\n  help: ${help}`);
  };
}

async function compileModules(): Promise<void> {
  const build = ["build", "--target", TARGET, "--profile", PROFILE, "--target-dir", builds, ...SILENT_PANICS.cargo];
  const env = { RUSTC_BOOTSTRAP: "1", CARGO_ENCODED_RUSTFLAGS: rustFlags.join("\x1f") };
  for (const [name, { flags }] of Object.entries(MODULES)) {
    await run("cargo", [...build, ...flags], env).catch(
      withHelp(`it needs Rust 1.92 or later: rustup target add ${TARGET} && rustup component add rust-src`),
    );
    cpSync(join(builds, TARGET, PROFILE, "waybake_js.wasm"), join(builds, `${name}.wasm`));
  }
}

async function generateGlue(name: string, { dead }: Module): Promise<void> {
  await run("cargo", ["run", ...generator, "--", join(builds, `${name}.wasm`), "src/generated", name, ...dead]);
  await run("wasm-opt", [`src/generated/${name}_bg.wasm`, ...WASM_OPT, "--output", `dist/${name}.wasm`]).catch(
    withHelp("it needs wasm-opt, from Binaryen 121 or later"),
  );
  for (const file of ["wasm", "wasm.d.ts"]) rmSync(`src/generated/${name}_bg.${file}`);
  copyGlue(name);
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
  // Cargo makes a missing folder by renaming another over it, so two at once would trip each other up.
  mkdirSync(builds, { recursive: true });
  // A module is optimised on one core, which leaves another for the generator.
  await Promise.all([compileModules(), run("cargo", ["build", ...generator])]);
  for (const folder of ["dist", "src/generated"]) rmSync(folder, { recursive: true, force: true });
  mkdirSync("dist/generated", { recursive: true });
  await Promise.all(Object.entries(MODULES).map(([name, module]) => generateGlue(name, module)));
  await run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "src"]);
  for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(join(root, licence), join("dist", licence));
  chmodSync("dist/command/main.js", 0o755);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
