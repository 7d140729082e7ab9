/** One of the WebAssembly modules, which starts when it is first needed. */
import { WaybakeError, messageOf } from "./error.js";
import { type Source, read } from "./source.js";

/**
 * Starts the module with these imports, on a platform that has a way of its own.
 *
 * @example
 * await init((imports) => WXWebAssembly.instantiate("wasm/runtime.wasm", imports));
 */
export type Instantiate = (imports: WebAssembly.Imports) => Started | Promise<Started>;

type Started = { readonly exports: object } | { readonly instance: { readonly exports: object } };

/** What `init` takes: where the `.wasm` file is, its bytes, the compiled module, or a function that starts it. */
export type Wasm = Source | WebAssembly.Module | Instantiate;

/** @internal What the build adds to the glue of each module. */
export interface Glue {
  imports(): WebAssembly.Imports;
  adopt(instance: { readonly exports: object }): unknown;
}

/** @internal */
export class Engine<Exports> {
  readonly #exports: Exports;
  readonly #glue: Glue;
  readonly #usualPlace: () => URL;
  #starting: Promise<void> | undefined;
  #isReady = false;

  /** `usualPlace` is a function because not every platform has `import.meta.url`. */
  constructor(glue: Glue, exports: Exports, usualPlace: () => URL) {
    this.#glue = glue;
    this.#exports = exports;
    this.#usualPlace = usualPlace;
  }

  get exports(): Exports {
    if (this.#isReady) return this.#exports;
    throw new WaybakeError("not_initialized", "waybake has not started: await init() from the same entry point first");
  }

  /** Later calls wait for the first, or try again if that has failed. */
  start(wasm?: Wasm): Promise<void> {
    return (this.#starting ??= this.#instantiate(wasm).catch((cause: unknown) => {
      this.#starting = undefined;
      if (cause instanceof WaybakeError && cause.code === "invalid") throw cause;
      const help =
        typeof WebAssembly === "undefined" && typeof wasm !== "function"
          ? 'there is no WebAssembly here, so import "waybake/nowasm"'
          : "give init() the URL or the bytes of the .wasm file that belongs to this entry point";
      throw new WaybakeError("load_failed", `cannot start waybake: ${messageOf(cause)}\n  help: ${help}`, { cause });
    }));
  }

  async #instantiate(wasm: Wasm = this.#usualPlace()): Promise<void> {
    const instantiate = typeof wasm === "function" ? (wasm as Instantiate) : await fromModule(wasm);
    const started = await instantiate(this.#glue.imports());
    this.#glue.adopt("instance" in started ? started.instance : started);
    this.#isReady = true;
  }
}

async function fromModule(wasm: Source | WebAssembly.Module): Promise<Instantiate> {
  const isCompiled = Object.prototype.toString.call(wasm) === "[object WebAssembly.Module]";
  const module = isCompiled ? wasm : await read(wasm as Source, "WebAssembly");
  return (imports) => WebAssembly.instantiate(module, imports);
}
