import { Engine } from "../engine.js";
import { glue, bakeLevel, bakeMap, initConfig, loadMap, planBakes } from "../generated/baker.js";

const functions = { bakeLevel, bakeMap, initConfig, loadMap, planBakes };

export const engine = new Engine(glue, functions, () => new URL("../baker.wasm", import.meta.url));
