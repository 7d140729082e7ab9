import { type Source } from "./source.js";
export type Instantiate = (imports: WebAssembly.Imports) => Started | Promise<Started>;
type Started = {
    readonly exports: object;
} | {
    readonly instance: {
        readonly exports: object;
    };
};
export type Wasm = Source | WebAssembly.Module | Instantiate;
export {};
