/** One of the WebAssembly modules, which starts when it is first needed. */
import { WaybakeError, messageOf } from "./error.js";
import { type Source, read } from "./source.js";

interface Glue {
  default(options: { module_or_path: Uint8Array | WebAssembly.Module }): Promise<unknown>;
}

export class Engine<Exports> {
  readonly #exports: Exports;
  readonly #start: Glue["default"];
  readonly #usualPlace: () => URL;
  #starting: Promise<void> | undefined;
  #isReady = false;

  /** `usualPlace` is a function because not every platform has `import.meta.url`. */
  constructor(start: Glue["default"], exports: Exports, usualPlace: () => URL) {
    this.#start = start;
    this.#exports = exports;
    this.#usualPlace = usualPlace;
  }

  get exports(): Exports {
    if (this.#isReady) return this.#exports;
    throw new WaybakeError("not_initialized", "waybake has not started: await init() from the same entry point first");
  }

  /** Later calls wait for the first, or try again if that has failed. */
  start(wasm?: Source | WebAssembly.Module): Promise<void> {
    return (this.#starting ??= this.#instantiate(wasm).catch((error: unknown) => {
      this.#starting = undefined;
      throw error;
    }));
  }

  async #instantiate(wasm: Source | WebAssembly.Module = this.#usualPlace()): Promise<void> {
    const isCompiled = Object.prototype.toString.call(wasm) === "[object WebAssembly.Module]";
    const module = isCompiled ? wasm : await read(wasm as Source, "WebAssembly");
    try {
      await this.#start({ module_or_path: module });
    } catch (cause) {
      const help = "give init() the URL or the bytes of the .wasm file that belongs to this entry point";
      throw new WaybakeError("load_failed", `cannot start waybake: ${messageOf(cause)}\n  help: ${help}`, { cause });
    }
    this.#isReady = true;
  }
}
