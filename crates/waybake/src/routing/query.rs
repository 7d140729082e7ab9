//! What a query asks for besides its points.

use crate::{
    base::{Error, FloorId},
    geometry::Vec2,
    grid::GridSteps,
    map::{Endpoint, ProfileView},
};

/// [`RouteOptions`](crate::RouteOptions) that have been checked, in pixels. The profile is that of the view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RouteQuery {
    pub snap: bool,
    pub partial: bool,
    pub range: f64,
    pub grid: Option<GridSteps>,
    pub weight: f64,
    /// The floor that an area is wanted on.
    pub goal_floor: FloorId,
    pub cell_by_cell: bool,
    pub by_tile: bool,
    pub pays_on_entering: bool,
    /// Whether the occupants that the router has been given count.
    pub has_occupants: bool,
}

impl Default for RouteQuery {
    fn default() -> RouteQuery {
        RouteQuery {
            snap: false,
            partial: false,
            range: 0.0,
            grid: None,
            weight: 1.0,
            goal_floor: FloorId::default(),
            cell_by_cell: false,
            by_tile: false,
            pays_on_entering: false,
            has_occupants: false,
        }
    }
}

impl RouteQuery {
    /// An end of a route on the mesh, snapped if the query says so.
    #[inline]
    pub fn endpoint(&self, view: ProfileView<'_>, at: Vec2) -> Option<Endpoint> {
        if self.snap { view.nearest_endpoint(at) } else { view.endpoint(at) }
    }

    #[inline]
    pub fn start(&self, view: ProfileView<'_>, at: Vec2) -> Result<Endpoint, Error> {
        self.endpoint(view, at).ok_or(Error::StartOutside)
    }
}
