/** The scripted game, which every binding plays to the same hash. `crates/waybake-c/examples/game.rs` is the original. */
import type * as waybake from "waybake/nowasm";

const PRESETS = ["hero", "minion", "boss", "vehicle"] as const;

const spot = (number: number) => ({ x: ((number * 7919) % 4096) / 4, y: ((number * 6007) % 2560) / 4 });
const square = (x: number, y: number, side: number) => [
  { x, y },
  { x: x + side, y },
  { x: x + side, y: y + side },
  { x, y: y + side },
];

export function play(
  { Crowd, mapFromBytes }: Pick<typeof waybake, "Crowd" | "mapFromBytes">,
  blob: Uint8Array,
): string {
  let hash = 2166136261;
  const mix = (word: number) => (hash = Math.imul(hash ^ word, 16777619));
  const mixFloats = (floats: ArrayLike<number>) => new Uint32Array(Float32Array.from(floats).buffer).forEach(mix);
  const mixLong = (long: bigint) => [long >> 32n, long & 0xffffffffn].map(Number).forEach(mix);

  let map = mapFromBytes(blob);
  const ask = () => {
    for (let query = 0; query < 100; query++) {
      const options = { profile: map.profiles[query % 3], snap: true, partial: query % 2 > 0 };
      const route = map.tryRoute(spot(2 * query), spot(2 * query + 1), { ...options, grid: query % 7 ? undefined : 8 });
      if (route) mixFloats([route.cost, ...route.points.flatMap(({ x, y }) => [x, y])]);
      else mix(0);
    }
  };
  ask();

  let crowd = new Crowd(map);
  const market = map.marker("market").position;
  const movers = Array.from({ length: 60 }, (_, number) => {
    const settings = { preset: PRESETS[number % 4], radius: 3 + (number % 4), speed: 50 + number, team: number % 2 };
    const mover = crowd.add(map.randomPoint(market, number), settings);
    mover.patrol([spot(number), market], { partial: true, dwell: 0.5 });
    return mover;
  });
  for (let step = 0; step < 600; step++) {
    if (step === 100) {
      map.setDoorOpen("keep gate", false);
    } else if (step === 150) {
      map.edit([
        { type: "place_obstacle", polygon: square(600, 280, 40) },
        { type: "dig", polygon: square(680, 160, 48) },
        { type: "paint", polygon: square(280, 380, 64), paint: { cost: 3, speed: 0.5 } },
      ]);
    } else if (step === 200) {
      crowd.orderGroup(movers.slice(0, 20), { goTo: market }, { shape: "square", spacing: 16 });
    } else if (step === 300) {
      const [ofMap, ofCrowd] = [map.save(), crowd.save()];
      for (const save of [ofMap, ofCrowd]) save.forEach(mix);
      map = mapFromBytes(blob);
      map.restore(ofMap);
      crowd = Crowd.restore(map, ofCrowd);
    }
    crowd.step(1 / 60);
    mixFloats(crowd.positions);
    for (const { type, mover } of crowd.events) {
      mix(mover.index);
      if (type === "link_reached") mover.finishLink();
    }
  }
  ask();
  [map.checksum(), crowd.checksum()].forEach(mixLong);
  return (hash >>> 0).toString(16).padStart(8, "0");
}
