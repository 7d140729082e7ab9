import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import assert from "node:assert/strict";
import { PACKAGE, REPOSITORY, bakeTown, scratchFolder } from "./support.js";

const cwd = scratchFolder();
for (const folder of ["assets", "node_modules"]) mkdirSync(join(cwd, folder));
symlinkSync(PACKAGE, join(cwd, "node_modules/waybake"), "junction");
writeFileSync(join(cwd, "assets/town.nav"), await bakeTown());

const manual = ["docs/javascript.md", "docs/javascript-crowds.md", "docs/javascript-baking.md"];
for (const pages of [manual, ["crates/waybake-js/README.md"]]) {
  test(`the examples in ${pages.join(", ")} pass a strict type check, and run`, () => {
    const text = pages.map((page) => readFileSync(join(REPOSITORY, page), "utf8")).join("");
    const examples = text.match(/(?<=```ts\n)[^]*?(?=```)/g) ?? [];
    const script = examples.join("\n");
    assert.match(script, /loadMap/);
    writeFileSync(join(cwd, "page.mts"), script);
    const node = (...args: string[]) => execFileSync(process.execPath, args, { cwd, encoding: "utf8" });
    // The package's own declarations are checked too, with none of Node's types at hand.
    const flags = "--strict --module nodenext --target es2022 --skipDefaultLibCheck".split(" ");
    node(join(PACKAGE, "node_modules/typescript/bin/tsc"), ...flags, "page.mts");
    assert.match(node("page.mjs"), /x: 904, y: 128/);
  });
}
