//! The questions that a map answers.

use crate::{
    error::{Result, WaybakeResult, call, invalid},
    handles::{Handle, WaybakeGoalField, WaybakeMap, WaybakeRoute},
    pointers::{Room, give, optional, slice},
    shapes::{WaybakePoint, WaybakeTriangle},
    things::{WAYBAKE_NONE, floor, obstacle_number, profile},
};
use std::cell::Cell;
use waybake::{
    Area, Error, GoalField, GridCell, GridLayout, GridSteps, NavMap, Occupied, Pathfinder, ProfileId, Route,
    RouteOptions,
};

/// The options of a query. All zeros, like a null pointer, means the defaults.
#[repr(C)]
pub struct WaybakeOptions {
    pub profile: u32,
    /// That of the start.
    pub floor: u32,
    /// That of goals and waypoints, with `has_goal_floor`. Otherwise they are on the start's.
    pub goal_floor: u32,
    /// Stops within this distance of the goal, in a straight line.
    pub range: f32,
    /// Steps from cell to cell of the baked grid, in 4, 6 or 8 directions. With 0 the route is on the mesh.
    pub grid: u32,
    /// On the grid: up to 1.5, for a route that is found sooner. 0 means 1.
    pub weight: f32,
    /// The keys to locked doors and links, with a bit for each.
    pub keys: u32,
    /// The layers of extra costs to pay, with a bit for each.
    pub extra_costs: u32,
    /// On the grid: points in cells that may not be entered.
    pub blocked: *const WaybakePoint,
    pub blocked_count: usize,
    /// On the grid: points in cells that may be passed, but not stopped on.
    pub pass_only: *const WaybakePoint,
    pub pass_only_count: usize,
    pub has_goal_floor: bool,
    /// Moves a start or a goal that is in a wall to the nearest walkable point.
    pub snap: bool,
    /// Answers a goal that is out of reach with the way to the closest reachable point.
    pub partial: bool,
    /// Leads through closed doors that can be opened.
    pub opens_doors: bool,
    /// On a grid that is finer than the tiles: whole tiles instead.
    pub by_tile: bool,
    /// On the grid: a step pays the whole cost of the cell that it enters.
    pub pay_on_entering: bool,
    /// On the grid: plain A*, which is slower and keeps no tables.
    pub cell_by_cell: bool,
}

/// Where a ray met a wall.
#[repr(C)]
#[derive(Default)]
pub struct WaybakeHit {
    /// Where the mover's centre stops.
    pub position: WaybakePoint,
    /// The point of the wall that it touches there.
    pub point: WaybakePoint,
    /// The direction away from the wall.
    pub normal: WaybakePoint,
    pub distance: f32,
    /// The closed door that was hit, or `WAYBAKE_NONE`.
    pub door: u32,
    /// The obstacle that was hit, or 0.
    pub obstacle: u64,
    /// If this is false the way is clear, and the rest means nothing.
    pub is_hit: bool,
}

/// What lies under a point.
#[repr(C)]
pub struct WaybakeGround {
    /// What a unit of length costs: 1 on plain ground, and `INFINITY` on terrain that the profile blocks.
    pub cost: f32,
    /// The factor on a mover's speed.
    pub speed: f32,
}

/// A cell of the grid.
#[repr(C)]
pub struct WaybakeCell {
    pub column: i32,
    pub row: i32,
    /// Its centre.
    pub position: WaybakePoint,
    /// In an area, what the way to it costs.
    pub cost: f32,
}

/// The cheapest route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_route(
    map: WaybakeMap,
    start: WaybakePoint,
    goal: WaybakePoint,
    options: *const WaybakeOptions,
    route: WaybakeRoute,
) -> WaybakeResult {
    call(|| {
        let query = Query::new(map, options)?;
        let Query { map, options, .. } = &query;
        with_pathfinder(|pathfinder| {
            let found = match query.has_occupants() {
                true => query.among(pathfinder).route_with(map, start, goal, options),
                false => pathfinder.route_with(map, start, goal, options),
            };
            fill(route, found?)
        })
    })
}

/// One route that visits at least two points in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_route_through(
    map: WaybakeMap,
    points: *const WaybakePoint,
    point_count: usize,
    options: *const WaybakeOptions,
    route: WaybakeRoute,
) -> WaybakeResult {
    call(|| {
        let (query, points) = (Query::alone(map, options)?, slice(points, point_count, "points")?.iter().copied());
        with_pathfinder(|pathfinder| fill(route, pathfinder.route_through(&query.map, points, &query.options)?))
    })
}

/// The route to the goal that is cheapest to reach, and the index of that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_route_to_nearest(
    map: WaybakeMap,
    start: WaybakePoint,
    goals: *const WaybakePoint,
    goal_count: usize,
    options: *const WaybakeOptions,
    route: WaybakeRoute,
    index: *mut usize,
) -> WaybakeResult {
    call(|| {
        let (query, goals) = (Query::new(map, options)?, slice(goals, goal_count, "goals")?.iter().copied());
        let Query { map, options, .. } = &query;
        give(index, || {
            with_pathfinder(|pathfinder| {
                let (index, found) = match query.has_occupants() {
                    true => query.among(pathfinder).route_to_nearest(map, start, goals, options),
                    false => pathfinder.route_to_nearest(map, start, goals, options),
                }?;
                fill(route, found).map(|()| index)
            })
        })
    })
}

/// The cost of the route, without the work of describing it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_cost(
    map: WaybakeMap,
    start: WaybakePoint,
    goal: WaybakePoint,
    options: *const WaybakeOptions,
    cost: *mut f32,
) -> WaybakeResult {
    call(|| {
        let Query { map, options, .. } = Query::alone(map, options)?;
        give(cost, || with_pathfinder(|pathfinder| Ok(pathfinder.cost(&map, start, goal, &options)?)))
    })
}

/// Whether a whole route exists. It needs no search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_is_reachable(
    map: WaybakeMap,
    start: WaybakePoint,
    goal: WaybakePoint,
    options: *const WaybakeOptions,
    answer: *mut bool,
) -> WaybakeResult {
    call(|| {
        let Query { map, options, .. } = Query::alone(map, options)?;
        give(answer, || with_pathfinder(|pathfinder| Ok(pathfinder.is_reachable(&map, start, goal, &options)?)))
    })
}

/// Triangles that cover the ground which can be reached for at most `cost`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_area_within(
    map: WaybakeMap,
    start: WaybakePoint,
    cost: f32,
    options: *const WaybakeOptions,
    triangles: *mut WaybakeTriangle,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| {
        let (query, room) = (Query::new(map, options)?, Room::new(triangles, capacity, count)?);
        with_pathfinder(|pathfinder| room.fill(query.area(pathfinder, start, cost)?.triangles().iter().copied()))
    })
}

/// The same on the grid, as the cells that can be stopped on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_cells_within(
    map: WaybakeMap,
    start: WaybakePoint,
    cost: f32,
    options: *const WaybakeOptions,
    cells: *mut WaybakeCell,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| {
        let (query, room) = (Query::new(map, options)?, Room::new(cells, capacity, count)?);
        let cell = |cell: &GridCell| {
            let [column, row] = cell.cell();
            WaybakeCell { column, row, position: cell.position().into(), cost: cell.cost() }
        };
        with_pathfinder(|pathfinder| {
            room.fill(query.area(pathfinder, start, cost)?.grid_cells().iter().filter(|cell| cell.can_stop()).map(cell))
        })
    })
}

/// A point that can be reached and is at most `distance` away, which may be `INFINITY`. A seed always gives the same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_random_point(
    map: WaybakeMap,
    start: WaybakePoint,
    distance: f32,
    seed: u64,
    options: *const WaybakeOptions,
    point: *mut WaybakePoint,
) -> WaybakeResult {
    call(|| {
        let Query { map, options, .. } = Query::alone(map, options)?;
        give(point, || {
            with_pathfinder(|pathfinder| Ok(pathfinder.random_point(&map, start, distance, seed, &options)?.into()))
        })
    })
}

/// Whether a mover fits with its centre at a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_is_walkable(
    map: WaybakeMap,
    point: WaybakePoint,
    options: *const WaybakeOptions,
    answer: *mut bool,
) -> WaybakeResult {
    call(|| {
        let Query { map, profile, .. } = Query::new(map, options)?;
        give(answer, || Ok(map.is_walkable(profile, point)?))
    })
}

/// The nearest point at which a mover fits, reachable or not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_nearest_walkable(
    map: WaybakeMap,
    point: WaybakePoint,
    options: *const WaybakeOptions,
    nearest: *mut WaybakePoint,
) -> WaybakeResult {
    call(|| {
        let Query { map, profile, .. } = Query::new(map, options)?;
        give(nearest, || Ok(map.nearest_walkable(profile, point)?.into()))
    })
}

/// The ground at a point, walkable or not, and the indices of the zones there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_ground_at(
    map: WaybakeMap,
    point: WaybakePoint,
    options: *const WaybakeOptions,
    ground: *mut WaybakeGround,
    zones: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> WaybakeResult {
    call(|| {
        let Query { map, profile, .. } = Query::new(map, options)?;
        give(ground, || {
            let ground = map.ground_at(profile, point)?;
            Room::new(zones, capacity, count)?.fill(ground.zones().iter().map(|zone| zone.index() as u32))?;
            Ok(WaybakeGround { cost: ground.cost(), speed: ground.speed() })
        })
    })
}

/// The first wall that a mover meets on the straight way from `start` to `goal`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_raycast(
    map: WaybakeMap,
    start: WaybakePoint,
    goal: WaybakePoint,
    options: *const WaybakeOptions,
    hit: *mut WaybakeHit,
) -> WaybakeResult {
    call(|| {
        let Query { map, profile, .. } = Query::new(map, options)?;
        let found = map.raycast(profile, start, goal)?.map(|hit| WaybakeHit {
            position: hit.position().into(),
            point: hit.point().into(),
            normal: hit.normal().into(),
            distance: hit.distance(),
            door: hit.door().map_or(WAYBAKE_NONE, |door| door.index() as u32),
            obstacle: hit.obstacle().map_or(0, obstacle_number),
            is_hit: true,
        });
        give(hit, || Ok(found.unwrap_or_default()))
    })
}

/// Where a mover ends up if it heads straight for `goal`, and slides along the walls that it meets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_slide(
    map: WaybakeMap,
    start: WaybakePoint,
    goal: WaybakePoint,
    options: *const WaybakeOptions,
    end: *mut WaybakePoint,
) -> WaybakeResult {
    call(|| {
        let Query { map, profile, .. } = Query::new(map, options)?;
        give(end, || Ok(map.slide(profile, start, goal)?.into()))
    })
}

/// The cell of the grid that holds a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_cell_at(
    map: WaybakeMap,
    point: WaybakePoint,
    options: *const WaybakeOptions,
    cell: *mut WaybakeCell,
) -> WaybakeResult {
    call(|| {
        let grid = Query::new(map, options)?.grid()?;
        let [column, row] = grid.cell_at(point)?;
        give(cell, || Ok(WaybakeCell { column, row, position: grid.position([column, row]).into(), cost: 0.0 }))
    })
}

/// The centre of a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_map_cell_position(
    map: WaybakeMap,
    column: i32,
    row: i32,
    options: *const WaybakeOptions,
    position: *mut WaybakePoint,
) -> WaybakeResult {
    call(|| give(position, || Ok(Query::new(map, options)?.grid()?.position([column, row]).into())))
}

/// Prepares goals, which takes time in proportion to the map. When the map changes, they are prepared again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_goal_field_new(
    map: WaybakeMap,
    goals: *const WaybakePoint,
    goal_count: usize,
    options: *const WaybakeOptions,
    field: *mut WaybakeGoalField,
) -> WaybakeResult {
    call(|| {
        let (query, goals) = (Query::alone(map, options)?, slice(goals, goal_count, "goals")?.iter().copied());
        give(field, || Ok(WaybakeGoalField::new((GoalField::new(&query.map, goals, &query.options)?, map))))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn waybake_goal_field_free(field: WaybakeGoalField) -> WaybakeResult {
    call(|| field.free())
}

/// The cost to the nearest goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_goal_field_cost(
    field: WaybakeGoalField,
    floor: u32,
    start: WaybakePoint,
    cost: *mut f32,
) -> WaybakeResult {
    call(|| give(cost, || field.with(|(field, map)| Ok(field.cost(&map.on(floor)?, start)?))))
}

/// The direction in which the route to the nearest goal sets out, as a unit vector. It is zero at a goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waybake_goal_field_direction(
    field: WaybakeGoalField,
    floor: u32,
    start: WaybakePoint,
    direction: *mut WaybakePoint,
) -> WaybakeResult {
    call(|| give(direction, || field.with(|(field, map)| Ok(field.direction(&map.on(floor)?, start)?.into()))))
}

pub struct Query<'a> {
    /// On the start's floor.
    pub map: NavMap,
    pub profile: ProfileId,
    options: RouteOptions,
    by_tile: bool,
    /// Those that block, and those that may be passed.
    occupants: [&'a [WaybakePoint]; 2],
}

impl<'a> Query<'a> {
    pub unsafe fn new(map: WaybakeMap, given: *const WaybakeOptions) -> Result<Query<'a>> {
        let Some(given) = optional(given) else {
            let (profile, options, by_tile, occupants) = Default::default();
            return Ok(Query { map: map.now()?, profile, options, by_tile, occupants });
        };
        let map = map.on(given.floor)?;
        let profile = profile(&map, given.profile)?;
        let options = RouteOptions::new()
            .profile(profile)
            .goal_floor(floor(&map, if given.has_goal_floor { given.goal_floor } else { given.floor })?)
            .range(given.range)
            .weight(if given.weight == 0.0 { 1.0 } else { given.weight })
            .keys(given.keys)
            .extra_costs(given.extra_costs)
            .snap(given.snap)
            .partial(given.partial)
            .opens_doors(given.opens_doors)
            .by_tile(given.by_tile)
            .pay_on_entering(given.pay_on_entering)
            .cell_by_cell(given.cell_by_cell);
        let options = match given.grid {
            0 => options,
            4 => options.grid(GridSteps::Four),
            6 => options.grid(GridSteps::Six),
            8 => options.grid(GridSteps::Eight),
            _ => return Err(invalid("grid", "0, 4, 6 or 8")),
        };
        let blocked = slice(given.blocked, given.blocked_count, "blocked cells")?;
        let pass_only = slice(given.pass_only, given.pass_only_count, "cells that may be passed")?;
        Ok(Query { map, profile, options, by_tile: given.by_tile, occupants: [blocked, pass_only] })
    }

    /// For a search that cannot heed occupied cells.
    unsafe fn alone(map: WaybakeMap, given: *const WaybakeOptions) -> Result<Query<'a>> {
        let query = Query::new(map, given)?;
        if query.has_occupants() { Err(invalid("options", "without occupied cells for this query")) } else { Ok(query) }
    }

    fn has_occupants(&self) -> bool {
        self.occupants.iter().any(|points| !points.is_empty())
    }

    fn among<'p>(&self, pathfinder: &'p mut Pathfinder) -> Occupied<'p> {
        let [blocked, pass_only] = self.occupants.map(|points| points.iter().copied());
        pathfinder.occupied().blocked(blocked).pass_only(pass_only)
    }

    fn area<'p>(
        &self,
        pathfinder: &'p mut Pathfinder,
        start: WaybakePoint,
        cost: f32,
    ) -> std::result::Result<&'p Area, Error> {
        match self.has_occupants() {
            true => self.among(pathfinder).area_within(&self.map, start, cost, &self.options),
            false => pathfinder.area_within(&self.map, start, cost, &self.options),
        }
    }

    fn grid(&self) -> Result<GridLayout> {
        Ok(if self.by_tile { self.map.grid_by_tile()? } else { self.map.grid()? })
    }
}

fn fill(route: WaybakeRoute, found: &Route) -> Result<()> {
    route.with(|route| {
        route.clone_from(found);
        Ok(())
    })
}

/// Lends this thread's scratch space. A panic drops it, so none is left half used.
fn with_pathfinder<T>(work: impl FnOnce(&mut Pathfinder) -> T) -> T {
    thread_local!(static SCRATCH: Cell<Option<Box<Pathfinder>>> = const { Cell::new(None) });
    let mut pathfinder = SCRATCH.take().unwrap_or_default();
    let result = work(&mut pathfinder);
    SCRATCH.set(Some(pathfinder));
    result
}
