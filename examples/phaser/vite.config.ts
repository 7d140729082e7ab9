import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  // The town and the package are elsewhere in the repository. A game of your own needs no config.
  server: { fs: { allow: [".", "../../data", "../../crates/waybake-js"] } },
  build: { chunkSizeWarningLimit: 2000 },
});
