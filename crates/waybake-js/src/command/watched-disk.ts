import * as fs from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { Disk } from "../baker/files.js";

/** The disk, remembering every file and folder that was asked for, found or not, to tell when one changes. */
export class WatchedDisk extends Disk {
  readonly #stamps = new Map<string, string>();

  constructor() {
    super(fs);
  }

  override read(path: string): Uint8Array | undefined {
    this.#watch(path);
    return super.read(path);
  }

  override list(folder: string): string[] | undefined {
    this.#watch(folder);
    return super.list(folder);
  }

  write(path: string, bytes: Uint8Array): void {
    if (!this.details(dirname(path))) fs.mkdirSync(dirname(path), { recursive: true });
    // Renaming would replace a device itself.
    if (this.details(path)?.isFile() === false) fs.writeFileSync(path, bytes);
    else writeFileAtomic.sync(path, Buffer.from(bytes));
    // What the baker itself writes is no reason to bake again.
    this.#stamps.delete(path);
  }

  create(path: string, bytes: Uint8Array): boolean {
    try {
      fs.writeFileSync(path, bytes, { flag: "wx" });
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
      throw error;
    }
  }

  /** It compares times and sizes. That also works on network drives, and for editors that save by renaming. */
  hasChanged(): boolean {
    return [...this.#stamps].some(([path, before]) => stamp(path) !== before);
  }

  #watch(path: string): void {
    if (!this.#stamps.has(path)) this.#stamps.set(path, stamp(path));
  }
}

function stamp(path: string): string {
  try {
    const { mtimeMs, size } = fs.statSync(path);
    return [mtimeMs, size].join();
  } catch {
    return "missing";
  }
}
