//! The ground that can be reached within a cost.
//!
//! Across one triangle the cost of getting there changes no faster than the triangle's own cost. So the costs at its
//! corners may show that it is wholly in or wholly out. One that is neither is halved until it is small, and then cut
//! where the costs at its corners say. The costs come from the route search, so area and routes agree.

use super::triangles::{box_round, clip, triangles_in};
use crate::{
    Coordinates, Error, NavMap, Pathfinder, ProfileId, RouteOptions,
    error::invalid,
    geometry::{Bounds, Point, UNITS_PER_PIXEL, Vec2},
    hierarchy::{Hierarchy, Place, Spot, settle},
    map::End,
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

/// The ground that can be [reached within a cost](Pathfinder::area_within).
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

    /// On a [grid](RouteOptions::grid): the centre of each cell, and the cost of getting there. The triangles then
    /// cover those cells whole.
    pub fn cells(&self) -> &[([f32; 2], f32)] {
        &self.cells
    }
}

#[derive(Clone, Debug, Default)]
pub struct Survey {
    area: Area,
    /// Where walks begin, each with what getting there costs in pixels: the start, and the ends of links.
    sources: Vec<(Place, f64)>,
}

impl Survey {
    /// In pixels.
    pub fn add_cell(&mut self, coordinates: Coordinates, centre: Vec2, size: Vec2, cost: f64) {
        let corner = |[x, y]: [f64; 2]| coordinates.position_out(centre + Vec2::new(x * size.x, y * size.y));
        let [a, b, c, d] = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(corner);
        self.area.triangles.extend([[a, b, c], [a, c, d]]);
        self.area.cells.push((coordinates.position_out(centre), coordinates.length_out(cost)));
    }
}

impl Pathfinder {
    /// The ground that can be reached from `start` for at most `cost`. Terrain and links count.
    ///
    /// At its edge, the cost of a route is within 5% of `cost`, and nearly always within 1%.
    ///
    /// ```
    /// # use waybake::{NavMap, Pathfinder, RouteOptions};
    /// # let map = NavMap::from_bytes(include_bytes!("../../examples/town.nav"))?;
    /// let (mut pathfinder, hero) = (Pathfinder::new(), map.markers()[0].position());
    /// let area = pathfinder.area_within(&map, hero, 120.0, &RouteOptions::new())?;
    /// for [a, b, c] in area.triangles() {
    ///     println!("fill {a:?} {b:?} {c:?}");
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn area_within(
        &mut self,
        map: &NavMap,
        start: impl Into<[f32; 2]>,
        cost: f32,
        options: &RouteOptions,
    ) -> Result<&Area, Error> {
        let (coordinates, profile) = (map.coordinates(), options.profile);
        let start = coordinates.position_in(start.into(), "start")?;
        let budget =
            Some(coordinates.length_in(cost)).filter(|&cost| cost >= 0.0).ok_or(invalid("cost", "0 or more"))?;
        options.check(map)?;
        self.queries.area.area.triangles.clear();
        self.queries.area.area.cells.clear();
        if options.grid.is_some() {
            self.cells_within(map, start, budget, options)?;
            return Ok(&self.queries.area.area);
        }
        let (mesh, from) = (map.mesh(profile), map.start_for(start, options)?);
        self.find_sources(map, profile, from, budget);
        self.find_islands(map, profile, from.place);

        let (Survey { area, sources }, rate) = (&mut self.queries.area, f64::from(mesh.least_cost.unwrap_or(1.0)));
        let reach = sources.iter().map(|(place, paid)| box_round(place.point.to_pixels(), (budget - paid) / rate));
        let within = reach.fold(Bounds::EMPTY, Bounds::union);
        let dearest = DEAREST * f64::from(mesh.cost_at(from.place.spot));
        let mut surveyor =
            Surveyor { mesh, search: &mut self.search, sources, budget, rate, dearest, coordinates, area };
        triangles_in(mesh, &self.islands, within, |spot, corners| surveyor.add_triangle(spot, corners));
        Ok(&self.queries.area.area)
    }

    fn find_sources(&mut self, map: &NavMap, profile: ProfileId, from: End, budget: f64) {
        self.queries.area.sources.clear();
        self.queries.area.sources.push((from.place, 0.0));
        let Some(links) = map.link_view(profile) else { return };
        let exits = (0..2 * links.links.len()).filter(|end| links.open[end / 2] && links.links[end / 2].cost <= budget);
        for place in exits.filter_map(|end| links.table.place(end)) {
            let paid = self.find(map, profile, from, End::on(place));
            if let Some(paid) = paid.filter(|&paid| paid <= budget && !self.route.links.is_empty()) {
                self.queries.area.sources.push((place, paid));
            }
        }
    }
}

struct Surveyor<'a> {
    mesh: &'a Hierarchy,
    search: &'a mut Search,
    sources: &'a [(Place, f64)],
    /// In pixels.
    budget: f64,
    /// The cost of the cheapest ground.
    rate: f64,
    dearest: f64,
    coordinates: Coordinates,
    area: &'a mut Area,
}

impl Surveyor<'_> {
    fn add_triangle(&mut self, spot: Spot, corners: [Point; 3]) {
        let (bounds, island) = (Bounds::around(corners), self.mesh.island(spot.leaf));
        let may_reach = |&(source, paid): &(Place, f64)| {
            let least = self.rate * bounds.distance_squared(source.point).sqrt() / UNITS_PER_PIXEL;
            self.mesh.island(source.spot.leaf) == island && paid + least < self.budget
        };
        if self.sources.iter().any(may_reach) {
            let costs = corners.map(|point| self.cost_to(Place { point, spot }));
            self.add_part(spot, corners.map(Point::to_pixels), costs);
        }
    }

    fn add_part(&mut self, spot: Spot, corners: [Vec2; 3], costs: [f64; 3]) {
        let side = |from: usize| corners[from].distance(corners[(from + 1) % 3]);
        let a = (1..3).fold(0, |longest, from| if side(from) > side(longest) { from } else { longest });
        let (b, c, rate) = ((a + 1) % 3, (a + 2) % 3, f64::from(self.mesh.cost_at(spot)));
        let (least, most) = (costs[0].min(costs[1]).min(costs[2]), costs[0].max(costs[1]).max(costs[2]));
        let crossing = rate * side(a);
        if !most.is_finite() || (least - COVER * crossing).max(most - crossing) > self.budget {
            return;
        }
        let is_in = (most + COVER * crossing).min(least + crossing) <= self.budget;
        if is_in || side(a) <= (SMALL * self.budget / rate.min(self.dearest)).max(SHORTEST_SIDE) {
            let parts = clip(corners, costs.map(|cost| if is_in { 0.0 } else { cost - self.budget }));
            return self.area.triangles.extend(parts.map(|part| part.map(|at| self.coordinates.position_out(at))));
        }
        let middle = corners[a].towards(corners[b], 0.5);
        let point = settle(self.mesh.leaf(spot.leaf).patch.corners(spot.triangle), middle * UNITS_PER_PIXEL);
        let cost = self.cost_to(Place { point, spot });
        let before = self.area.triangles.len();
        self.add_part(spot, [corners[a], middle, corners[c]], [costs[a], cost, costs[c]]);
        self.add_part(spot, [middle, corners[b], corners[c]], [cost, costs[b], costs[c]]);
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
    fn cost_to(&mut self, to: Place) -> f64 {
        self.sources.iter().fold(f64::INFINITY, |best, &(source, paid)| {
            if paid + self.rate * f64::from(source.point.distance(to.point)) / UNITS_PER_PIXEL >= best {
                return best;
            }
            self.search
                .walk(self.mesh, source, to)
                .map_or(best, |cost| best.min(paid + f64::from(cost) / UNITS_PER_PIXEL))
        })
    }
}
