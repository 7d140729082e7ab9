/** The figures' pixel art, as text: each letter is a colour. */
import * as Phaser from "phaser";
import type { Role } from "./town";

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

const FLEECE = "...ooooo.... ..owwwwwooo. .owwwwwwoffo owwwwwwwofeo owwwwwwwwffo oWwwwwwwWoo. .oWWWWWWWo..";
const HOOVES = ["..ofooofo... ...o...o....", ".ofo.ooofo.. ..o.....o...", "...ofofo.... ....o.o....."];
const COIN = "..oooo.. .oYYyyo. oYYyyyyo oYyydyyo oyyydyyo oyyydydo oyyyyydo .oyyddo. ..oooo..";

const COMMON = { o: "#2b1d26", b: "#5b3a24", l: "#4a4560", s: "#f3c79b" };
const STEEL = { h: "#9aa5b5", H: "#dbe3ee" };
const HAIRS = ["#6b4226", "#e0b552", "#3a2f35", "#b5562b", "#cfcac2"];
const SKINS = ["#f3c79b", "#d9a06b", "#96603c"];
const TUNICS = ["#5f9e58", "#c9803d", "#8f68b0", "#d9c9a3", "#3f9c9a", "#d4789a", "#85624a", "#e3c14f"];

const lighter = (colour = "") => Phaser.Display.Color.HexStringToColor(colour).lighten(14).rgba;

function paletteOf(role: Role, variant: number): Palette {
  if (role === "hero") return { ...COMMON, h: "#e8a91f", H: "#ffe27a", c: "#d6322e", C: "#ffe27a" };
  if (role === "escort") return { ...COMMON, ...STEEL, c: "#b72f33", C: "#f7ecd2" };
  if (role === "guard") return { ...COMMON, ...STEEL, c: "#3559b5", C: "#f7ecd2" };
  const [h = "", s = "", c = ""] = [HAIRS, SKINS, TUNICS].map((colours) => colours[variant % colours.length]);
  return { ...COMMON, h, H: lighter(h), s, c, C: lighter(c) };
}

/** The name of the sheet for a figure, which is painted when it is first asked for. */
export function sheetFor(scene: Phaser.Scene, role: Role, variant: number): string {
  if (role === "sheep") {
    const frames = BODIES.flatMap(() => HOOVES.map((hooves) => `${FLEECE} ${hooves}`));
    return paint(scene, role, frames, { ...COMMON, w: "#fbf7ee", W: "#d5cec4", f: "#57494d", e: "#fff" });
  }
  const frames = BODIES.flatMap((body) => LEGS.map((legs) => `${body} ${legs}`));
  return paint(scene, role === "villager" ? `${role} ${variant % 24}` : role, frames, paletteOf(role, variant % 24));
}

export function coinSheet(scene: Phaser.Scene): string {
  return paint(scene, "coin", [COIN], { o: "#7a4a10", y: "#ffc933", Y: "#fff6c0", d: "#d9931a" });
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
