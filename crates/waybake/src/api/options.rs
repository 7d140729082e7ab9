//! The options of a route query.

use super::map::NavMap;
use crate::{
    base::{Error, ProfileId, invalid},
    grid::GridSteps,
    map::ProfileView,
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
    cell_by_cell: bool,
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
            cell_by_cell: false,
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

    /// Checks the options, and gives the view and the query that they stand for.
    #[inline]
    pub(crate) fn resolve<'a>(&self, map: &'a NavMap) -> Result<(ProfileView<'a>, RouteQuery), Error> {
        let RouteOptions { profile, snap, partial, range, grid, weight, cell_by_cell } = *self;
        let view = map.state().checked_view(profile)?;
        if !(1.0..=1.5).contains(&weight) {
            return Err(invalid("weight", "from 1 to 1.5"));
        }
        let range = map.reach_in(range, "range")?;
        Ok((view, RouteQuery { snap, partial, range, grid, weight: weight.into(), cell_by_cell }))
    }
}
