//! Random points, uniform by area.

use super::{
    on_grid::{self, GridPlanner},
    query::RouteQuery,
    reach::Reach,
    router::Router,
};
use crate::{
    base::{Error, ProfileId, Random},
    geometry::{Bounds, Vec2, clip_triangle},
    map::{Endpoint, ProfileView},
};
use std::{f64::consts::FRAC_1_SQRT_2, ops::Range};

/// The outward normals of an octagon. Triangles are cut to the one round a disc, so that few draws miss the disc.
const OCTAGON: [Vec2; 8] = [
    Vec2::new(1.0, 0.0),
    Vec2::new(-1.0, 0.0),
    Vec2::new(0.0, 1.0),
    Vec2::new(0.0, -1.0),
    Vec2::new(FRAC_1_SQRT_2, FRAC_1_SQRT_2),
    Vec2::new(-FRAC_1_SQRT_2, FRAC_1_SQRT_2),
    Vec2::new(FRAC_1_SQRT_2, -FRAC_1_SQRT_2),
    Vec2::new(-FRAC_1_SQRT_2, -FRAC_1_SQRT_2),
];
/// If this many draws miss, the disc holds next to no ground, and the start itself is the answer.
const MOST_DRAWS: usize = 4096;
/// If this many random cells are all out of reach, the reachable ones are counted instead.
const MOST_CELL_DRAWS: usize = 64;

/// The triangles to draw from. They are kept while the same question is asked.
#[derive(Clone, Debug, Default)]
pub struct Sampler {
    question: Option<Question>,
    /// Each with twice the area of itself and all before it.
    triangles: Vec<([Vec2; 3], f64)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Question {
    revision: u64,
    profile: ProfileId,
    island: u32,
    /// A centre and a radius, in pixels.
    disc: Option<(Vec2, f64)>,
}

impl Sampler {
    /// A point that can be reached from `start`, and is at most `radius` from it in a straight line.
    pub fn point(
        &mut self,
        router: &mut Router,
        view: ProfileView<'_>,
        start: Vec2,
        radius: f64,
        seed: u64,
        query: &RouteQuery,
    ) -> Result<Vec2, Error> {
        let mut random = Random::new(seed);
        if query.grid.is_some() {
            return random_cell(&mut router.grid, view, start, radius, query, &mut random);
        }
        let from = query.start(view, start)?;
        self.prepare(&mut router.mesh.reach, view, from, radius);
        let mut draws = (0..MOST_DRAWS).map_while(|_| self.draw(&mut random));
        Ok(draws.find(|point| point.distance(from.at) <= radius).unwrap_or(from.at))
    }

    /// Lists the triangles to draw from, unless they are those of the last question.
    fn prepare(&mut self, reach: &mut Reach, view: ProfileView<'_>, from: Endpoint, radius: f64) {
        let question = Question {
            revision: view.revision(),
            profile: view.profile(),
            island: view.mesh().island(from.location.triangle.leaf),
            disc: radius.is_finite().then_some((from.at, radius)),
        };
        if self.question.replace(question) == Some(question) {
            return;
        }
        self.triangles.clear();
        let sides = if radius.is_finite() { &OCTAGON[..] } else { &[] };
        reach.flood(view, from.location).triangles_in(Bounds::around_disc(from.at, radius), |_, corners| {
            self.add(corners.map(|corner| corner.to_pixels()), sides, from.at, radius);
        });
    }

    /// Adds what lies within `radius` of `centre` along each of the directions in `sides`.
    fn add(&mut self, corners: [Vec2; 3], sides: &[Vec2], centre: Vec2, radius: f64) {
        if let Some((side, others)) = sides.split_first() {
            let beyond = corners.map(|corner| side.dot(corner - centre) - radius);
            return clip_triangle(corners, beyond).for_each(|part| self.add(part, others, centre, radius));
        }
        let [a, b, c] = corners;
        let before = self.triangles.last().map_or(0.0, |last| last.1);
        self.triangles.push((corners, before + (b - a).cross(c - a).abs()));
    }

    fn draw(&self, random: &mut Random) -> Option<Vec2> {
        let drawn_area = random.fraction() * self.triangles.last()?.1;
        let ([a, b, c], _) = *self.triangles.get(self.triangles.partition_point(|entry| entry.1 <= drawn_area))?;
        Some(a.towards(b.towards(c, random.fraction()), random.fraction().sqrt()))
    }
}

/// The centre of a reachable cell within `radius` of the start's.
fn random_cell(
    planner: &mut GridPlanner,
    view: ProfileView<'_>,
    start: Vec2,
    radius: f64,
    query: &RouteQuery,
    random: &mut Random,
) -> Result<Vec2, Error> {
    let (grid, from) = on_grid::start_cell(view, start, query)?;
    let reachable = planner.reach.flood(grid, view.links(), from);
    let frame = grid.frame;
    let centre = frame.centre(from);
    let is_fit = |&cell: &usize| reachable.holds(grid, cell) && frame.centre(cell).distance(centre) <= radius;
    let mut pick = |range: &Range<usize>| range.start + (random.fraction() * range.len() as f64) as usize;
    let [columns, rows] = frame.ranges_near(centre, radius);
    let mut draws = (0..MOST_CELL_DRAWS).map(|_| pick(&rows) * frame.columns() + pick(&columns));
    let cell = draws.find(|cell| *cell < frame.cells() && is_fit(cell)).or_else(|| {
        let mut all = frame.cells_near(centre, radius).filter(is_fit);
        all.nth(pick(&(0..all.clone().count())))
    });
    Ok(frame.centre(cell.unwrap_or(from)))
}
