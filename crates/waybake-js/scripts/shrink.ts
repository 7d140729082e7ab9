/** Making a module compress as well as it can. */
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { nameFunctionsInOrder } from "./function-order.js";

const WASM_OPT = [
  // Inlining a function into its only caller saves bytes, but compresses worse. So does sharing code that is alike.
  "--one-caller-inline-max-function-size=0",
  "--skip-pass=merge-similar-functions",
  // The lowest addresses are the far end of the stack.
  "--low-memory-unused",
  "--zero-filled-memory",
];

/** They take ten times as long for a hundredth of the size. */
const RESTRUCTURE = ["--flatten", "--rereloop", "-Oz", "-Oz"];
const SKIPPED = ["local-cse", "code-folding", "merge-locals", "ssa-nomerge"].map((pass) => `--skip-pass=${pass}`);
const THOROUGH = [...SKIPPED, ...RESTRUCTURE, "--gufa", ...RESTRUCTURE];

const wasmOpt = async (...args: string[]) => (await promisify(execFile)("wasm-opt", args)).stdout;

export async function shrink(module: string, output: string): Promise<void> {
  await wasmOpt(module, ...WASM_OPT, "-Oz", "--strip-target-features", "--output", output);
}

/** The same at its best. It gives the short name that each import and export now has, by its long one. */
export async function shrinkThoroughly(module: string, output: string): Promise<Map<string, string>> {
  await wasmOpt(module, ...WASM_OPT, ...THOROUGH, "--output", output);
  writeFileSync(output, nameFunctionsInOrder(readFileSync(output)));
  const passes = ["--reorder-functions-by-name", "--minify-imports-and-exports-and-modules", "--strip-target-features"];
  const renamed = await wasmOpt(output, ...passes, "--output", output);
  return new Map([...renamed.matchAll(/^(\S+) => (\S+)$/gm)].map(([, long = "", short = ""]) => [long, short]));
}
