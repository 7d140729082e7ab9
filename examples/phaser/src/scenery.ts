/** Draws data/town.tmx. Phaser reads only Tiled's JSON, so this reads the little of TMX that the town uses. */
import * as Phaser from "phaser";
import townXml from "../../../data/town.tmx?raw";

const IMAGES = import.meta.glob<string>("../../../data/tilesets/*.png", { eager: true, import: "default" });
const TILESETS = import.meta.glob<string>("../../../data/tilesets/*.tsx", {
  eager: true,
  import: "default",
  query: "?raw",
});

const parse = (xml = "") => new DOMParser().parseFromString(xml, "text/xml").documentElement;
const numberOf = (element: Element, name: string) => Number(element.getAttribute(name));

const town = parse(townXml);
const tilesets = [...town.querySelectorAll("tileset")].map((reference) => {
  const path = `../../../data/${reference.getAttribute("source") ?? ""}`;
  const tileset = parse(TILESETS[path]);
  return {
    name: tileset.getAttribute("name") ?? "",
    image: IMAGES[path.replace(/tsx$/, "png")],
    firstGid: numberOf(reference, "firstgid"),
    frameWidth: numberOf(tileset, "tilewidth"),
    frameHeight: numberOf(tileset, "tileheight"),
  };
});

const props = [...town.querySelectorAll("object[gid]")].map((object) => {
  const tile = tileOf(numberOf(object, "gid"));
  return { x: numberOf(object, "x"), y: numberOf(object, "y"), tile, isTree: tile[0] === "props" && tile[1] < 5 };
});

/** The foot of each tree's trunk. */
export const TREES = props.filter((prop) => prop.isTree).map(({ x, y }) => ({ x: x + 16, y: y - 13 }));

export function loadScenery(scene: Phaser.Scene): void {
  for (const { name, image, frameWidth, frameHeight } of tilesets) {
    scene.load.spritesheet(name, image, { frameWidth, frameHeight });
  }
}

/** Returns the sprites of the {@link TREES}. */
export function drawScenery(scene: Phaser.Scene): Phaser.GameObjects.Image[] {
  scene.add.image(0, 0, paintGround(scene)).setOrigin(0).setDepth(-10);
  // Whatever stands further down the screen is in front. A tile's foot is a little above its lower edge.
  const draw = ({ x, y, tile }: (typeof props)[number]) =>
    scene.add
      .image(x, y, ...tile)
      .setOrigin(0, 1)
      .setDepth(y - 10);
  props.filter((prop) => !prop.isTree).forEach(draw);
  return props.filter((prop) => prop.isTree).map(draw);
}

/** The tile layers never change, so they become one picture. */
function paintGround(scene: Phaser.Scene): Phaser.Textures.Texture {
  const [columns, side] = [numberOf(town, "width"), numberOf(town, "tilewidth")];
  const ground = scene.textures.createCanvas("painted ground", columns * side, numberOf(town, "height") * side);
  if (!ground) throw new Error("the ground has been painted already");
  for (const layer of town.querySelectorAll("layer data")) {
    for (const [index, gid] of layer.textContent.split(",").map(Number).entries()) {
      if (gid > 0)
        ground.drawFrame(...tileOf(gid), (index % columns) * side, Math.floor(index / columns) * side, false);
    }
  }
  return ground.refresh();
}

function tileOf(gid: number): [texture: string, frame: number] {
  const tileset = tilesets.filter(({ firstGid }) => firstGid <= gid).at(-1);
  if (!tileset) throw new Error(`no tileset holds tile ${gid}`);
  return [tileset.name, gid - tileset.firstGid];
}
