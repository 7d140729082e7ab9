/** Getting bytes in a browser and in Node alike. */
import { WaybakeError, invalid, messageOf } from "./error.js";

/** Bytes in memory. */
export type Bytes = ArrayBuffer | ArrayBufferView;

/** Where a file comes from: a URL, a path in Node, the answer of a `fetch`, or its bytes. */
export type Source = string | URL | Response | Bytes;

/** @internal Node's files. They are not imported, so that a bundler finds nothing of Node's here. */
export function nodeFiles() {
  const { process } = globalThis as { process?: Partial<NodeJS.Process> };
  return process?.getBuiltinModule?.("node:fs");
}

/** @internal */
export function toBytes(bytes: Bytes, what: string): Uint8Array {
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (typeof (bytes as Partial<ArrayBuffer> | undefined)?.byteLength === "number") return new Uint8Array(bytes);
  throw invalid(what, "an ArrayBuffer or a typed array");
}

/** @internal */
export async function read(source: Source, what: string): Promise<Uint8Array> {
  const failed = (name: string) => (cause: unknown) => {
    throw new WaybakeError("load_failed", `cannot load ${name}: ${messageOf(cause)}`, { cause });
  };
  if (isPlace(source)) return readPlace(source).catch(failed(source.toString()));
  if (isResponse(source)) return readResponse(source).catch(failed(source.url || `the ${what}`));
  return toBytes(source, what);
}

// Some engines' native builds have neither class.
const isPlace = (source: Source): source is string | URL =>
  typeof source === "string" || (typeof URL === "function" && source instanceof URL);
const isResponse = (source: Source): source is Response => typeof Response === "function" && source instanceof Response;

async function readPlace(place: string | URL): Promise<Uint8Array> {
  // One letter before a colon is a drive, not a scheme.
  const scheme = /^([a-z][a-z\d+.-]+):/i.exec(place.toString())?.[1];
  const files = nodeFiles();
  if (files && scheme === "file") return files.promises.readFile(new URL(place));
  // A page in Electron has Node's files too, and still means a URL.
  if (files && !scheme && typeof location === "undefined") return files.promises.readFile(place);
  return readResponse(await fetch(place));
}

async function readResponse(response: Response): Promise<Uint8Array> {
  if (!response.ok) throw new Error(`the server answered ${String(response.status)}`);
  return new Uint8Array(await response.arrayBuffer());
}
