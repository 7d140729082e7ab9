import { Engine } from "../engine.js";
import start, { bakeLevel, bakeMap, initConfig, loadMap, planBakes } from "../generated/baker.js";

const exports = { bakeLevel, bakeMap, initConfig, loadMap, planBakes };

export const engine = new Engine(start, exports, () => new URL("../baker.wasm", import.meta.url));
