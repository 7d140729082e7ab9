// `contract BLOB` holds the library to what it promises C: handles, pointers, lists, messages and threads.
// What the functions answer is tested through the C# layer, which calls them all.
#include <threads.h>

#include "support.h"

#define FAILS(code, words, call) HOLDS((call) == WAYBAKE_RESULT_##code && strstr(waybake_last_error(), words))

static const WaybakeSettings WALKER = {.radius = 6, .speed = 120};

static void a_handle_that_is_zero_stale_or_of_another_type_is_an_error(void) {
  WaybakeMap map = load();
  WaybakeCrowd crowd;
  uint64_t revision;
  OK(waybake_crowd_new(map, &crowd));
  FAILS(BAD_HANDLE, "map's handle", waybake_map_revision((WaybakeMap){0}, &revision));
  FAILS(BAD_HANDLE, "map's handle", waybake_map_free((WaybakeMap){crowd.id}));
  OK(waybake_map_free(map));
  WaybakeMap later = load();
  FAILS(BAD_HANDLE, "freed", waybake_map_revision(map, &revision));
  FAILS(BAD_HANDLE, "freed", waybake_map_free(map));
  FAILS(BAD_HANDLE, "map's handle", waybake_crowd_step(crowd, 0.1f));
  OK(waybake_crowd_free(crowd));
  OK(waybake_map_free(later));
}

static void a_wrong_argument_is_an_error_and_changes_nothing(WaybakeMap map) {
  WaybakeCrowd crowd;
  WaybakeRoute empty;
  WaybakeMover mover, other;
  WaybakePoint farm = marker(map, "farm");
  size_t count;
  uint32_t index;
  OK(waybake_crowd_new(map, &crowd));
  OK(waybake_route_new(&empty));
  FAILS(INVALID, "null", waybake_mover_add(crowd, 0, farm, &WALKER, NULL));
  FAILS(INVALID, "settings", waybake_mover_add(crowd, 0, farm, NULL, &mover));
  FAILS(IN_WALL, "nearest", waybake_mover_add(crowd, 0, (WaybakePoint){-9, -9}, &WALKER, &mover));
  FAILS(UNKNOWN_ID, "floor with the index 7", waybake_mover_add(crowd, 7, farm, &WALKER, &mover));
  OK(waybake_crowd_movers(crowd, NULL, 0, &count));
  HOLDS(count == 0);

  OK(waybake_mover_add(crowd, 0, farm, &WALKER, &mover));
  FAILS(UNKNOWN_ID, "mover", waybake_mover_stop(crowd, (WaybakeMover){0}));
  FAILS(INVALID, "either", waybake_mover_order(crowd, mover, &(WaybakeOrder){0}));
  FAILS(INVALID, "null", waybake_mover_order(crowd, mover, &(WaybakeOrder){.point_count = 2}));
  FAILS(INVALID, "filled", waybake_mover_order(crowd, mover, &(WaybakeOrder){.route = empty}));
  FAILS(NOT_FINITE, "goal", waybake_mover_go_to(crowd, mover, 0, (WaybakePoint){NAN, 0}));
  FAILS(UNKNOWN_ID, "setting", waybake_mover_set_setting(crowd, mover, 999, 1));
  FAILS(INVALID, "0 to 31", waybake_mover_set_setting(crowd, mover, WAYBAKE_SETTING_TEAM, 32));
  FAILS(INVALID, "fits in memory", waybake_crowd_positions(crowd, &farm, SIZE_MAX, NULL));
  OK(waybake_mover_remove(crowd, mover));
  OK(waybake_mover_add(crowd, 0, farm, &WALKER, &other));
  HOLDS(other.index == mover.index);
  FAILS(UNKNOWN_ID, "removed", waybake_mover_stop(crowd, mover));

  FAILS(UNKNOWN_NAME, "keep gate", waybake_map_find(map, WAYBAKE_THING_DOOR, "gate", &index));
  FAILS(INVALID, "UTF-8", waybake_map_find(map, WAYBAKE_THING_DOOR, "\xff", &index));
  FAILS(INVALID, "kind", waybake_map_find(map, 99, "gate", &index));
  FAILS(INVALID, "filled", waybake_route_point_at(empty, 1, &farm));
  FAILS(NOT_BLOB, "blob", waybake_map_load(NULL, 0, &map));
  FAILS(DAMAGED, "cut short", waybake_map_load(blob, 100, &map));
  FAILS(NOT_SAVE, "save", waybake_map_restore(map, blob, blob_length));
  OK(waybake_route_free(empty));
  OK(waybake_crowd_free(crowd));
}

static void a_list_or_a_text_is_cut_to_its_room_and_counted_whole(WaybakeMap map) {
  WaybakeLine lines[3] = {[2] = {{-1, -1}, {-1, -1}}};
  char name[8] = "#######";
  size_t count, all;
  OK(waybake_map_debug_lines(map, 0, 0, WAYBAKE_DEBUG_LAYER_WALLS, NULL, 0, &all));
  OK(waybake_map_debug_lines(map, 0, 0, WAYBAKE_DEBUG_LAYER_WALLS, lines, 2, &count));
  HOLDS(count == all && all > 100 && lines[1].to.x + lines[1].to.y > 0 && lines[2].from.x == -1);
  OK(waybake_map_name(map, WAYBAKE_THING_DOOR, find(map, WAYBAKE_THING_DOOR, "keep gate"), name, 5, &count));
  HOLDS(count == 9 && strcmp(name, "keep") == 0 && name[5] == '#');
}

// The keep can be reached just while its gate is open, whichever state a query happens to see.
static int ask_for_the_keep(void *shared) {
  WaybakeMap map = *(WaybakeMap *)shared;
  HOLDS(*waybake_last_error() == 0);
  for (int round = 0; round < 300; round++) {
    float cost = 0;
    WaybakeResult result = waybake_map_cost(map, marker(map, "farm"), marker(map, "keep"), NULL, &cost);
    HOLDS(result == WAYBAKE_RESULT_UNREACHABLE || (result == WAYBAKE_RESULT_OK && cost > 600));
  }
  return 0;
}

static void threads_ask_while_a_door_swings(WaybakeMap map) {
  thrd_t threads[2];
  for (int at = 0; at < 2; at++) HOLDS(thrd_create(&threads[at], ask_for_the_keep, &map) == thrd_success);
  for (int swing = 0; swing < 50; swing++) OK(waybake_map_set_door_open(map, find(map, WAYBAKE_THING_DOOR, "keep gate"), swing % 2));
  for (int at = 0; at < 2; at++) thrd_join(threads[at], NULL);
}

int main(int argc, char **argv) {
  read_blob(argc, argv);
  HOLDS(strcmp(waybake_version(), WAYBAKE_VERSION) == 0);
  WaybakeMap map = load();
  a_handle_that_is_zero_stale_or_of_another_type_is_an_error();
  a_wrong_argument_is_an_error_and_changes_nothing(map);
  a_list_or_a_text_is_cut_to_its_room_and_counted_whole(map);
  threads_ask_while_a_door_swings(map);
  OK(waybake_map_free(map));
  puts("the C contract holds");
  return 0;
}
