//! The options of a route query.

use super::map::NavMap;
use crate::{
    base::{Error, FloorId, ProfileId, invalid, unknown_id},
    geometry::{Coordinates, Vec2},
    grid::GridSteps,
    map::{Access, ProfileView},
    routing::RouteQuery,
};

/// How to look for a route. The default uses the first profile, and fails unless both ends are joined.
///
/// ```
/// use waybake::{Pathfinder, RouteOptions};
///
/// # let map = waybake::NavMap::from_bytes(include_bytes!("../../examples/town.nav"))?;
/// let (farm, off_the_map) = (map.marker("farm")?.position(), [-50.0, 500.0]);
/// assert!(map.route(farm, off_the_map).is_err());
/// let forgiving = RouteOptions::new().snap(true).partial(true);
/// assert!(Pathfinder::new().route_with(&map, farm, off_the_map, &forgiving).is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RouteOptions {
    profile: ProfileId,
    snap: bool,
    partial: bool,
    range: f32,
    grid: Option<GridSteps>,
    weight: f32,
    goal_floor: Option<FloorId>,
    cell_by_cell: bool,
    by_tile: bool,
    pays_on_entering: bool,
    has_occupants: bool,
    access: Access,
}

impl Default for RouteOptions {
    fn default() -> RouteOptions {
        RouteOptions {
            profile: ProfileId::default(),
            snap: false,
            partial: false,
            range: 0.0,
            grid: None,
            weight: 1.0,
            goal_floor: None,
            cell_by_cell: false,
            by_tile: false,
            pays_on_entering: false,
            has_occupants: false,
            access: Access::default(),
        }
    }
}

impl RouteOptions {
    /// The defaults.
    pub fn new() -> RouteOptions {
        RouteOptions::default()
    }

    /// Routes for this profile.
    #[must_use]
    pub fn profile(self, profile: ProfileId) -> RouteOptions {
        RouteOptions { profile, ..self }
    }

    /// Moves a start or a goal that is in a wall to the nearest walkable point.
    #[must_use]
    pub fn snap(self, snap: bool) -> RouteOptions {
        RouteOptions { snap, ..self }
    }

    /// Answers a goal that is out of reach with the way to the closest reachable point, marked as partial.
    #[must_use]
    pub fn partial(self, partial: bool) -> RouteOptions {
        RouteOptions { partial, ..self }
    }

    /// Stops as soon as the mover's centre is within this distance of the goal, in a straight line and whatever lies
    /// between. The goal itself may then be in a wall or out of reach.
    #[must_use]
    pub fn range(self, range: f32) -> RouteOptions {
        RouteOptions { range, ..self }
    }

    /// The keys that the mover has, with bit `n` for key `n`. By default it has none, and so uses no door or link that is
    /// [locked](NavMap::lock_door).
    #[must_use]
    pub fn keys(self, keys: u32) -> RouteOptions {
        RouteOptions { access: Access { keys, ..self.access }, ..self }
    }

    /// Leads through the closed doors that [can be opened](NavMap::set_opening_cost), if that is worth their cost.
    #[must_use]
    pub fn opens_doors(self, opens_doors: bool) -> RouteOptions {
        RouteOptions { access: Access { opens_doors, ..self.access }, ..self }
    }

    /// Pays the [extra costs](NavMap::set_extra_costs) of these layers, with bit `n` for layer `n`. A route that meets such
    /// an area takes far longer to find. An area on the mesh does not pay them.
    #[must_use]
    pub fn extra_costs(self, layers: u32) -> RouteOptions {
        RouteOptions { access: Access { extra_costs: layers, ..self.access }, ..self }
    }

    /// Steps from cell to cell of the map's grid. A point then stands for the cell that holds it, and a route's points
    /// are the centres of its cells. Queries fail with [`Error::NoGrid`] if the map was baked without one.
    #[must_use]
    pub fn grid(self, steps: GridSteps) -> RouteOptions {
        RouteOptions { grid: Some(steps), ..self }
    }

    /// Makes a search on the grid greedier and so faster. The weight is from 1, the default, to 1.5, and a route
    /// costs at most that many times as much as the cheapest.
    #[must_use]
    pub fn weight(self, weight: f32) -> RouteOptions {
        RouteOptions { weight, ..self }
    }

    /// Searches the grid by plain A\*, which looks at every cell on its way. Routes cost the same and take many times as
    /// long, but no tables are filled or kept for them.
    #[must_use]
    pub fn cell_by_cell(self, cell_by_cell: bool) -> RouteOptions {
        RouteOptions { cell_by_cell, ..self }
    }

    /// On a grid that was baked finer than the map's tiles, steps from tile to tile instead. That takes less time, but
    /// misses the gaps that only the finer cells find. On any other grid it changes nothing.
    #[must_use]
    pub fn by_tile(self, by_tile: bool) -> RouteOptions {
        RouteOptions { by_tile, ..self }
    }

    /// Makes a step on the grid pay the whole cost of the cell that it enters, as in most tactics games, and not half of
    /// that and half of the one that it leaves. The search then goes [cell by cell](RouteOptions::cell_by_cell).
    #[must_use]
    pub fn pay_on_entering(self, pays_on_entering: bool) -> RouteOptions {
        RouteOptions { pays_on_entering, ..self }
    }

    /// Makes the query heed the pathfinder's occupants. `None` unless it is on the grid.
    pub(super) fn among_occupants(self) -> Option<RouteOptions> {
        self.grid.map(|_| RouteOptions { has_occupants: true, ..self })
    }

    /// Takes goals and waypoints to be on this floor, and gives an area on it. By default that is the start's floor.
    #[must_use]
    pub fn goal_floor(self, floor: FloorId) -> RouteOptions {
        RouteOptions { goal_floor: Some(floor), ..self }
    }

    /// The coordinates in which goals come in.
    #[inline]
    pub(crate) fn of_goals(&self, map: &NavMap) -> Coordinates {
        map.coordinates().on_floor(self.goal_floor.unwrap_or(map.present_floor()))
    }

    #[inline]
    pub(crate) fn ends_in(&self, map: &NavMap, start: [f32; 2], goal: [f32; 2]) -> Result<[Vec2; 2], Error> {
        Ok([map.coordinates().position_in(start, "start")?, self.of_goals(map).position_in(goal, "goal")?])
    }

    /// Checks the options, and gives the view and the query that they stand for.
    #[inline]
    pub(crate) fn resolve<'a>(&self, map: &'a NavMap) -> Result<(ProfileView<'a>, RouteQuery), Error> {
        let RouteOptions {
            profile,
            snap,
            partial,
            range,
            grid,
            weight,
            goal_floor,
            cell_by_cell,
            by_tile,
            pays_on_entering,
            has_occupants,
            access,
        } = *self;
        let view = map.state().checked_view_for(profile, access)?;
        if !cfg!(feature = "full") && (has_occupants || pays_on_entering) {
            return Err(invalid("options", "without tactics, which need waybake's feature `full`"));
        }
        if !(1.0..=1.5).contains(&weight) {
            return Err(invalid("weight", "from 1 to 1.5"));
        }
        grid.map_or(Ok(()), |steps| map.state().check_steps(steps, by_tile))?;
        let goal_floor = goal_floor.unwrap_or(map.present_floor());
        map.floors().get(goal_floor.index()).ok_or_else(|| unknown_id("floor"))?;
        let range = view.floors().confined(map.reach_in(range, "range")?);
        Ok((
            view,
            RouteQuery {
                snap,
                partial,
                range,
                grid,
                weight: weight.into(),
                goal_floor,
                cell_by_cell,
                by_tile,
                pays_on_entering,
                has_occupants,
            },
        ))
    }
}
