/** A whole game as text: waybake's bytes for the map and the crowd, and the game's own state beside them. */
import { type BuildableMap, Crowd, type Point } from "waybake/baker";
import { Battle, type BattleState } from "./battle";
import { Works, type WorksState } from "./works";

export interface Game {
  battle: Battle;
  works: Works;
}

interface Save {
  map: string;
  crowd: string;
  battle: BattleState;
  works: WorksState;
}

const toText = (bytes: Uint8Array) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
const toBytes = (text: string) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

export function save({ battle, works }: Game): string {
  const [map, crowd] = [toText(works.map.save()), toText(battle.crowd.save())];
  return JSON.stringify({ map, crowd, battle: battle.state, works: works.state } satisfies Save);
}

/** The map is restored first, and every mover and obstacle keeps its id. If the save is refused, the map is as it was. */
export function load(text: string, map: BuildableMap, trees: readonly Point[]): Game {
  const [saved, before] = [JSON.parse(text) as Save, map.save()];
  try {
    map.restore(toBytes(saved.map));
    const crowd = Crowd.restore(map, toBytes(saved.crowd));
    return { battle: new Battle(crowd, saved.battle), works: new Works(map, trees, saved.works) };
  } catch (error) {
    map.restore(before);
    throw error;
  }
}
