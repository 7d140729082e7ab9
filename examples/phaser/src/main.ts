import * as Phaser from "phaser";
import { loadMap } from "waybake";
import { announce } from "./hud";
import { TownScene } from "./scene";

try {
  const map = await loadMap("town.nav");
  const game = new Phaser.Game({
    parent: "game",
    pixelArt: true,
    backgroundColor: "#1d2b22",
    scale: { mode: Phaser.Scale.RESIZE },
    audio: { noAudio: true },
    input: { windowEvents: false },
    scene: new TownScene(map),
  });
  // For the browser's console: try `game.scene.scenes[0].town.hero.goTo({ x: 904, y: 128 })`.
  Object.assign(window, { game });
} catch (error) {
  announce(String(error), Infinity);
  throw error;
}
