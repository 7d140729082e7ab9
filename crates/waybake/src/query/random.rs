//! Random points, uniform by area.

use super::triangles::{box_round, clip, triangles_in};
use crate::{Error, NavMap, Pathfinder, ProfileId, RouteOptions, error::invalid, geometry::Vec2};
use std::f64::consts::FRAC_1_SQRT_2;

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

/// The triangles to draw from. They are kept while the same question is asked.
#[derive(Clone, Debug, Default)]
pub struct Lottery {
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

impl Pathfinder {
    /// A random point that can be reached from `start` and is at most `distance` from it in a straight line.
    /// With [`f32::INFINITY`] it is anywhere that can be reached.
    ///
    /// Equal areas are equally likely. The same seed gives the same point, and a counter makes a good seed.
    ///
    /// ```
    /// # use waybake::{NavMap, Pathfinder, RouteOptions};
    /// # let map = NavMap::from_bytes(include_bytes!("../../examples/town.nav"))?;
    /// let (mut pathfinder, home) = (Pathfinder::new(), map.markers()[0].position());
    /// let stroll = pathfinder.random_point(&map, home, 100.0, 7, &RouteOptions::new())?;
    /// assert!(pathfinder.route(&map, home, stroll).is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn random_point(
        &mut self,
        map: &NavMap,
        start: impl Into<[f32; 2]>,
        distance: f32,
        seed: u64,
        options: &RouteOptions,
    ) -> Result<[f32; 2], Error> {
        let (coordinates, profile) = (map.coordinates(), options.profile);
        let start = coordinates.position_in(start.into(), "start")?;
        let radius = Some(coordinates.length_in(distance)).filter(|&radius| radius >= 0.0);
        let (radius, mut random) = (radius.ok_or(invalid("distance", "0 or more"))?, Random(seed));
        options.check(map)?;
        if options.grid.is_some() {
            return Ok(coordinates.position_out(self.random_cell(map, start, radius, options, || random.share())?));
        }
        let from = map.start_for(start, options)?;
        let (mesh, disc) = (map.mesh(profile), radius.is_finite().then_some((from.at, radius)));
        let question = Question { revision: map.revision(), profile, island: mesh.island(from.place.spot.leaf), disc };
        if self.queries.lottery.question.replace(question) != Some(question) {
            self.find_islands(map, profile, from.place);
            let lottery = &mut self.queries.lottery;
            lottery.triangles.clear();
            triangles_in(mesh, &self.islands, box_round(from.at, radius), |_, corners| {
                let sides = if radius.is_finite() { &OCTAGON[..] } else { &[] };
                lottery.add(corners.map(|corner| corner.to_pixels()), sides, from.at, radius);
            });
        }
        let mut draws = (0..MOST_DRAWS).map_while(|_| self.queries.lottery.draw(&mut random));
        Ok(coordinates.position_out(draws.find(|point| point.distance(from.at) <= radius).unwrap_or(from.at)))
    }
}

impl Lottery {
    /// Adds what lies within `radius` of `centre` along each of the directions in `sides`.
    fn add(&mut self, corners: [Vec2; 3], sides: &[Vec2], centre: Vec2, radius: f64) {
        if let Some((side, others)) = sides.split_first() {
            let beyond = corners.map(|corner| side.dot(corner - centre) - radius);
            return clip(corners, beyond).for_each(|part| self.add(part, others, centre, radius));
        }
        let ([a, b, c], before) = (corners, self.triangles.last().map_or(0.0, |last| last.1));
        self.triangles.push((corners, before + (b - a).cross(c - a).abs()));
    }

    fn draw(&self, random: &mut Random) -> Option<Vec2> {
        let ticket = random.share() * self.triangles.last()?.1;
        let ([a, b, c], _) = *self.triangles.get(self.triangles.partition_point(|entry| entry.1 <= ticket))?;
        Some(a.towards(b.towards(c, random.share()), random.share().sqrt()))
    }
}

/// SplitMix64, which gives unrelated numbers for neighbouring seeds.
struct Random(u64);

impl Random {
    /// From 0 up to, but not including, 1.
    fn share(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) >> 11) as f64 / (1_u64 << 53) as f64
    }
}
