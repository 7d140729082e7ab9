//! The ground that can be reached within a cost.
//!
//! Across one triangle the cost of getting there changes no faster than the triangle's own cost. So the costs at its
//! corners may show that it is wholly in or wholly out. One that is neither is halved until it is small, and then cut
//! where the costs at its corners say.

use super::{
    cells::{self, GridCell},
    connect::Connector,
    query::RouteQuery,
    router::Router,
};
use crate::{
    base::{Error, FloorId},
    geometry::{Coordinates, Point, UNITS_PER_PIXEL, Vec2, clip_triangle},
    grid::GridSearch,
    map::{Endpoint, ProfileView},
    navmesh::Location,
    search::Wavefront,
};

/// A triangle is small once crossing it costs this share of the budget. With `COVER`, that errs by under 5%.
const SMALL: f64 = 1.0 / 12.0;
/// Every point of a triangle is within this share of its longest side of some corner: 1/√3.
const COVER: f64 = 0.578;
/// Ground that is dearer than this many times the start's is divided no more finely than if it cost that.
const DEAREST: f64 = 16.0;
/// No side shorter than this, in pixels, is halved.
const SHORTEST_SIDE: f64 = 0.05;

/// The ground that can be [reached within a cost](crate::Pathfinder::area_within).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Area {
    triangles: Vec<[[f32; 2]; 3]>,
    cells: Vec<([f32; 2], f32)>,
    grid_cells: Vec<GridCell>,
}

impl Area {
    /// Triangles that cover it and do not overlap, ready to draw. They hold the positions of the mover's centre.
    pub fn triangles(&self) -> &[[[f32; 2]; 3]] {
        &self.triangles
    }

    /// On a [grid](crate::RouteOptions::grid): the centre of each cell, and the cost of getting there. The triangles then
    /// cover those cells whole.
    pub fn cells(&self) -> &[([f32; 2], f32)] {
        &self.cells
    }

    /// The same cells with their columns and rows, and the way to each. The first is the start. Those that
    /// [may only be passed](crate::Occupied::pass_only) are among them, and so are those on every floor.
    pub fn grid_cells(&self) -> &[GridCell] {
        &self.grid_cells
    }
}

#[derive(Clone, Debug, Default)]
pub struct AreaQuery {
    area: Area,
    /// Where walks begin, each with what getting there costs in lattice units: the start, and the ends of links.
    sources: Vec<(Location, f32)>,
    wavefront: Wavefront,
}

impl AreaQuery {
    /// The ground that can be reached from `start` for at most `budget`.
    pub fn find(
        &mut self,
        router: &mut Router,
        view: ProfileView<'_>,
        start: Vec2,
        budget: f64,
        query: &RouteQuery,
    ) -> Result<&Area, Error> {
        self.area.triangles.clear();
        self.area.cells.clear();
        self.area.grid_cells.clear();
        match query.grid {
            None => self.on_mesh(&mut router.mesh.connector, view, query.start(view, start)?, budget, query.goal_floor),
            Some(_) => self.on_grid(router.grid.spread(view, start, budget, query)?, view, query.goal_floor),
        }
        Ok(&self.area)
    }

    fn on_grid(&mut self, search: &GridSearch, view: ProfileView<'_>, floor: FloorId) {
        let (frame, coordinates) = (&search.heuristic().frame, view.coordinates());
        self.area.grid_cells.extend(cells::searched(search, view));
        let cells = self.area.grid_cells.iter().zip(search.seen());
        for (cell, seen) in cells.filter(|(cell, _)| cell.can_stop() && cell.floor() == floor) {
            let centre = frame.centre(seen.cell);
            let corners = frame.tiling.corners().map(|corner| coordinates.position_out(centre + corner));
            let first = corners.clone().next().unwrap_or_default();
            self.area.triangles.extend(corners.clone().skip(1).zip(corners.skip(2)).map(|(b, c)| [first, b, c]));
            self.area.cells.push((cell.position(), cell.cost()));
        }
    }

    fn on_mesh(
        &mut self,
        connector: &mut Connector,
        view: ProfileView<'_>,
        from: Endpoint,
        budget: f64,
        floor: FloorId,
    ) {
        let (mesh, in_units) = (view.mesh(), budget * UNITS_PER_PIXEL);
        self.sources.clear();
        self.sources.push((from.location, 0.0));
        if let Some(links) = view.link_view() {
            let Connector { links: choice, search, .. } = connector;
            self.sources.extend(choice.exits_within(links, from.location, in_units as f32, search));
        }
        self.wavefront.spread(mesh, &self.sources, in_units);
        for (number, triangle) in self.wavefront.triangles().enumerate() {
            let corners = mesh.leaf(triangle.leaf).patch.corners(triangle.index).map(Point::to_pixels);
            if view.floors().floor_at(corners[0]) != floor {
                continue;
            }
            let rate = f64::from(mesh.cost_at(triangle));
            let dearest = DEAREST * f64::from(mesh.cost_at(from.location.triangle));
            let mut subdivision = Subdivision {
                cost_at: &|at| self.wavefront.cost_at(number, at * UNITS_PER_PIXEL) / UNITS_PER_PIXEL,
                budget,
                rate,
                small_side: (SMALL * budget / rate.min(dearest)).max(SHORTEST_SIDE),
                coordinates: view.coordinates(),
                area: &mut self.area,
            };
            subdivision.add_part(corners, corners.map(subdivision.cost_at));
        }
    }
}

/// Adds the parts of one of the mesh's triangles that are within the budget to an area. All is in pixels.
struct Subdivision<'a> {
    cost_at: &'a dyn Fn(Vec2) -> f64,
    budget: f64,
    /// The cost of the triangle's ground.
    rate: f64,
    /// A part with no longer side than this is not halved.
    small_side: f64,
    coordinates: Coordinates,
    area: &'a mut Area,
}

impl Subdivision<'_> {
    fn add_part(&mut self, corners: [Vec2; 3], costs: [f64; 3]) {
        let side = |from: usize| corners[from].distance(corners[(from + 1) % 3]);
        let a = (1..3).fold(0, |longest, from| if side(from) > side(longest) { from } else { longest });
        let b = (a + 1) % 3;
        let c = (a + 2) % 3;
        let least = costs[0].min(costs[1]).min(costs[2]);
        let most = costs[0].max(costs[1]).max(costs[2]);
        let crossing = self.rate * side(a);
        if !most.is_finite() || (least - COVER * crossing).max(most - crossing) > self.budget {
            return;
        }
        let is_in = (most + COVER * crossing).min(least + crossing) <= self.budget;
        if is_in || side(a) <= self.small_side {
            let parts = clip_triangle(corners, costs.map(|cost| if is_in { 0.0 } else { cost - self.budget }));
            return self.area.triangles.extend(parts.map(|part| part.map(|at| self.coordinates.position_out(at))));
        }
        let middle = corners[a].towards(corners[b], 0.5);
        let cost = (self.cost_at)(middle);
        let before = self.area.triangles.len();
        self.add_part([corners[a], middle, corners[c]], [costs[a], cost, costs[c]]);
        self.add_part([middle, corners[b], corners[c]], [cost, costs[b], costs[c]]);
        self.merge_halves(before, [corners[a], middle, corners[b], corners[c]]);
    }

    /// Puts a triangle back together if both its halves were added whole, which leaves far fewer to draw.
    fn merge_halves(&mut self, before: usize, corners: [Vec2; 4]) {
        let [a, middle, b, c] = corners.map(|at| self.coordinates.position_out(at));
        let is = |triangle: &[[f32; 2]; 3], half: [[f32; 2]; 3]| half.iter().all(|corner| triangle.contains(corner));
        if matches!(&self.area.triangles[before..], [one, other] if is(one, [a, middle, c]) && is(other, [middle, b, c]))
        {
            self.area.triangles.truncate(before);
            self.area.triangles.push([a, b, c]);
        }
    }
}
