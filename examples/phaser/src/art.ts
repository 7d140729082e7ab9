/** The figures' pixel art, as text: each letter is a colour. */
import * as Phaser from "phaser";
import type { Role } from "./battle";

type Palette = Record<string, string>;

/** A sheet holds these views, each standing and with either foot forward. */
export const VIEWS = { front: 0, back: 1, side: 2 } as const;
export const STRIDES = 3;

const BODIES = [
  "...oooooo... ..oHHHHHHo.. .ohHHhhhhho. .ohhhhhhhho. .ohssssssho. .ossossosso. ..osssssso.. ..occCCcco.. .occcCCccco. .osccccccso. ..obbbbbbo.. ..occcccco..",
  "...oooooo... ..oHHHHHHo.. .ohHHhhhhho. .ohhhhhhhho. .ohhhhhhhho. .ohhhhhhhho. ..oshhhhso.. ..occcccco.. .occcccccco. .osccccccso. ..obbbbbbo.. ..occcccco..",
  "...oooooo... ..oHHHHHHo.. .ohHHhhhhho. .ohhhhhhhho. .ohhhssssso. .ohhssssoso. ..ohssssso.. ...occcCo... ..occCccco.. ..occsccco.. ...obbbbo... ...occcco...",
];
const LEGS = [
  "...ollllo... ...oboobo... ....o..o....",
  "...ollllo... ...obo.oo... ....o.......",
  "...ollllo... ...oo.obo... .......o....",
];

const STAKES = `.oo..oo..oo..oo. oYyooYyooYyooYyo ${"owWoowWoowWoowWo ".repeat(4)}oooooooooooooooo orrrrrrrrrrrrrro oooooooooooooooo ${"owWoowWoowWoowWo ".repeat(5)}oooooooooooooooo orrrrrrrrrrrrrro oooooooooooooooo owWoowWoowWoowWo oooooooooooooooo`;

const COMMON = { o: "#2b1d26", b: "#5b3a24", l: "#4a4560", s: "#f3c79b" };
const PALETTES: Record<Role, Palette> = {
  swordsman: { ...COMMON, h: "#9aa5b5", H: "#dbe3ee", c: "#3559b5", C: "#f7ecd2" },
  archer: { ...COMMON, h: "#e8a91f", H: "#ffe27a", c: "#4f9be0", C: "#f7ecd2" },
  goblin: { ...COMMON, h: "#8c2420", H: "#c23b30", s: "#8fc04a", c: "#7a2a26", C: "#c23b30" },
  ogre: { ...COMMON, h: "#3a2f35", H: "#57494d", s: "#a58bc0", c: "#7a2a26", C: "#c23b30" },
};

/** The name of the sheet for a figure, which is painted when it is first asked for. */
export function sheetFor(scene: Phaser.Scene, role: Role): string {
  const frames = BODIES.flatMap((body) => LEGS.map((legs) => `${body} ${legs}`));
  return paint(scene, role, frames, PALETTES[role]);
}

export function palisadeSheet(scene: Phaser.Scene): string {
  return paint(scene, "palisade", [STAKES], {
    o: "#3d2616",
    w: "#b57b42",
    W: "#9a6333",
    y: "#dcb67a",
    Y: "#f0d6a0",
    r: "#7a4d26",
  });
}

function paint(scene: Phaser.Scene, name: string, frames: string[], palette: Palette): string {
  const pictures = frames.map((frame) => frame.split(" "));
  // A clear column between frames keeps them from bleeding into each other, and two rows below hold the shadow.
  const [width, height] = [pictures[0]?.[0]?.length ?? 0, (pictures[0]?.length ?? 0) + 2];
  const sheet = scene.textures.exists(name)
    ? null
    : scene.textures.createCanvas(name, (width + 1) * frames.length, height);
  if (!sheet) return name;
  const { context } = sheet;
  for (const [frame, rows] of pictures.entries()) {
    const left = frame * (width + 1);
    context.fillStyle = "#0002";
    context.fillRect(left + 1, height - 4, width - 2, 3);
    context.fillRect(left + 2, height - 5, width - 4, 5);
    for (const [y, row] of rows.entries()) {
      for (let x = 0; x < width; x++) {
        context.fillStyle = palette[row.charAt(x)] ?? "transparent";
        context.fillRect(left + x, y, 1, 1);
      }
    }
    sheet.add(frame, 0, left, 0, width, height);
  }
  sheet.refresh();
  return name;
}
