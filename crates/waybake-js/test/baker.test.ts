import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Mover, type Properties, WaybakeError, bakeLevel, bakeMap, loadMap } from "waybake/baker";
import { REPOSITORY, assertFails, assertNear, bakeTown, box } from "./support.js";

const [west, east] = [
  { x: 20, y: 50 },
  { x: 280, y: 50 },
];

test("files in memory bake as those on disk do", async () => {
  const names = ["town.tmx", "waybake.toml", "tilesets/ground.tsx", "tilesets/houses.tsx", "tilesets/props.tsx"];
  const files = Object.fromEntries(
    names.map((name) => [`./a/${name}`, readFileSync(join(REPOSITORY, "data", name), "utf8")]),
  );
  assert.deepEqual((await bakeMap("a/b/../town.tmx", { files, gridCell: 16 })).bytes, await bakeTown());

  delete files["./a/tilesets/props.tsx"];
  await assert.rejects(bakeMap("a/town.tmx", { files }), (error) => {
    assert.ok(error instanceof WaybakeError);
    assert.deepEqual(
      [error.code, error.diagnostic?.file, error.diagnostic?.text],
      ["bake_failed", "a/town.tmx", error.message],
    );
    return /props\.tsx.*no such file/.test(error.message);
  });
});

test("a level made in code has all that it was given", async () => {
  const { bytes } = await bakeLevel(
    {
      floors: [{ polygon: box(0, 0, 300, 100) }, { outlines: [box(400, 0, 500, 100), box(440, 40, 460, 60)] }],
      walls: [
        { cells: [[], [false, true], Uint8Array.of(0, 0, 1)], cellSize: 10 },
        {
          polyline: [
            { x: 250, y: 0 },
            { x: 250, y: 30 },
          ],
        },
      ],
      terrain: [{ shape: { x: 100, y: 0, width: 20, height: 100 }, cost: 3, name: "mud" }],
      slowGround: [{ shape: { polygon: box(100, 0, 120, 100) }, speed: 0.5 }],
      zones: [{ name: "trap", shape: { polygon: box(100, 40, 120, 60) } }],
      doors: [{ name: "gate", shape: { polygon: box(200, 0, 210, 100) }, isOpen: false }],
      links: [{ name: "jump", start: east, end: { x: 420, y: 50 }, cost: 7, isOneWay: true }],
      markers: [{ name: "home", class: "spawn", points: [west] }],
    },
    {
      radius: 2,
      profiles: [{ name: "walker" }, { name: "cart", radius: 4, costs: { mud: "blocked" } }],
      grid: { cell: 10 },
    },
  );
  const map = await loadMap(bytes);
  assert.deepEqual(map.profiles, [
    { name: "walker", radius: 2 },
    { name: "cart", radius: 4 },
  ]);
  const points = [
    [15, 15],
    [25, 25],
    [25, 15],
    [250, 10],
    [450, 50],
    [480, 50],
  ] as const;
  assert.deepEqual(
    points.map(([x, y]) => map.isWalkable({ x, y })),
    [false, false, true, false, false, true],
  );
  assert.deepEqual(map.groundAt({ x: 110, y: 50 }), {
    terrain: "mud",
    cost: 3,
    speed: 0.5,
    zones: [{ ...map.zone("trap") }],
  });
  assert.equal(map.isReachable(west, east), false);
  map.setDoorOpen("gate", true);
  assertNear(map.cost(map.marker("home").position, { x: 420, y: 50 }), 260 + 2 * 20 + 7, 0.5);
  assert.deepEqual(
    [map.isReachable({ x: 420, y: 50 }, east), map.isReachable(west, east, { profile: "cart" })],
    [false, false],
  );
  assert.deepEqual(map.gridCell, { width: 10, height: 10 });
});

test("a map speaks the game's coordinates", async () => {
  const coordinates = { origin: { x: 0, y: 100 }, scale: 0.5, yUp: true };
  const map = await loadMap((await bakeLevel({ width: 300, height: 100 }, { coordinates })).bytes);
  assert.deepEqual(
    [map.toGame({ x: 20, y: 20 }), map.toPixels({ x: 10, y: 40 })],
    [
      { x: 10, y: 40 },
      { x: 20, y: 20 },
    ],
  );
  assertFails("no_grid", /grid/, () => map.route({ x: 1, y: 1 }, { x: 9, y: 9 }, { grid: 8 }));
});

test("a compact blob is smaller, and gives the same routes", async () => {
  const walls = Array.from({ length: 40 }, (_, at) => ({ x: 40 + 5 * at, y: (at * 37) % 95, width: 3, height: 3 }));
  const bake = async (compact: boolean) => (await bakeLevel({ width: 300, height: 100, walls }, { compact })).bytes;
  const [whole, compact] = [await bake(false), await bake(true)];
  assert.ok(compact.length < whole.length);
  assert.deepEqual((await loadMap(compact)).route(west, east), (await loadMap(whole)).route(west, east));
});

test("a level's mistakes are errors or warnings", async () => {
  const size = { width: 300, height: 100 };
  await assert.rejects(bakeLevel({ ...size, walls: [{ x: 1 } as never] }), { code: "invalid", message: /shape/ });
  const terrain = [{ shape: { x: 0, y: 0, ...size }, cost: -1 }];
  await assert.rejects(bakeLevel({ ...size, terrain }), { code: "bake_failed", message: /cost/ });
  const { warnings } = await bakeLevel(size, { radius: 60 });
  assert.match(warnings[0]?.message ?? "", /walkable/);
});

test("obstacles come and go, and movers walk round them", async () => {
  const map = await loadMap((await bakeLevel({ width: 300, height: 100 }, { radius: 8 })).bytes);
  const [route, hut, before] = [map.route(west, east), box(140, 30, 180, 70), map.clone()];
  assert.deepEqual(
    [hut, box(140, 10, 180, 90)].map((shape) => map.wouldSeparate(shape, west, east)),
    [false, true],
  );
  const id = map.placeObstacle(hut);
  assert.deepEqual([map.obstacles, before.obstacles], [[{ id, outline: hut, floor: map.floors[0] }], []]);
  assert.deepEqual([map.blocks(route), map.raycast(west, east)?.obstacle], [true, id]);

  const mover = new Mover(map, west, { radius: 8, speed: 100 });
  mover.goTo(east);
  mover.step(1.4);
  assert.ok(Math.abs(mover.position.y - 50) > 20);

  map.removeObstacle(id);
  assert.equal(map.blocks(route), false);
  assertFails("unknown_id", /no such obstacle/, () => map.removeObstacle(id));
  assertFails("invalid", /some area/, () => map.placeObstacle([west, east]));
});

test("custom properties come back as plain data, whatever their names", async () => {
  const properties = JSON.parse(
    '{ "gold": 25, "loot": [true, { "odds": 0.1 }], "__proto__": { "says": "Tür" } }',
  ) as Properties;
  const { bytes } = await bakeLevel({
    width: 300,
    height: 100,
    walls: [{ polygon: box(100, 0, 120, 100) }],
    openings: [{ polygon: box(90, 40, 130, 60) }],
    markers: [{ name: "chest", points: [west], properties }],
    doors: [{ name: "gate", shape: { polygon: box(200, 0, 210, 10) }, properties: { key: "red" } }],
    zones: [{ name: "shade", shape: { polygon: box(0, 0, 10, 10) } }],
  });
  const map = await loadMap(bytes);
  assert.deepEqual(map.marker("chest").properties, properties);
  assert.deepEqual([map.doors[0]?.properties, map.zones[0]?.properties], [{ key: "red" }, {}]);
  assertNear(map.route(west, east).length, 260);

  const circle: Record<string, Properties> = {};
  circle.self = circle;
  const markers = [{ name: "a", points: [west], properties: circle }];
  await assert.rejects(bakeLevel({ width: 300, height: 100, markers }), /not in a circle/);
});

test("a Tiled project among the files gives its classes' defaults", async () => {
  const chest = { name: "Chest", type: "class", members: [{ name: "gold", type: "int", value: 10 }] };
  const files = {
    "game.tiled-project": JSON.stringify({ propertyTypes: [chest] }),
    "maps/a.tmx": `<map width="2" height="2" tilewidth="8" tileheight="8"><objectgroup><object name="box" type="Chest"/></objectgroup></map>`,
  };
  const map = await loadMap((await bakeMap("maps/a.tmx", { files })).bytes);
  assert.deepEqual(map.marker("box").properties, { gold: 10 });
});
