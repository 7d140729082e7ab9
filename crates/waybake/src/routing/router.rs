//! The entry to route queries: it chooses the mesh or the grid, and holds the scratch space of both.

use super::{
    on_grid::GridPlanner,
    on_mesh::MeshPlanner,
    path::Path,
    query::RouteQuery,
    route::{Route, RouteWriter},
};
use crate::{
    base::Error,
    geometry::Vec2,
    grid::{GridSearch, Occupant},
    map::ProfileView,
};

/// Once it has grown, queries allocate nothing.
#[derive(Clone, Debug, Default)]
pub struct Router {
    pub(super) mesh: MeshPlanner,
    pub(super) grid: GridPlanner,
    path: Path,
    writer: RouteWriter,
}

impl Router {
    /// The cheapest route, in pixels.
    #[inline]
    pub fn path(&mut self, view: ProfileView<'_>, start: Vec2, goal: Vec2, query: &RouteQuery) -> Result<&Path, Error> {
        match query.grid {
            None => self.mesh.plan(view, start, goal, query, &mut self.path)?,
            Some(_) => self.grid.plan(view, start, goal, query, &mut self.path)?,
        }
        Ok(&self.path)
    }

    /// The same in the game's coordinates, with its length and its doors.
    pub fn route(
        &mut self,
        view: ProfileView<'_>,
        start: Vec2,
        goal: Vec2,
        query: &RouteQuery,
    ) -> Result<&Route, Error> {
        self.path(view, start, goal, query)?;
        Ok(self.writer.write(view, &self.path))
    }

    /// A path that was put together elsewhere, in the game's coordinates.
    pub fn describe(&mut self, view: ProfileView<'_>, path: &Path) -> &Route {
        self.writer.write(view, path)
    }

    /// Whether a whole route exists. It compares islands and follows links, with no search.
    pub fn is_reachable(
        &mut self,
        view: ProfileView<'_>,
        start: Vec2,
        goal: Vec2,
        query: &RouteQuery,
    ) -> Result<bool, Error> {
        match query.grid {
            None => Ok(self.mesh.is_reachable(view, start, goal, query)),
            Some(_) => self.grid.is_reachable(view, start, goal, query),
        }
    }

    /// For the queries that ask for them.
    pub fn occupants(&mut self) -> &mut Vec<(Vec2, Occupant)> {
        &mut self.grid.occupants
    }

    /// The last search on a grid.
    pub fn grid_search(&self) -> &GridSearch {
        &self.grid.search
    }
}
