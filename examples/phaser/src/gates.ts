/** The map's doors, as gates that a click opens and shuts. */
import * as Phaser from "phaser";
import type { Door, NavMap } from "waybake/baker";
import { announce } from "./hud";

/** In pixels: how far beside a gate a click still counts. */
const REACH = 5;
const PLANK = 4;

/** Returns what draws it as it now stands. */
export function addGate(scene: Phaser.Scene, map: NavMap, door: Door): () => void {
  const box = Phaser.Geom.Rectangle.FromPoints(door.outlines.flat().map(({ x, y }) => [x, y]));
  const picture = scene.add.graphics().setDepth(-2);
  scene.add
    .zone(box.centerX, box.centerY, box.width + 2 * REACH, box.height + 2 * REACH)
    .setInteractive({ useHandCursor: true })
    .on("pointerdown", () => {
      // Movers notice by themselves, and find another way.
      map.setDoorOpen(door, !map.isDoorOpen(door));
      announce(`The ${door.name} is ${map.isDoorOpen(door) ? "open" : "shut"}.`);
    });
  return () => drawGate(picture, box, map.isDoorOpen(door));
}

/** An open gate shows only the plank at either end. */
function drawGate(picture: Phaser.GameObjects.Graphics, box: Phaser.Geom.Rectangle, isOpen: boolean): void {
  const isUpright = box.height > box.width;
  const planks = Math.round(Math.max(box.width, box.height) / PLANK);
  picture.clear();
  for (let plank = 0; plank < planks; plank++) {
    if (isOpen && plank > 0 && plank < planks - 1) continue;
    const [x, y] = isUpright ? [box.x, box.y + plank * PLANK] : [box.x + plank * PLANK, box.y];
    const [width, height] = isUpright ? [box.width, PLANK] : [PLANK, box.height];
    picture.fillStyle(0x3d2616).fillRect(x - 0.5, y - 0.5, width + 1, height + 1);
    picture.fillStyle(plank % 2 ? 0x9a6333 : 0xb57b42).fillRect(x + 0.5, y + 0.5, width - 1, height - 1);
  }
  if (!isOpen) picture.fillStyle(0xffd866).fillRect(box.centerX - 2, box.centerY - 2, 4, 4);
}
