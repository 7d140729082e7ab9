// `game BLOB` is the twin of examples/game.rs.
#include "support.h"

static uint32_t hash = 2166136261u;

static void mix(uint32_t word) { hash = (hash ^ word) * 16777619u; }

static void mix_floats(const void *floats, size_t count) {
  for (size_t at = 0; at < count; at++) {
    uint32_t word;
    memcpy(&word, (const char *)floats + 4 * at, 4);
    mix(word);
  }
}

static WaybakePoint spot(uint32_t number) {
  return (WaybakePoint){(float)(number * 7919 % 4096) / 4, (float)(number * 6007 % 2560) / 4};
}

static void ask(WaybakeMap map) {
  WaybakeRoute route;
  OK(waybake_route_new(&route));
  for (uint32_t query = 0; query < 100; query++) {
    WaybakeOptions options = {.profile = query % 3, .snap = true, .partial = query % 2, .grid = query % 7 ? 0 : 8};
    if (waybake_map_route(map, spot(2 * query), spot(2 * query + 1), &options, route) != WAYBAKE_RESULT_OK) {
      mix(0);
      continue;
    }
    WaybakeRouteInfo info;
    WaybakePoint points[512];
    OK(waybake_route_info(route, &info));
    OK(waybake_route_points(route, points, COUNT(points), NULL));
    HOLDS(info.point_count <= COUNT(points));
    mix_floats(&info.cost, 1);
    mix_floats(points, 2 * info.point_count);
  }
  OK(waybake_route_free(route));
}

static void build_on(WaybakeMap map) {
  WaybakeEdit edit;
  OK(waybake_edit_new(&edit));
  OK(waybake_edit_place_obstacle(edit, SQUARE(600, 280, 40)));
  OK(waybake_edit_dig(edit, SQUARE(680, 160, 48)));
  OK(waybake_edit_paint(edit, SQUARE(280, 380, 64), &(WaybakePaint){.cost = 3, .speed = 0.5f}));
  OK(waybake_map_edit(map, 0, edit, NULL, 0, NULL));
  OK(waybake_edit_free(edit));
}

static void save_and_restore(WaybakeMap *map, WaybakeCrowd *crowd) {
  static uint8_t saves[2][1 << 20];
  size_t lengths[2];
  OK(waybake_map_save(*map, saves[0], sizeof saves[0], &lengths[0]));
  OK(waybake_crowd_save(*crowd, saves[1], sizeof saves[1], &lengths[1]));
  OK(waybake_crowd_free(*crowd));
  OK(waybake_map_free(*map));
  for (int save = 0; save < 2; save++) {
    HOLDS(lengths[save] <= sizeof saves[save]);
    for (size_t at = 0; at < lengths[save]; at++) mix(saves[save][at]);
  }
  *map = load();
  OK(waybake_map_restore(*map, saves[0], lengths[0]));
  OK(waybake_crowd_restore(*map, saves[1], lengths[1], crowd));
}

int main(int argc, char **argv) {
  read_blob(argc, argv);
  WaybakeMap map = load();
  ask(map);

  const char *presets[] = {"hero", "minion", "boss", "vehicle"};
  WaybakePoint market = marker(map, "market");
  WaybakeCrowd crowd;
  WaybakeMover movers[60];
  OK(waybake_crowd_new(map, &crowd));
  for (uint32_t number = 0; number < COUNT(movers); number++) {
    WaybakePoint start, beat[] = {spot(number), market};
    WaybakeSettingValue team = {WAYBAKE_SETTING_TEAM, number % 2};
    WaybakeSettings settings = {presets[number % 4], (float)(3 + number % 4), (float)(50 + number), &team, 1};
    WaybakeOrder patrol = {.points = beat, .point_count = 2, .is_patrol = true, .partial = true, .dwell = 0.5f};
    OK(waybake_map_random_point(map, market, INFINITY, number, NULL, &start));
    OK(waybake_mover_add(crowd, 0, start, &settings, &movers[number]));
    OK(waybake_mover_order(crowd, movers[number], &patrol));
  }
  for (int step = 0; step < 600; step++) {
    if (step == 100) {
      OK(waybake_map_set_door_open(map, find(map, WAYBAKE_THING_DOOR, "keep gate"), false));
    } else if (step == 150) {
      build_on(map);
    } else if (step == 200) {
      WaybakeFormation square = {.shape = WAYBAKE_FORMATION_SHAPE_SQUARE, .spacing = 16};
      OK(waybake_crowd_order_group(crowd, movers, 20, &(WaybakeOrder){.points = &market, .point_count = 1}, &square));
    } else if (step == 300) {
      save_and_restore(&map, &crowd);
    }
    WaybakePoint positions[COUNT(movers)];
    WaybakeEvent events[256];
    size_t event_count;
    OK(waybake_crowd_step(crowd, 1.0f / 60));
    OK(waybake_crowd_positions(crowd, positions, COUNT(positions), NULL));
    OK(waybake_crowd_events(crowd, events, COUNT(events), &event_count));
    HOLDS(event_count <= COUNT(events));
    mix_floats(positions, 2 * COUNT(positions));
    for (size_t at = 0; at < event_count; at++) {
      mix(events[at].mover.index);
      if (events[at].kind == WAYBAKE_EVENT_KIND_LINK_REACHED) OK(waybake_mover_finish_link(crowd, events[at].mover));
    }
  }
  ask(map);
  uint64_t checksums[2];
  OK(waybake_map_checksum(map, &checksums[0]));
  OK(waybake_crowd_checksum(crowd, &checksums[1]));
  for (int at = 0; at < 2; at++) {
    mix((uint32_t)(checksums[at] >> 32));
    mix((uint32_t)checksums[at]);
  }
  printf("%08x\n", hash);
  return 0;
}
