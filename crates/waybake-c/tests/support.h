// What the two test programs share.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "waybake.h"

#define HOLDS(condition)                                                                       \
  do {                                                                                         \
    if (!(condition)) {                                                                        \
      fprintf(stderr, "%s:%d: %s\n  last error: %s\n", __FILE__, __LINE__, #condition, waybake_last_error()); \
      exit(1);                                                                                 \
    }                                                                                          \
  } while (0)
#define OK(call) HOLDS((call) == WAYBAKE_RESULT_OK)
#define COUNT(list) (sizeof(list) / sizeof *(list))

static uint8_t blob[1 << 22];
static size_t blob_length;

static void read_blob(int argc, char **argv) {
  FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  HOLDS(file);
  blob_length = fread(blob, 1, sizeof blob, file);
  fclose(file);
}

static WaybakeMap load(void) {
  WaybakeMap map;
  OK(waybake_map_load(blob, blob_length, &map));
  return map;
}

static uint32_t find(WaybakeMap map, uint32_t kind, const char *name) {
  uint32_t index;
  OK(waybake_map_find(map, kind, name, &index));
  return index;
}

static WaybakePoint marker(WaybakeMap map, const char *name) {
  WaybakeMarkerInfo info;
  OK(waybake_map_marker(map, find(map, WAYBAKE_THING_MARKER, name), &info));
  return info.position;
}

#define SQUARE(x, y, side) (WaybakePoint[]){{x, y}, {x + side, y}, {x + side, y + side}, {x, y + side}}, 4
