/** `play.ts ENTRY_POINT BLOB` prints the scripted game's hash. */
import { readFileSync } from "node:fs";
import type * as waybake from "waybake/nowasm";
import { play } from "./game.js";

const [entryPoint = "", blob = ""] = process.argv.slice(2);
const entry = (await import(entryPoint)) as typeof waybake;
await entry.init();
console.log(play(entry, readFileSync(blob)));
