/* waybake: routes and crowds for 2D games. This file is generated. The manual is docs/c.md. */

#ifndef WAYBAKE_H
#define WAYBAKE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WAYBAKE_VERSION "0.2.0"

// A mover's settings, which docs/movers.md explains.
typedef enum {
  WAYBAKE_SETTING_RADIUS = 0,
  WAYBAKE_SETTING_SPEED = 1,
  WAYBAKE_SETTING_PRIORITY = 2,
  WAYBAKE_SETTING_PUSH_THROUGH_AFTER = 3,
  WAYBAKE_SETTING_DETAIL = 4,
  WAYBAKE_SETTING_PROFILE = 5,
  WAYBAKE_SETTING_ACCELERATION = 6,
  WAYBAKE_SETTING_BRAKING = 7,
  WAYBAKE_SETTING_SMOOTHING = 8,
  WAYBAKE_SETTING_TURN_RATE = 9,
  WAYBAKE_SETTING_TURN_DAMPING = 10,
  WAYBAKE_SETTING_LOOK_AHEAD = 11,
  WAYBAKE_SETTING_CORNER_MARGIN = 12,
  WAYBAKE_SETTING_STRAY_DISTANCE = 13,
  WAYBAKE_SETTING_REPLAN_COOLDOWN = 14,
  WAYBAKE_SETTING_SEPARATION = 15,
  WAYBAKE_SETTING_AVOIDANCE_DISTANCE = 16,
  WAYBAKE_SETTING_AVOIDANCE_STRENGTH = 17,
  WAYBAKE_SETTING_AVOIDS_TRAFFIC = 18,
  WAYBAKE_SETTING_FORWARD_ONLY = 19,
  WAYBAKE_SETTING_IMMOVABLE = 20,
  WAYBAKE_SETTING_ROOTED = 21,
  WAYBAKE_SETTING_TEAM = 22,
  WAYBAKE_SETTING_MAKES_WAY_FOR = 23,
  WAYBAKE_SETTING_LAYERS = 24,
  WAYBAKE_SETTING_COLLIDES_WITH = 25,
  WAYBAKE_SETTING_KEYS = 26,
  WAYBAKE_SETTING_OPENS_DOORS = 27,
  WAYBAKE_SETTING_EXTRA_COSTS = 28,
  WAYBAKE_SETTING_GRID_STEPS = 29,
} WaybakeSetting;

// What a mover is doing. Later releases may add to these.
typedef enum {
  WAYBAKE_STATUS_IDLE = 0,
  WAYBAKE_STATUS_PLANNING = 1,
  WAYBAKE_STATUS_MOVING = 2,
  WAYBAKE_STATUS_YIELDING = 3,
  WAYBAKE_STATUS_DWELLING = 4,
  WAYBAKE_STATUS_AT_LINK = 5,
  WAYBAKE_STATUS_ARRIVED = 6,
  WAYBAKE_STATUS_UNREACHABLE = 7,
  WAYBAKE_STATUS_STEERED = 8,
  WAYBAKE_STATUS_WAITING = 9,
  WAYBAKE_STATUS_AT_DOOR = 10,
} WaybakeStatus;

// What has happened to a mover. Later releases may add to these.
typedef enum {
  WAYBAKE_EVENT_KIND_ARRIVED = 0,
  WAYBAKE_EVENT_KIND_UNREACHABLE = 1,
  WAYBAKE_EVENT_KIND_BLOCKED = 2,
  WAYBAKE_EVENT_KIND_YIELDED = 3,
  WAYBAKE_EVENT_KIND_DEADLOCK = 4,
  WAYBAKE_EVENT_KIND_RETREAT_FAILED = 5,
  WAYBAKE_EVENT_KIND_BOXED_IN = 6,
  WAYBAKE_EVENT_KIND_PUSHED_THROUGH = 7,
  WAYBAKE_EVENT_KIND_GOAL_SWITCHED = 8,
  WAYBAKE_EVENT_KIND_DWELLING = 9,
  WAYBAKE_EVENT_KIND_LINK_REACHED = 10,
  WAYBAKE_EVENT_KIND_ZONE_ENTERED = 11,
  WAYBAKE_EVENT_KIND_ZONE_LEFT = 12,
  WAYBAKE_EVENT_KIND_CONTENDED = 13,
  WAYBAKE_EVENT_KIND_SCATTERED = 14,
  WAYBAKE_EVENT_KIND_MOVED_OUT = 15,
  WAYBAKE_EVENT_KIND_NO_ROOM = 16,
  WAYBAKE_EVENT_KIND_LEDGE_REACHED = 17,
  WAYBAKE_EVENT_KIND_LINK_MET = 18,
  WAYBAKE_EVENT_KIND_DOOR_REACHED = 19,
} WaybakeEventKind;

// How often a mover thinks.
typedef enum {
  WAYBAKE_DETAIL_FULL = 0,
  WAYBAKE_DETAIL_REDUCED = 1,
  WAYBAKE_DETAIL_MINIMAL = 2,
  WAYBAKE_DETAIL_ROUTE_ONLY = 3,
} WaybakeDetail;

// The formations that need only a spacing.
typedef enum {
  WAYBAKE_FORMATION_SHAPE_LINE = 0,
  WAYBAKE_FORMATION_SHAPE_COLUMN = 1,
  WAYBAKE_FORMATION_SHAPE_SQUARE = 2,
  WAYBAKE_FORMATION_SHAPE_DIAMOND = 3,
  WAYBAKE_FORMATION_SHAPE_WEDGE = 4,
} WaybakeFormationShape;

// What debug lines show.
typedef enum {
  WAYBAKE_DEBUG_LAYER_WALLS = 0,
  WAYBAKE_DEBUG_LAYER_TRIANGLES = 1,
  WAYBAKE_DEBUG_LAYER_CLUSTERS = 2,
  WAYBAKE_DEBUG_LAYER_CELLS = 3,
} WaybakeDebugLayer;


// Keeps the route `amount` from walls, where there is room.
#define WAYBAKE_SHAPE_MARGIN 0

// Rounds its corners to arcs with a radius of `amount`.
#define WAYBAKE_SHAPE_ROUND 1

// Makes it a smooth curve, with points about `amount` apart.
#define WAYBAKE_SHAPE_SPLINE 2

// Drops the points that can be passed by in a straight line.
#define WAYBAKE_SHAPE_THIN 3

// Stands where there is no index.
#define WAYBAKE_NONE 4294967295

// The kinds of named things.
#define WAYBAKE_THING_PROFILE 0

#define WAYBAKE_THING_FLOOR 1

#define WAYBAKE_THING_DOOR 2

#define WAYBAKE_THING_LINK 3

#define WAYBAKE_THING_ZONE 4

#define WAYBAKE_THING_MARKER 5

// What a function returns. One that fails has changed nothing, and `waybake_last_error` says why.
typedef enum {
  WAYBAKE_RESULT_OK = 0,
  // The mover does not fit at the start.
  WAYBAKE_RESULT_START_OUTSIDE = 1,
  // The mover does not fit at the goal.
  WAYBAKE_RESULT_GOAL_OUTSIDE = 2,
  // No route joins the start and the goal.
  WAYBAKE_RESULT_UNREACHABLE = 3,
  // A mover was added where it does not fit.
  WAYBAKE_RESULT_IN_WALL = 4,
  // The map was baked without a grid.
  WAYBAKE_RESULT_NO_GRID = 5,
  // A number is infinite or not a number.
  WAYBAKE_RESULT_NOT_FINITE = 6,
  // An argument is out of range, or a pointer is null.
  WAYBAKE_RESULT_INVALID = 7,
  // The map has nothing of that name.
  WAYBAKE_RESULT_UNKNOWN_NAME = 8,
  // A mover or an obstacle has been removed, or an index is past the end of its list.
  WAYBAKE_RESULT_UNKNOWN_ID = 9,
  // A handle is zero, has been freed, or is of another type.
  WAYBAKE_RESULT_BAD_HANDLE = 10,
  // The bytes are not a blob.
  WAYBAKE_RESULT_NOT_BLOB = 11,
  // The bytes are not a save of that kind.
  WAYBAKE_RESULT_NOT_SAVE = 12,
  // The save is of another map.
  WAYBAKE_RESULT_OTHER_MAP = 13,
  // The blob or the save is damaged.
  WAYBAKE_RESULT_DAMAGED = 14,
  // The blob or the save needs a later release.
  WAYBAKE_RESULT_TOO_NEW = 15,
  // A fault in waybake itself. What it was working on can only be freed.
  WAYBAKE_RESULT_INTERNAL = 16,
} WaybakeResult;

// A baked map, with one state of its doors, links and edits.
typedef struct {
  uint64_t id;
} WaybakeMap;

// Movers that share a map, and keep out of its walls and out of each other.
typedef struct {
  uint64_t id;
} WaybakeCrowd;

// Names a mover in its crowd, and in that crowd's clones and saves. All zeros is none.
typedef struct {
  // Its place in the crowd's arrays. A later mover may be given the same.
  uint32_t index;
  // Tells it from those.
  uint32_t generation;
} WaybakeMover;

// A position or a vector, in the game's coordinates.
typedef struct {
  float x;
  float y;
} WaybakePoint;

// Room for a route, which each query that is given it fills again.
typedef struct {
  uint64_t id;
} WaybakeRoute;

// It has exactly one of `points`, `quarry` and `route`. Zero in any other field means its default.
typedef struct {
  // The goal, or waypoints that end with it.
  const WaybakePoint *points;
  size_t point_count;
  // A mover to catch up with, and again whenever it moves away.
  WaybakeMover quarry;
  // A route to follow. It is copied.
  WaybakeRoute route;
  // Goals to go to instead, in order, if those before them are unreachable or the way stays blocked.
  const WaybakePoint *or_else;
  size_t or_else_count;
  // The floor of each point, and then of each goal in `or_else`.
  const uint32_t *floors;
  size_t floor_count;
  // The floor of those that `floors` does not reach.
  uint32_t floor;
  // The seconds to wait at each waypoint.
  float dwell;
  // Stops once the goal is this near and in sight.
  float range;
  // Its top speed for as long as the order lasts.
  float speed;
  // The seconds for which the way has to stay blocked for `or_else` to apply.
  float patience;
  // Goes round the points for ever.
  bool is_patrol;
  // Gets as near as it can to a goal that is in a wall or out of reach.
  bool partial;
} WaybakeOrder;

typedef struct {
  // A `WaybakeFormationShape`.
  uint32_t shape;
  // From centre to centre.
  float spacing;
  // If there are any, they replace the shape: each mover's place beside a leader that faces along the x axis.
  const WaybakePoint *offsets;
  size_t offset_count;
} WaybakeFormation;

typedef struct {
  WaybakePoint from;
  WaybakePoint to;
} WaybakeLine;

// A list of changes to make to a map at once.
typedef struct {
  uint64_t id;
} WaybakeEdit;

// A terrain to paint. All zeros is plain ground.
typedef struct {
  // A terrain that the map was baked with, at what it costs each profile. If it is null, `cost` counts.
  const char *terrain;
  // What a unit of length costs. 0 means 1, and `INFINITY` blocks it.
  float cost;
  // The factor on the speed of movers. 0 means 1.
  float speed;
} WaybakePaint;

typedef struct {
  const char *name;
  WaybakeLine ends;
  // With `has_end_floor`. Otherwise it ends on the floor of the edit.
  uint32_t end_floor;
  // With `has_cost`. Otherwise it costs its own length.
  float cost;
  bool has_end_floor;
  bool has_cost;
  bool is_one_way;
} WaybakeNewLink;

// The options of a query. All zeros, like a null pointer, means the defaults.
typedef struct {
  uint32_t profile;
  // That of the start.
  uint32_t floor;
  // That of goals and waypoints, with `has_goal_floor`. Otherwise they are on the start's.
  uint32_t goal_floor;
  // Stops within this distance of the goal, in a straight line.
  float range;
  // Steps from cell to cell of the baked grid, in 4, 6 or 8 directions. With 0 the route is on the mesh.
  uint32_t grid;
  // On the grid: up to 1.5, for a route that is found sooner. 0 means 1.
  float weight;
  // The keys to locked doors and links, with a bit for each.
  uint32_t keys;
  // The layers of extra costs to pay, with a bit for each.
  uint32_t extra_costs;
  // On the grid: points in cells that may not be entered.
  const WaybakePoint *blocked;
  size_t blocked_count;
  // On the grid: points in cells that may be passed, but not stopped on.
  const WaybakePoint *pass_only;
  size_t pass_only_count;
  bool has_goal_floor;
  // Moves a start or a goal that is in a wall to the nearest walkable point.
  bool snap;
  // Answers a goal that is out of reach with the way to the closest reachable point.
  bool partial;
  // Leads through closed doors that can be opened.
  bool opens_doors;
  // On a grid that is finer than the tiles: whole tiles instead.
  bool by_tile;
  // On the grid: a step pays the whole cost of the cell that it enters.
  bool pay_on_entering;
  // On the grid: plain A*, which is slower and keeps no tables.
  bool cell_by_cell;
} WaybakeOptions;

// Something that happened to a mover during a step. The fields that its kind lacks are zero or `WAYBAKE_NONE`.
typedef struct {
  // A `WaybakeEventKind`.
  uint32_t kind;
  WaybakeMover mover;
  // The other mover that it is about.
  WaybakeMover other;
  uint32_t door;
  uint32_t link;
  uint32_t zone;
  // A link's exit, the new goal, or where the mover was moved out from.
  WaybakePoint point;
  // The index of a waypoint, or how often the mover has been blocked by the same one lately.
  uint32_t number;
  // Where it is blocked by one of the map's own walls, the ends of that.
  WaybakeLine wall;
} WaybakeEvent;

// Something in a mover's way. If it is none of these, it is one of the map's own walls.
typedef struct {
  uint64_t obstacle;
  WaybakeMover mover;
  uint32_t door;
} WaybakeBlocker;

// An area that costs extra: a polygon, or a disc if it has one point.
typedef struct {
  // How many of the points that are given beside the areas are its own.
  size_t point_count;
  // That of a disc.
  float radius;
  // It is added to the cost of the ground.
  float cost;
} WaybakeExtraCost;

typedef struct {
  WaybakePoint a;
  WaybakePoint b;
  WaybakePoint c;
} WaybakeTriangle;

typedef struct {
  // A `WaybakeSetting`.
  uint32_t setting;
  // A flag is 0 or 1, a profile its index, and a detail a `WaybakeDetail`. NaN switches off those that can be.
  double value;
} WaybakeSettingValue;

// All the settings that are not given follow from the preset, the radius and the speed.
typedef struct {
  // "hero", "minion", "boss", "vehicle", one of the game's own, or null.
  const char *preset;
  // With a preset of the game's own, 0 means the preset's.
  float radius;
  // The same for its top speed.
  float speed;
  const WaybakeSettingValue *values;
  size_t value_count;
} WaybakeSettings;

typedef struct {
  WaybakePoint position;
  WaybakePoint velocity;
  // The way that it faces, with a length of 1.
  WaybakePoint facing;
  // What it is making for or has reached, unless `goal_floor` is `WAYBAKE_NONE`.
  WaybakePoint goal;
  uint32_t floor;
  uint32_t goal_floor;
  // A `WaybakeStatus`.
  uint32_t status;
  // In radians a second, from the x axis towards the y axis.
  float angular_velocity;
  // From 0 to 1. It grows while the mover gets nowhere.
  float stress;
} WaybakeMoverState;

// A cell of the grid.
typedef struct {
  int32_t column;
  int32_t row;
  // Its centre.
  WaybakePoint position;
  // In an area, what the way to it costs.
  float cost;
} WaybakeCell;

// What lies under a point.
typedef struct {
  // What a unit of length costs: 1 on plain ground, and `INFINITY` on terrain that the profile blocks.
  float cost;
  // The factor on a mover's speed.
  float speed;
} WaybakeGround;

// Where a ray met a wall.
typedef struct {
  // Where the mover's centre stops.
  WaybakePoint position;
  // The point of the wall that it touches there.
  WaybakePoint point;
  // The direction away from the wall.
  WaybakePoint normal;
  float distance;
  // The closed door that was hit, or `WAYBAKE_NONE`.
  uint32_t door;
  // The obstacle that was hit, or 0.
  uint64_t obstacle;
  // If this is false the way is clear, and the rest means nothing.
  bool is_hit;
} WaybakeHit;

// Goals that are prepared once, for any number of movers.
typedef struct {
  uint64_t id;
} WaybakeGoalField;

typedef struct {
  // 0 until a query has filled the route, and then at least 2.
  size_t point_count;
  float length;
  float cost;
  // Whether it stops short of the goal.
  bool is_partial;
} WaybakeRouteInfo;

// Where a route takes a link.
typedef struct {
  uint32_t link;
  // The index of the point at which the link is entered. The next is where it is left.
  uint32_t point;
} WaybakeRouteLink;

// A custom property from the map.
typedef struct {
  // Its value if it is a number, 0 or 1 if it is a bool, and NaN otherwise.
  double number;
  bool exists;
  bool is_text;
} WaybakeProperty;

typedef struct {
  // The point itself, or the middle of the box round an object.
  WaybakePoint position;
  uint32_t floor;
} WaybakeMarkerInfo;

typedef struct {
  // The keys that it is locked with.
  uint32_t keys;
  // `INFINITY` if nobody can open it.
  float opening_cost;
  bool is_open;
  bool is_removed;
} WaybakeDoorInfo;

typedef struct {
  WaybakeLine ends;
  uint32_t start_floor;
  uint32_t end_floor;
  float cost;
  // The keys that it is locked with.
  uint32_t keys;
  bool is_open;
  bool is_removed;
  bool is_one_way;
  // Whether movers cross it by themselves. At any other link they wait for the game.
  bool is_ledge;
} WaybakeLinkInfo;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// An empty crowd.
WaybakeResult waybake_crowd_new(WaybakeMap map, WaybakeCrowd *crowd);

// A snapshot for rollback, which walks on `map`: the crowd's own, or a clone of that.
WaybakeResult waybake_crowd_clone(WaybakeCrowd crowd, WaybakeMap map, WaybakeCrowd *clone);

WaybakeResult waybake_crowd_free(WaybakeCrowd crowd);

// Moves everyone on, and replaces the events with those of this step.
WaybakeResult waybake_crowd_step(WaybakeCrowd crowd, float seconds);

// Plans all the routes that are waiting, whatever the budget. It replaces the events, as a step does.
WaybakeResult waybake_crowd_plan_all(WaybakeCrowd crowd);

// The most routes that a step plans, and the most movers that think in it.
WaybakeResult waybake_crowd_set_budget(WaybakeCrowd crowd, uint32_t plans, uint32_t thoughts);

// Tells it how long its last step took and how long one may take, so that it lowers the detail while it is too slow.
WaybakeResult waybake_crowd_adapt_detail(WaybakeCrowd crowd, float step_seconds, float allowed_seconds);

// Every mover, in the order of their indices.
WaybakeResult waybake_crowd_movers(WaybakeCrowd crowd, WaybakeMover *movers, size_t capacity, size_t *count);

// Every mover's position, at its index. The place of a removed mover holds NaN.
WaybakeResult waybake_crowd_positions(WaybakeCrowd crowd, WaybakePoint *positions, size_t capacity, size_t *count);

// Every mover's velocity, laid out as the positions are.
WaybakeResult waybake_crowd_velocities(WaybakeCrowd crowd, WaybakePoint *velocities, size_t capacity, size_t *count);

// The way that every mover faces, laid out as the positions are.
WaybakeResult waybake_crowd_facings(WaybakeCrowd crowd, WaybakePoint *facings, size_t capacity, size_t *count);

// The movers whose bodies come within a distance of a point, whatever lies between, the nearest first.
WaybakeResult waybake_crowd_movers_within(WaybakeCrowd crowd,
                                          uint32_t floor_index,
                                          WaybakePoint point,
                                          float distance,
                                          WaybakeMover *movers,
                                          size_t capacity,
                                          size_t *count);

// Sends movers as one group with no leader. If the formation is null, they keep the arrangement that they have.
WaybakeResult waybake_crowd_order_group(WaybakeCrowd crowd,
                                        const WaybakeMover *movers,
                                        size_t mover_count,
                                        const WaybakeOrder *order,
                                        const WaybakeFormation *formation);

// Makes movers follow a leader in formation. With no followers, it disbands the leader's formation.
WaybakeResult waybake_crowd_form(WaybakeCrowd crowd,
                                 WaybakeMover leader,
                                 const WaybakeMover *followers,
                                 size_t follower_count,
                                 const WaybakeFormation *formation);

// The whole crowd. Save the map at the same moment.
WaybakeResult waybake_crowd_save(WaybakeCrowd crowd, uint8_t *bytes, size_t capacity, size_t *count);

// The crowd of a save from any binding, with the same movers. Restore the map first.
WaybakeResult waybake_crowd_restore(WaybakeMap map, const uint8_t *bytes, size_t length, WaybakeCrowd *crowd);

// A hash of its clock and of every mover. Compare it between players to find a desync.
WaybakeResult waybake_crowd_checksum(WaybakeCrowd crowd, uint64_t *checksum);

// What all movers have still to walk on a floor.
WaybakeResult waybake_crowd_debug_lines(WaybakeCrowd crowd,
                                        uint32_t floor_index,
                                        WaybakeLine *lines,
                                        size_t capacity,
                                        size_t *count);

// An edit with no changes. They are checked when it is made.
WaybakeResult waybake_edit_new(WaybakeEdit *edit);

WaybakeResult waybake_edit_free(WaybakeEdit edit);

// Takes away the baked walls in a polygon. Terrain, doors and obstacles stay.
WaybakeResult waybake_edit_dig(WaybakeEdit edit, const WaybakePoint *polygon, size_t corner_count);

// Paints over the terrain and the slow ground.
WaybakeResult waybake_edit_paint(WaybakeEdit edit,
                                 const WaybakePoint *polygon,
                                 size_t corner_count,
                                 const WaybakePaint *paint);

// Takes all paint off, which shows what was baked.
WaybakeResult waybake_edit_clear_paint(WaybakeEdit edit, const WaybakePoint *polygon, size_t corner_count);

// Adds to the zone of a name, which is made if there is none.
WaybakeResult waybake_edit_paint_zone(WaybakeEdit edit,
                                      const char *name,
                                      const WaybakePoint *polygon,
                                      size_t corner_count);

// Takes out of the zone of a name.
WaybakeResult waybake_edit_clear_zone(WaybakeEdit edit,
                                      const char *name,
                                      const WaybakePoint *polygon,
                                      size_t corner_count);

// Makes a polygon a wall that can be taken away again.
WaybakeResult waybake_edit_place_obstacle(WaybakeEdit edit, const WaybakePoint *polygon, size_t corner_count);

WaybakeResult waybake_edit_remove_obstacle(WaybakeEdit edit, uint64_t id);

// It takes away no wall: dig its doorway too.
WaybakeResult waybake_edit_add_door(WaybakeEdit edit,
                                    const char *name,
                                    const WaybakePoint *polygon,
                                    size_t corner_count,
                                    bool is_open);

WaybakeResult waybake_edit_remove_door(WaybakeEdit edit, WaybakeMap map, uint32_t index);

WaybakeResult waybake_edit_add_link(WaybakeEdit edit, WaybakeMap map, const WaybakeNewLink *link);

WaybakeResult waybake_edit_remove_link(WaybakeEdit edit, WaybakeMap map, uint32_t index);

// Makes all of an edit's changes on a floor, or none. It gives the ids of the new obstacles, which are never 0. New
// doors, links and zones come at the ends of their lists.
WaybakeResult waybake_map_edit(WaybakeMap map,
                               uint32_t floor_index,
                               WaybakeEdit edit,
                               uint64_t *obstacles,
                               size_t capacity,
                               size_t *count);

// Whether an obstacle would take away the last route from `start` to `goal`, or cover one of them.
WaybakeResult waybake_map_would_separate(WaybakeMap map,
                                         const WaybakePoint *polygon,
                                         size_t corner_count,
                                         WaybakePoint start,
                                         WaybakePoint goal,
                                         const WaybakeOptions *options,
                                         bool *answer);

// The message of this thread's last failure, in UTF-8. It lasts until its next failure, and is never null.
const char *waybake_last_error(void);

// The release of the library, to compare with `WAYBAKE_VERSION`.
const char *waybake_version(void);

// What happened during the last step.
WaybakeResult waybake_crowd_events(WaybakeCrowd crowd, WaybakeEvent *events, size_t capacity, size_t *count);

// All that stands in the way, for the event of this index. Only a `WAYBAKE_EVENT_KIND_BLOCKED` has any.
WaybakeResult waybake_crowd_blockers(WaybakeCrowd crowd,
                                     uint32_t event_index,
                                     WaybakeBlocker *blockers,
                                     size_t capacity,
                                     size_t *count);

// Loads a blob, which `waybake bake` has made. The bytes are not needed afterwards.
WaybakeResult waybake_map_load(const uint8_t *bytes, size_t length, WaybakeMap *map);

// A cheap copy that changes on its own.
WaybakeResult waybake_map_clone(WaybakeMap map, WaybakeMap *clone);

// Its crowds and goal fields can then only be freed.
WaybakeResult waybake_map_free(WaybakeMap map);

// The least and the greatest corner of a floor.
WaybakeResult waybake_map_bounds(WaybakeMap map, uint32_t floor, WaybakeLine *corners);

// Opens or closes a door. Movers notice at their next step.
WaybakeResult waybake_map_set_door_open(WaybakeMap map, uint32_t index, bool is_open);

// Switches a link on or off.
WaybakeResult waybake_map_set_link_open(WaybakeMap map, uint32_t index, bool is_open);

// Lets only those use a door that have one of these keys, with a bit for each. With 0, anyone may.
WaybakeResult waybake_map_lock_door(WaybakeMap map, uint32_t index, uint32_t keys);

// The same for a link.
WaybakeResult waybake_map_lock_link(WaybakeMap map, uint32_t index, uint32_t keys);

// Lets those that open doors plan through this one while it is closed, for a cost. With `INFINITY`, nobody can.
WaybakeResult waybake_map_set_opening_cost(WaybakeMap map, uint32_t index, float cost);

// Replaces the areas in one of 32 layers of extra costs. Each takes its points from the list in turn.
WaybakeResult waybake_map_set_extra_costs(WaybakeMap map,
                                          uint32_t floor_index,
                                          uint8_t layer,
                                          const WaybakeExtraCost *areas,
                                          size_t area_count,
                                          const WaybakePoint *points,
                                          size_t point_count);

// All that has changed since the map was loaded.
WaybakeResult waybake_map_save(WaybakeMap map, uint8_t *bytes, size_t capacity, size_t *count);

// Makes the map what one with the same blob was when it was saved.
WaybakeResult waybake_map_restore(WaybakeMap map, const uint8_t *bytes, size_t length);

// The same, but it also takes a save that was made before a later release baked the same level anew.
WaybakeResult waybake_map_restore_anew(WaybakeMap map, const uint8_t *bytes, size_t length);

// A number that differs after each edit, and between different maps.
WaybakeResult waybake_map_revision(WaybakeMap map, uint64_t *revision);

// The same for maps that have had the same edits in the same order. Compare it between players to find a desync.
WaybakeResult waybake_map_checksum(WaybakeMap map, uint64_t *checksum);

// The lines of a `WaybakeDebugLayer`. It takes time in proportion to the map, so keep them until the revision changes.
WaybakeResult waybake_map_debug_lines(WaybakeMap map,
                                      uint32_t floor,
                                      uint32_t profile_index,
                                      uint32_t layer,
                                      WaybakeLine *lines,
                                      size_t capacity,
                                      size_t *count);

// The same for the mesh, which covers where a mover's centre can be.
WaybakeResult waybake_map_debug_triangles(WaybakeMap map,
                                          uint32_t floor,
                                          uint32_t profile_index,
                                          WaybakeTriangle *triangles,
                                          size_t capacity,
                                          size_t *count);

// Adds a mover, which stands until it is given an order.
WaybakeResult waybake_mover_add(WaybakeCrowd crowd,
                                uint32_t floor_index,
                                WaybakePoint position,
                                const WaybakeSettings *settings,
                                WaybakeMover *mover);

// Those that chase or follow it stop.
WaybakeResult waybake_mover_remove(WaybakeCrowd crowd, WaybakeMover mover);

WaybakeResult waybake_mover_state(WaybakeCrowd crowd, WaybakeMover mover, WaybakeMoverState *state);

// The points that it has still to pass on its present route.
WaybakeResult waybake_mover_points_ahead(WaybakeCrowd crowd,
                                         WaybakeMover mover,
                                         WaybakePoint *points,
                                         size_t capacity,
                                         size_t *count);

// Replaces its order, unless it already has this one.
WaybakeResult waybake_mover_order(WaybakeCrowd crowd, WaybakeMover mover, const WaybakeOrder *order);

// Short for an order with one point.
WaybakeResult waybake_mover_go_to(WaybakeCrowd crowd, WaybakeMover mover, uint32_t floor_index, WaybakePoint goal);

// Moves the goal of its order, to chase something that moves. It can be called in every frame.
WaybakeResult waybake_mover_move_goal(WaybakeCrowd crowd, WaybakeMover mover, uint32_t floor_index, WaybakePoint goal);

// Takes its order away. It brakes, and stays where it comes to rest.
WaybakeResult waybake_mover_stop(WaybakeCrowd crowd, WaybakeMover mover);

// Steers it as a player does, until it is stopped or given an order.
WaybakeResult waybake_mover_steer(WaybakeCrowd crowd, WaybakeMover mover, WaybakePoint velocity);

// Feeds back its real position from a physics engine, or teleports it. One put in a wall is moved out.
WaybakeResult waybake_mover_set_position(WaybakeCrowd crowd,
                                         WaybakeMover mover,
                                         uint32_t floor_index,
                                         WaybakePoint position);

// Gives it a velocity at once, as a knock does.
WaybakeResult waybake_mover_set_velocity(WaybakeCrowd crowd, WaybakeMover mover, WaybakePoint velocity);

// Turns it at once to face along a vector.
WaybakeResult waybake_mover_set_facing(WaybakeCrowd crowd, WaybakeMover mover, WaybakePoint direction);

// Changes its top speed, with its handling following. At 0 it is rooted.
WaybakeResult waybake_mover_set_speed(WaybakeCrowd crowd, WaybakeMover mover, float speed);

// Puts it at the far end of the link that it waits at, and lets it go on.
WaybakeResult waybake_mover_finish_link(WaybakeCrowd crowd, WaybakeMover mover);

// Replaces all its settings.
WaybakeResult waybake_mover_set_settings(WaybakeCrowd crowd, WaybakeMover mover, const WaybakeSettings *settings);

// Changes one `WaybakeSetting`, and no other.
WaybakeResult waybake_mover_set_setting(WaybakeCrowd crowd, WaybakeMover mover, uint32_t setting, double value);

// The value of one `WaybakeSetting`.
WaybakeResult waybake_mover_setting(WaybakeCrowd crowd, WaybakeMover mover, uint32_t setting, double *value);

// The cheapest route.
WaybakeResult waybake_map_route(WaybakeMap map,
                                WaybakePoint start,
                                WaybakePoint goal,
                                const WaybakeOptions *options,
                                WaybakeRoute route);

// One route that visits at least two points in order.
WaybakeResult waybake_map_route_through(WaybakeMap map,
                                        const WaybakePoint *points,
                                        size_t point_count,
                                        const WaybakeOptions *options,
                                        WaybakeRoute route);

// The route to the goal that is cheapest to reach, and the index of that.
WaybakeResult waybake_map_route_to_nearest(WaybakeMap map,
                                           WaybakePoint start,
                                           const WaybakePoint *goals,
                                           size_t goal_count,
                                           const WaybakeOptions *options,
                                           WaybakeRoute route,
                                           size_t *index);

// The cost of the route, without the work of describing it.
WaybakeResult waybake_map_cost(WaybakeMap map,
                               WaybakePoint start,
                               WaybakePoint goal,
                               const WaybakeOptions *options,
                               float *cost);

// Whether a whole route exists. It needs no search.
WaybakeResult waybake_map_is_reachable(WaybakeMap map,
                                       WaybakePoint start,
                                       WaybakePoint goal,
                                       const WaybakeOptions *options,
                                       bool *answer);

// Triangles that cover the ground which can be reached for at most `cost`.
WaybakeResult waybake_map_area_within(WaybakeMap map,
                                      WaybakePoint start,
                                      float cost,
                                      const WaybakeOptions *options,
                                      WaybakeTriangle *triangles,
                                      size_t capacity,
                                      size_t *count);

// The same on the grid, as the cells that can be stopped on.
WaybakeResult waybake_map_cells_within(WaybakeMap map,
                                       WaybakePoint start,
                                       float cost,
                                       const WaybakeOptions *options,
                                       WaybakeCell *cells,
                                       size_t capacity,
                                       size_t *count);

// A point that can be reached and is at most `distance` away, which may be `INFINITY`. A seed always gives the same.
WaybakeResult waybake_map_random_point(WaybakeMap map,
                                       WaybakePoint start,
                                       float distance,
                                       uint64_t seed,
                                       const WaybakeOptions *options,
                                       WaybakePoint *point);

// Whether a mover fits with its centre at a point.
WaybakeResult waybake_map_is_walkable(WaybakeMap map, WaybakePoint point, const WaybakeOptions *options, bool *answer);

// The nearest point at which a mover fits, reachable or not.
WaybakeResult waybake_map_nearest_walkable(WaybakeMap map,
                                           WaybakePoint point,
                                           const WaybakeOptions *options,
                                           WaybakePoint *nearest);

// The ground at a point, walkable or not, and the indices of the zones there.
WaybakeResult waybake_map_ground_at(WaybakeMap map,
                                    WaybakePoint point,
                                    const WaybakeOptions *options,
                                    WaybakeGround *ground,
                                    uint32_t *zones,
                                    size_t capacity,
                                    size_t *count);

// The first wall that a mover meets on the straight way from `start` to `goal`.
WaybakeResult waybake_map_raycast(WaybakeMap map,
                                  WaybakePoint start,
                                  WaybakePoint goal,
                                  const WaybakeOptions *options,
                                  WaybakeHit *hit);

// Where a mover ends up if it heads straight for `goal`, and slides along the walls that it meets.
WaybakeResult waybake_map_slide(WaybakeMap map,
                                WaybakePoint start,
                                WaybakePoint goal,
                                const WaybakeOptions *options,
                                WaybakePoint *end);

// The cell of the grid that holds a point.
WaybakeResult waybake_map_cell_at(WaybakeMap map, WaybakePoint point, const WaybakeOptions *options, WaybakeCell *cell);

// The centre of a cell.
WaybakeResult waybake_map_cell_position(WaybakeMap map,
                                        int32_t column,
                                        int32_t row,
                                        const WaybakeOptions *options,
                                        WaybakePoint *position);

// Prepares goals, which takes time in proportion to the map. When the map changes, they are prepared again.
WaybakeResult waybake_goal_field_new(WaybakeMap map,
                                     const WaybakePoint *goals,
                                     size_t goal_count,
                                     const WaybakeOptions *options,
                                     WaybakeGoalField *field);

WaybakeResult waybake_goal_field_free(WaybakeGoalField field);

// The cost to the nearest goal.
WaybakeResult waybake_goal_field_cost(WaybakeGoalField field, uint32_t floor, WaybakePoint start, float *cost);

// The direction in which the route to the nearest goal sets out, as a unit vector. It is zero at a goal.
WaybakeResult waybake_goal_field_direction(WaybakeGoalField field,
                                           uint32_t floor,
                                           WaybakePoint start,
                                           WaybakePoint *direction);

// An empty route.
WaybakeResult waybake_route_new(WaybakeRoute *route);

WaybakeResult waybake_route_free(WaybakeRoute route);

WaybakeResult waybake_route_info(WaybakeRoute route, WaybakeRouteInfo *info);

// The start, each corner and the goal.
WaybakeResult waybake_route_points(WaybakeRoute route, WaybakePoint *points, size_t capacity, size_t *count);

// The floor of each point.
WaybakeResult waybake_route_floors(WaybakeRoute route, uint32_t *floors, size_t capacity, size_t *count);

// The doors that it passes through, in order.
WaybakeResult waybake_route_doors(WaybakeRoute route, uint32_t *doors, size_t capacity, size_t *count);

// The links that it takes, in order.
WaybakeResult waybake_route_links(WaybakeRoute route, WaybakeRouteLink *links, size_t capacity, size_t *count);

// The point at this distance along it. A distance beyond either end gives that end.
WaybakeResult waybake_route_point_at(WaybakeRoute route, float distance, WaybakePoint *point);

// Whether a door, link or obstacle that has changed since it was found now blocks it.
WaybakeResult waybake_route_is_blocked(WaybakeRoute route, WaybakeMap map, bool *answer);

// Changes it by one of the `WAYBAKE_SHAPE` constants. It stays on walkable ground.
WaybakeResult waybake_route_shape(WaybakeRoute route, WaybakeMap map, uint32_t shape, float amount);

// How many things of a kind there are. Doors and links that have been removed stay listed.
WaybakeResult waybake_map_count(WaybakeMap map, uint32_t kind, size_t *count);

// The index of the first thing of a kind and a name. The error lists those that the map has.
WaybakeResult waybake_map_find(WaybakeMap map, uint32_t kind, const char *name, uint32_t *index);

// The name of a thing.
WaybakeResult waybake_map_name(WaybakeMap map,
                               uint32_t kind,
                               uint32_t index,
                               char *name,
                               size_t capacity,
                               size_t *count);

// A custom property of a door, a link, a zone or a marker. `value` gets it if it is a text, and is empty otherwise.
WaybakeResult waybake_map_property(WaybakeMap map,
                                   uint32_t kind,
                                   uint32_t index,
                                   const char *name,
                                   WaybakeProperty *property,
                                   char *value,
                                   size_t capacity,
                                   size_t *count);

// How far the routes of a profile keep from walls.
WaybakeResult waybake_map_profile_radius(WaybakeMap map, uint32_t index, float *radius);

WaybakeResult waybake_map_marker(WaybakeMap map, uint32_t index, WaybakeMarkerInfo *info);

// A marker's class in Tiled, which may be empty.
WaybakeResult waybake_map_marker_class(WaybakeMap map, uint32_t index, char *name, size_t capacity, size_t *count);

// A marker's point, the vertices of its path, or the corners of its outline.
WaybakeResult waybake_map_marker_points(WaybakeMap map,
                                        uint32_t index,
                                        WaybakePoint *points,
                                        size_t capacity,
                                        size_t *count);

WaybakeResult waybake_map_door(WaybakeMap map, uint32_t index, WaybakeDoorInfo *info);

WaybakeResult waybake_map_link(WaybakeMap map, uint32_t index, WaybakeLinkInfo *info);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* WAYBAKE_H */
