/** Where the baker gets its files. It spells every path with `/`, and turns what is thrown here into its own errors. */
import type * as NodeFiles from "node:fs";
import { type Bytes, toBytes } from "../source.js";

/** The JavaScript side of the Rust trait of that name. */
export interface Files {
  /** Gives nothing if there is no such file. */
  read(path: string): Uint8Array | undefined;
  /** Replaces a file in one step, making its folder if need be. */
  write?(path: string, bytes: Uint8Array): void;
  /** Writes a new file. Gives false, and changes nothing, if there is one already. */
  create?(path: string, bytes: Uint8Array): boolean;
  /** The names in a folder, or nothing for anything else. */
  list(folder: string): string[] | undefined;
  /** The same, where a change to the folder is no reason to bake again. */
  listUnwatched(folder: string): string[] | undefined;
  /** The path of a folder from the root, with links followed, if it is known. */
  fullPath(folder: string): string | undefined;
}

const isWindows = () => (globalThis as { process?: { platform?: string } }).process?.platform === "win32";

/** A backslash can be part of a name everywhere but on Windows. */
export function withSlashes(path: string): string {
  return isWindows() ? path.replaceAll("\\", "/") : path;
}

/** Files that the game holds. */
export class Memory implements Files {
  readonly #files = new Map<string, Uint8Array>();

  constructor(files: Readonly<Record<string, string | Bytes>>) {
    for (const [path, content] of Object.entries(files)) {
      const bytes = typeof content === "string" ? new TextEncoder().encode(content) : toBytes(content, `file ${path}`);
      this.#files.set(shortest(path), bytes);
    }
  }

  read(path: string): Uint8Array | undefined {
    return this.#files.get(shortest(path));
  }

  list(): undefined {}

  /** The files in a folder, among which the baker looks for a Tiled project. */
  listUnwatched(folder: string): string[] {
    const start = shortest(folder) && `${shortest(folder)}/`;
    const below = [...this.#files.keys()].filter((path) => path.startsWith(start));
    return below.map((path) => path.slice(start.length)).filter((name) => !name.includes("/"));
  }

  fullPath(): undefined {}
}

/** So that `maps/../tiles.tsx` and `./tiles.tsx` are one file. */
function shortest(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

/** Node's file system, for reading. Only the command writes, so that a browser's bundle needs nothing of Node. */
export class Disk implements Files {
  readonly #fs: typeof NodeFiles;

  constructor(fs: typeof NodeFiles) {
    this.#fs = fs;
  }

  read(path: string): Uint8Array | undefined {
    const details = this.details(path);
    if (!details) return undefined;
    // A map can name any path, and a pipe or a device might never end.
    if (!details.isFile()) throw new Error(details.isDirectory() ? "it is a folder" : "it is not a plain file");
    return this.#fs.readFileSync(path);
  }

  list(folder: string): string[] | undefined {
    return this.listUnwatched(folder);
  }

  listUnwatched(folder: string): string[] | undefined {
    return this.details(folder)?.isDirectory() ? this.#fs.readdirSync(folder) : undefined;
  }

  fullPath(folder: string): string {
    return withSlashes(this.#fs.realpathSync(folder || "."));
  }

  /** Gives nothing if there is no such file. */
  protected details(path: string): NodeFiles.Stats | undefined {
    try {
      return this.#fs.statSync(path);
    } catch (error) {
      if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
      throw error;
    }
  }
}
