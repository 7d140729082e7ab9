//! The ground that can be reached within a cost.
//!
//! Across one triangle the cost of getting there changes no faster than the triangle's own cost. So the costs at its
//! corners may show that it is wholly in or wholly out. One that is neither is halved until it is small, and then cut
//! where the costs at its corners say. The costs come from the route search, so area and routes agree.

use super::{
    connect::Connector,
    on_grid::{self, GridPlanner},
    on_mesh::MeshPlanner,
    path::Path,
    query::RouteQuery,
    router::Router,
};
use crate::{
    base::Error,
    geometry::{Bounds, Coordinates, Point, UNITS_PER_PIXEL, Vec2, clip_triangle},
    map::{Endpoint, ProfileView},
    navmesh::{Location, NavMesh, TriangleId, snap_into},
    search::Search,
};

/// A triangle is small once crossing it costs this share of the budget. With `COVER`, that errs by under 5%.
const SMALL: f64 = 1.0 / 12.0;
/// Every point of a triangle is within this share of its longest side of some corner: 1/√3.
const COVER: f64 = 0.578;
/// Ground that is dearer than this many times the start's is divided no more finely than if it cost that.
const DEAREST: f64 = 16.0;
/// No side shorter than this, in pixels, is halved.
const SHORTEST_SIDE: f64 = 0.05;
/// A budget of five steps on the grid must pay for five, however the game's coordinates and the costs round.
const GRID_BUDGET_SLACK: f64 = 1e-6;

/// The ground that can be [reached within a cost](crate::Pathfinder::area_within).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Area {
    triangles: Vec<[[f32; 2]; 3]>,
    cells: Vec<([f32; 2], f32)>,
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
}

#[derive(Clone, Debug, Default)]
pub struct AreaQuery {
    area: Area,
    /// Where walks begin, each with what getting there costs: the start, and the ends of links.
    sources: Vec<(Location, f64)>,
    path: Path,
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
        match query.grid {
            None => self.on_mesh(&mut router.mesh, view, query.start(view, start)?, budget),
            Some(_) => self.on_grid(&mut router.grid, view, start, budget, query)?,
        }
        Ok(&self.area)
    }

    fn on_grid(
        &mut self,
        planner: &mut GridPlanner,
        view: ProfileView<'_>,
        start: Vec2,
        budget: f64,
        query: &RouteQuery,
    ) -> Result<(), Error> {
        let (grid, from) = on_grid::start_cell(view, start, query)?;
        let search = &mut planner.search;
        search.run(grid, view.links(), from, on_grid::aimless(grid, query), budget * (1.0 + GRID_BUDGET_SLACK));
        let coordinates = view.coordinates();
        for cell in search.seen() {
            let centre = grid.frame.centre(cell);
            let corner = |offset: [f64; 2]| coordinates.position_out(centre + grid.frame.scaled(offset.into()));
            let [a, b, c, d] = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(corner);
            self.area.triangles.extend([[a, b, c], [a, c, d]]);
            self.area.cells.push((coordinates.position_out(centre), coordinates.length_out(search.cost(cell))));
        }
        Ok(())
    }

    fn on_mesh(&mut self, planner: &mut MeshPlanner, view: ProfileView<'_>, from: Endpoint, budget: f64) {
        self.find_sources(&mut planner.connector, view, from, budget);
        let mesh = view.mesh();
        let rate = f64::from(mesh.least_cost());
        let reach =
            |&(source, paid): &(Location, f64)| Bounds::around_disc(source.point.to_pixels(), (budget - paid) / rate);
        let within = self.sources.iter().map(reach).fold(Bounds::EMPTY, Bounds::union);
        let mut subdivision = Subdivision {
            mesh,
            search: &mut planner.connector.search,
            sources: &self.sources,
            budget,
            rate,
            dearest: DEAREST * f64::from(mesh.cost_at(from.location.triangle)),
            coordinates: view.coordinates(),
            area: &mut self.area,
        };
        let reachable = planner.reach.flood(view, from.location);
        reachable.triangles_in(within, |triangle, corners| subdivision.add_triangle(triangle, corners));
    }

    fn find_sources(&mut self, connector: &mut Connector, view: ProfileView<'_>, from: Endpoint, budget: f64) {
        self.sources.clear();
        self.sources.push((from.location, 0.0));
        let Some(links) = view.link_view() else { return };
        for (end, location) in links.table.ends() {
            if view.links().is_open(end.link()) && view.links().cost(end.link()) <= budget {
                let paid = connector.connect(view, from, Endpoint::on(location), &mut self.path);
                if let Some(paid) = paid.filter(|&paid| paid <= budget && !self.path.links.is_empty()) {
                    self.sources.push((location, paid));
                }
            }
        }
    }
}

/// Adds the parts of the mesh's triangles that are within the budget to an area.
struct Subdivision<'a> {
    mesh: &'a NavMesh,
    search: &'a mut Search,
    sources: &'a [(Location, f64)],
    /// In pixels.
    budget: f64,
    /// The cost of the cheapest ground.
    rate: f64,
    dearest: f64,
    coordinates: Coordinates,
    area: &'a mut Area,
}

impl Subdivision<'_> {
    fn add_triangle(&mut self, triangle: TriangleId, corners: [Point; 3]) {
        let bounds = Bounds::around(corners);
        let island = self.mesh.island(triangle.leaf);
        let may_reach = |&(source, paid): &(Location, f64)| {
            let least = self.rate * bounds.distance_squared(source.point).sqrt() / UNITS_PER_PIXEL;
            self.mesh.island(source.triangle.leaf) == island && paid + least < self.budget
        };
        if self.sources.iter().any(may_reach) {
            let costs = corners.map(|point| self.cost_to(Location { point, triangle }));
            self.add_part(triangle, corners.map(Point::to_pixels), costs);
        }
    }

    fn add_part(&mut self, triangle: TriangleId, corners: [Vec2; 3], costs: [f64; 3]) {
        let side = |from: usize| corners[from].distance(corners[(from + 1) % 3]);
        let a = (1..3).fold(0, |longest, from| if side(from) > side(longest) { from } else { longest });
        let b = (a + 1) % 3;
        let c = (a + 2) % 3;
        let rate = f64::from(self.mesh.cost_at(triangle));
        let least = costs[0].min(costs[1]).min(costs[2]);
        let most = costs[0].max(costs[1]).max(costs[2]);
        let crossing = rate * side(a);
        if !most.is_finite() || (least - COVER * crossing).max(most - crossing) > self.budget {
            return;
        }
        let is_in = (most + COVER * crossing).min(least + crossing) <= self.budget;
        if is_in || side(a) <= (SMALL * self.budget / rate.min(self.dearest)).max(SHORTEST_SIDE) {
            let parts = clip_triangle(corners, costs.map(|cost| if is_in { 0.0 } else { cost - self.budget }));
            return self.area.triangles.extend(parts.map(|part| part.map(|at| self.coordinates.position_out(at))));
        }
        let middle = corners[a].towards(corners[b], 0.5);
        let point = snap_into(self.mesh.leaf(triangle.leaf).patch.corners(triangle.index), middle * UNITS_PER_PIXEL);
        let cost = self.cost_to(Location { point, triangle });
        let before = self.area.triangles.len();
        self.add_part(triangle, [corners[a], middle, corners[c]], [costs[a], cost, costs[c]]);
        self.add_part(triangle, [middle, corners[b], corners[c]], [cost, costs[b], costs[c]]);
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

    /// In pixels.
    fn cost_to(&mut self, to: Location) -> f64 {
        self.sources.iter().fold(f64::INFINITY, |best, &(source, paid)| {
            if paid + self.rate * f64::from(source.point.distance(to.point)) / UNITS_PER_PIXEL >= best {
                return best;
            }
            self.search
                .cost(self.mesh, source, to)
                .map_or(best, |cost| best.min(paid + f64::from(cost) / UNITS_PER_PIXEL))
        })
    }
}
