/**
 * Builds `dist/`: the WebAssembly modules, their glue, and the TypeScript round them.
 * It needs Node, Binaryen, and a Rust with the wasm32 target and the source of its standard library.
 */
import { chmodSync, cpSync, mkdirSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { writeCommonJs } from "./commonjs.js";
import { fitGlue } from "./glue.js";
import { shrink, shrinkThoroughly } from "./shrink.js";
import { run, withHelp } from "./tools.js";
import { translate } from "./translate.js";

const TARGET = "wasm32-unknown-unknown";
const PROFILE = "wasm";

interface Module {
  /** For Cargo. */
  flags: string[];
  /** For the last run of the compiler, which optimises the whole module. */
  rustc?: string[];
  /** Whether it is shipped as plain JavaScript. */
  isTranslated?: boolean;
}

/** Each was found by trial to make the download smaller. */
const SMALLEST_LLVM = [
  "-inline-threshold=25",
  "-jump-threading-threshold=12",
  "-disable-lsr",
  "-disable-licm-promotion",
  "-enable-pre=false",
  "-enable-load-pre=false",
];
const SMALLEST: Module = {
  flags: [
    "-Zprofile-rustflags",
    `--config=profile.${PROFILE}.opt-level="z"`,
    `--config=profile.${PROFILE}.package.waybake.rustflags=["-Zinline-mir=yes"]`,
  ],
  rustc: ["-Zinline-mir=yes", ...SMALLEST_LLVM.map((flag) => `-Cllvm-args=${flag}`)],
};

const MODULES: Record<string, Module> = {
  routes: SMALLEST,
  runtime: { flags: ["--features", "full"] },
  baker: { flags: ["--features", "baker"] },
  nowasm: { flags: ["--features", "edits"], isTranslated: true },
};

/**
 * A panic traps anyway, with a message that nobody can see. To leave all of that out, the standard library is compiled
 * again, by flags that Rust has not yet made stable. `.ci/js` names the release of Rust that they are tested with.
 */
const SILENT_PANICS = {
  cargo: ["-Zbuild-std=std,panic_abort", "-Zbuild-std-features=optimize_for_size"],
  rustc: ["-Zunstable-options", "-Cpanic=immediate-abort", "-Zlocation-detail=none"],
};

const root = resolve("../..");
// A folder of its own, since the Rust that has the target may not be the one that builds the rest.
const builds = join(process.env.CARGO_TARGET_DIR ?? join(root, "target"), "js");

/** They replace the user's own, which could ask for relaxed SIMD and so for results that differ between machines. */
const rustFlags = ({ isTranslated }: Module) => [
  // The translation is exact only for the first version of WebAssembly.
  isTranslated ? "-Ctarget-cpu=mvp" : "-Ctarget-feature=+simd128",
  // The baker's limits on nesting are set for a native thread's stack.
  "-Clink-arg=-zstack-size=2097152",
  `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=cargo`,
  ...SILENT_PANICS.rustc,
];

const generator = ["--manifest-path", "bindgen/Cargo.toml", "--target-dir", join(builds, "bindgen"), "--quiet"];

async function compileModules(): Promise<void> {
  const build = ["rustc", "--target", TARGET, "--profile", PROFILE, ...SILENT_PANICS.cargo];
  for (const [name, module] of Object.entries(MODULES)) {
    const env = { RUSTC_BOOTSTRAP: "1", CARGO_ENCODED_RUSTFLAGS: rustFlags(module).join("\x1f") };
    // Other flags in the same folder would have everything compiled anew at each build.
    const folder = module.isTranslated ? join(builds, "translated") : builds;
    const flags = [...module.flags, "--", ...(module.rustc ?? [])];
    await run("cargo", [...build, "--target-dir", folder, ...flags], env).catch(
      withHelp(`it needs Rust 1.92 or later: rustup target add ${TARGET} && rustup component add rust-src`),
    );
    cpSync(join(folder, TARGET, PROFILE, "waybake_js.wasm"), join(builds, `${name}.wasm`));
  }
}

async function generateGlue(name: string, { isTranslated = false }: Module): Promise<void> {
  await run("cargo", ["run", ...generator, "--", join(builds, `${name}.wasm`), "src/generated", name]);
  const module = `src/generated/${name}_bg.wasm`;
  const finish = isTranslated ? translate : name === "routes" ? shrinkThoroughly : shrink;
  const shortNames = await finish(module, `dist/${name}.wasm`).catch(
    withHelp("it needs wasm-opt and wasm2js, from Binaryen 121 or later"),
  );
  for (const file of ["wasm", "wasm.d.ts"]) rmSync(`src/generated/${name}_bg.${file}`);
  fitGlue(name, isTranslated, shortNames ?? undefined);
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
  await writeCommonJs();
  for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(join(root, licence), join("dist", licence));
  chmodSync("dist/command/main.js", 0o755);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
