/** The game: hold the town's fountain against three waves. */
import * as Phaser from "phaser";
import type { BuildableMap } from "waybake/baker";
import { Battle, WAVES } from "./battle";
import { Controls, TOOLS, type Tool } from "./controls";
import { Figures } from "./figures";
import { addGate } from "./gates";
import { Groundworks } from "./groundworks";
import { announce, element, showState } from "./hud";
import { type Game, load, save } from "./saves";
import { TREES, drawScenery, loadScenery } from "./scenery";
import { Works } from "./works";

/** In seconds: after a longer frame, such as in a hidden tab, the battle does not catch up. */
const LONGEST_STEP = 0.25;
const SAVE_KEY = "hold the fountain";
const ALARMS = ["Goblins on the east road!", "More from the east, and from the north!", "They come from all sides!"];

export class TownScene extends Phaser.Scene {
  state: Game;
  readonly #beginning: string;
  #controls!: Controls;
  #figures!: Figures;
  #groundworks!: Groundworks;
  #drawGates: (() => void)[] = [];
  #drawnRevision: unknown;

  constructor(readonly map: BuildableMap) {
    super("town");
    map.setLinkOpen("ferry", false);
    this.state = { battle: Battle.begin(map), works: new Works(map, TREES) };
    this.#beginning = save(this.state);
  }

  preload(): void {
    loadScenery(this);
  }

  create(): void {
    this.#groundworks = new Groundworks(this, drawScenery(this));
    this.#drawGates = this.map.doors.map((door) => addGate(this, this.map, door));
    this.#figures = new Figures(this);
    this.#controls = new Controls(this, () => this.state);
    this.#controls.selectAll();

    for (const tool of TOOLS) element(tool).onclick = () => this.#choose(tool);
    element("all").onclick = () => this.#controls.selectAll();
    element("formation").onclick = () => this.state.battle.state.shape++;
    element("save").onclick = () => {
      localStorage.setItem(SAVE_KEY, save(this.state));
      announce("Saved.");
    };
    element("load").onclick = () => this.#load(localStorage.getItem(SAVE_KEY), "Loaded.");
    element("again").onclick = () => this.#load(this.#beginning, "Once more!");
    window.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const buttons = [...document.querySelectorAll("button")];
      buttons.find((button) => button.ariaKeyShortcuts === event.key.toUpperCase())?.click();
    };
    this.#choose("march");
    announce("A horde is coming for the fountain. Hold the bridges!", 6);
  }

  override update(): void {
    const { battle, works } = this.state;
    const seconds = Math.min(this.game.loop.rawDelta / 1000, LONGEST_STEP);
    if (!battle.outcome) this.#fight(seconds);
    if (this.map.revision !== this.#drawnRevision) {
      this.#drawnRevision = this.map.revision;
      this.#groundworks.draw(works);
      for (const draw of this.#drawGates) draw();
    }
    this.#figures.update(battle, this.#controls.selected, battle.outcome ? 0 : seconds);
    this.#controls.draw();
    showState(this.state);
  }

  #fight(seconds: number): void {
    const { battle } = this.state;
    const { waves } = battle.state;
    battle.step(seconds);
    for (const blow of battle.blows) this.#figures.show(blow);
    if (battle.state.waves > waves) announce(`Wave ${waves + 1} of ${WAVES.length}. ${ALARMS[waves] ?? ""}`);
  }

  #choose(tool: Tool): void {
    this.#controls.tool = tool;
    for (const other of TOOLS) element(other).ariaPressed = String(other === tool);
    element("hint").textContent = element(tool).title;
  }

  #load(text: string | null, news: string): void {
    try {
      if (text === null) throw new Error("nothing has been saved yet");
      const { crowd } = this.state.battle;
      this.state = load(text, this.map, TREES);
      crowd.free();
      this.#controls.selectAll();
      announce(news);
    } catch (error) {
      announce(`Cannot load: ${error instanceof Error ? error.message : String(error)}.`);
    }
  }
}
