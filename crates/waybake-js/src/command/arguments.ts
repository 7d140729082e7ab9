/** The command line, which is that of the native `waybake bake` and `waybake init`. */
import { parseArgs } from "node:util";
import { withSlashes } from "../baker/files.js";

export const USAGE = `Bake Tiled maps into blobs

Usage: waybake bake [OPTIONS] <MAP>...
       waybake init [-o FILE | --print] <MAP>...  Write a waybake.toml from what the maps hold

Arguments:
  <MAP>...  Tiled maps (.tmx, .tmj, .json) and worlds (.world), Moving AI maps (.map), or folders of them

Options:
  -o, --output <OUT>    The blob, or a folder for the blobs [default: beside each map, ending in .nav]
      --radius <PX>     The radius of the first profile [default: the config's, or 0]
      --grid-cell <PX>  Also bake a grid with cells of this size, or with "tile" of the map's own tiles
      --config <FILE>   The config [default: waybake.toml beside the map, or above it]
      --watch           Bake again whenever a map, or a file that it uses, is saved
      --check           Write nothing, and fail if a blob is missing or stale
      --force           Bake even what is up to date
      --json            Print each result as a line of JSON
  -h, --help            Print help
  -V, --version         Print version

The other commands, such as view and render, come with \`cargo install waybake-cli\`.`;

const OPTIONS = {
  output: { type: "string", short: "o" },
  radius: { type: "string" },
  "grid-cell": { type: "string" },
  config: { type: "string" },
  watch: { type: "boolean" },
  check: { type: "boolean" },
  force: { type: "boolean" },
  print: { type: "boolean" },
  json: { type: "boolean" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "V" },
} as const;

const INIT_FLAGS = ["output", "print", "json"];

export type Arguments = ReturnType<typeof readArguments>;

/** Throws if they make no sense. */
export function readArguments(args: string[]) {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [command, ...maps] = positionals;
  if (!values.help && !values.version) {
    if (command !== "bake" && command !== "init")
      throw new Error("the npm package has two commands: waybake bake <MAP>... and waybake init <MAP>...");
    const allowed = (flag: string) => (command === "init" ? INIT_FLAGS.includes(flag) : flag !== "print");
    const stray = Object.keys(values).find((flag) => !allowed(flag));
    if (stray) throw new Error(`--${stray} cannot be used with ${command}`);
    if (values.print && values.output) throw new Error("--print cannot be used with --output");
    if (maps.length === 0) throw new Error("name a map, or a folder of maps");
    if (values.check && (values.watch ?? values.force))
      throw new Error("--check cannot be used with --watch or --force");
  }
  return {
    ...values,
    command,
    maps: maps.map(withSlashes),
    output: values.output && withSlashes(values.output),
    config: values.config && withSlashes(values.config),
    radius: pixels("--radius", values.radius, "0 or more", (radius) => radius >= 0),
    gridCell:
      values["grid-cell"] === "tile"
        ? ("tile" as const)
        : pixels("--grid-cell", values["grid-cell"], "above 0", (cell) => cell > 0),
  };
}

function pixels(flag: string, text: string | undefined, expected: string, isAllowed: (value: number) => boolean) {
  if (text === undefined) return undefined;
  const value = text.trim() === "" ? NaN : Number(text);
  if (Number.isFinite(value) && isAllowed(value)) return value;
  throw new Error(`invalid value '${text}' for ${flag}: it must be a number, ${expected}`);
}
