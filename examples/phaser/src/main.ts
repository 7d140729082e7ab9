import * as Phaser from "phaser";
import { loadMap } from "waybake/baker";
import { announce } from "./hud";
import { TownScene } from "./scene";

try {
  const map = await loadMap("town.nav");
  const game = new Phaser.Game({
    parent: "game",
    pixelArt: true,
    backgroundColor: "#1d2b22",
    scale: {
      mode: Phaser.Scale.FIT,
      autoCenter: Phaser.Scale.CENTER_BOTH,
      width: map.bounds.max.x,
      height: map.bounds.max.y,
    },
    disableContextMenu: true,
    audio: { noAudio: true },
    scene: new TownScene(map),
  });
  // For the browser's console: try `game.scene.scenes[0].state.works.state.wood = 99`.
  Object.assign(window, { game });
} catch (error) {
  announce(String(error), Infinity);
  throw error;
}
