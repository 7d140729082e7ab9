/** What a release declared keeps compiling, and what it exported is still there to import. */
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import ts from "typescript";
import { Comparison } from "./compatibility.js";
import { PACKAGE, REPOSITORY, scratchFolder } from "./support.js";

const FROZEN = join(REPOSITORY, "data/frozen/api");
const OPTIONS: ts.CompilerOptions = { strict: true, module: ts.ModuleKind.NodeNext, types: [] };

interface Manifest {
  exports: Record<string, unknown>;
  bin: Record<string, string>;
}

const manifestIn = (folder: string) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Manifest;

/** The declarations that a program gets when it imports from the package in a folder. Other exports have none. */
function declarationsOf(specifier: string, folder: string): string | undefined {
  const importer = join(folder, "program.mts");
  const found = ts.resolveModuleName(specifier, importer, OPTIONS, ts.sys, undefined, undefined, ts.ModuleKind.ESNext);
  return found.resolvedModule?.resolvedFileName.match(/.*\.d\.[cm]?ts$/)?.[0];
}

const releases = readdirSync(FROZEN, { withFileTypes: true }).filter((entry) => entry.isDirectory());
assert.notEqual(releases.length, 0);

for (const { name: version } of releases) {
  const folder = join(FROZEN, version, "npm");
  const [released, current] = [manifestIn(folder), manifestIn(PACKAGE)];

  test(`the entry points and the command of ${version} are still there`, () => {
    for (const path of Object.keys(released.exports)) assert.ok(path in current.exports, `${path} is gone`);
    for (const name of Object.keys(released.bin)) assert.ok(name in current.bin, `the command ${name} is gone`);
  });

  test(`a program that was written against ${version} compiles and finds its imports`, async () => {
    const entryPoints = Object.keys(released.exports).flatMap((path) => {
      const specifier = path.replace(".", "waybake");
      const old = declarationsOf(specifier, folder);
      if (!old) return [];
      const current = declarationsOf(specifier, PACKAGE) ?? assert.fail(`${specifier} has no declarations`);
      return [{ specifier, old, current }];
    });
    assert.notEqual(entryPoints.length, 0);
    const files = entryPoints.flatMap(({ old, current }) => [old, current]);
    const comparison = new Comparison(ts.createProgram(files, OPTIONS));
    const breaks: string[] = [];
    for (const { specifier, old, current } of entryPoints) {
      breaks.push(...comparison.modules(old, current).map((fault) => `${specifier}: ${fault}`));
      const module = (await import(specifier)) as object;
      for (const [name, { flags }] of comparison.exportsOf(old)) {
        if (flags & ts.SymbolFlags.Value && !(name in module)) breaks.push(`${specifier}: ${name} cannot be imported`);
      }
    }
    assert.deepEqual(breaks, []);
  });
}

const SAMPLE = `
  export interface Options { snap?: boolean; grid?: 4 | 8 }
  export type Status = "idle" | "moving";
  export declare class Unit {
    #private;
    constructor(name: string);
    get status(): Status;
    get ends(): readonly [from: Unit, to: Unit];
    walk(goal: { x: number }, options?: Options): { length: number }[];
  }
  export declare function load(path: string | URL): Promise<Unit>;`;

const BREAKS = [
  ["export declare function load", "declare function load"],
  ["snap?: boolean;", ""],
  ["snap?: boolean;", "snap: boolean | undefined;"],
  ["snap?: boolean;", "snap?: boolean; floor: string;"],
  ["4 | 8", "4"],
  ['"idle" | ', '"resting" | '],
  ["(): Status", "(): Status | undefined"],
  ["constructor", "private constructor"],
  ["name: string", "name: string, team: number"],
  ["{ x: number }", "{ x: number; y: number }"],
  ["{ length: number }", "{ length: string }"],
  ["{ length: number }[]", "readonly { length: number }[]"],
  ["string | URL", "URL"],
  ["Promise<Unit>", "Unit"],
  ["get status(): Status;", ""],
  [", to: Unit]", "]"],
  ["to: Unit]", "to: string]"],
] as const;

const ADDITIONS = [
  ["snap?: boolean;", "snap?: boolean; floor?: string;"],
  ["4 | 8", "4 | 6 | 8"],
  ['"idle" | ', '"idle" | "waiting" | '],
  ["name: string", "label: string, team?: number"],
  ["{ length: number }", "{ length: number; cost: number }"],
  ["#private;", "#private; stop(): void; walk(): void;"],
  ["string | URL", "string | URL | Response"],
] as const;

const scratch = scratchFolder();

test("the comparison tells breaks from additions", () => {
  const write = (name: string, text: string) => {
    const file = join(scratch, `${name}.d.mts`);
    writeFileSync(file, `${text}\nexport {};`);
    return file;
  };
  const sample = write("sample", SAMPLE);
  const edits = [...BREAKS, ...ADDITIONS].map(([old, edited], index) => ({
    edit: `${old} -> ${edited}`,
    file: write(String(index), SAMPLE.replace(old, edited)),
    isBreak: index < BREAKS.length,
  }));
  const comparison = new Comparison(ts.createProgram([sample, ...edits.map(({ file }) => file)], OPTIONS));
  for (const { edit, file, isBreak } of edits) assert.equal(comparison.modules(sample, file).length > 0, isBreak, edit);
});
