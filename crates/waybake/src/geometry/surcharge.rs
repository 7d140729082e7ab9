//! Areas that cost extra for some routes. The meshes, the grids and their tables know nothing of them.

use super::{Bounds, Point, Vec2, cross, edges};
use crate::base::mix;

/// A way round an area keeps this many lattice units from it, so that rounding does not put it inside.
const MARGIN: f64 = 8.0;

#[derive(Clone, Debug)]
pub struct Surcharge {
    /// It counts for the routes that mind this layer.
    pub layer: u8,
    /// It does not cross itself.
    pub outline: Box<[Point]>,
    /// What it adds to the cost of the ground.
    pub rate: f32,
    /// The outline, moved outwards by the margin.
    pub skirt: Box<[Point]>,
    bounds: Bounds,
    digest: u64,
}

impl Surcharge {
    pub const LAYERS: u8 = 32;

    /// The outline has at least three corners.
    pub fn new(layer: u8, outline: Box<[Point]>, rate: f32) -> Surcharge {
        let count = outline.len();
        let corner = |index: usize| outline[index % count].to_units();
        let area: f64 = (0..count).map(|index| (corner(index) - corner(0)).cross(corner(index + 1) - corner(0))).sum();
        let outwards = |from: usize| (corner(from + 1) - corner(from)).unit().left() * -area.signum();
        let moved = |index: usize| corner(index) + (outwards(index + count - 1) + outwards(index)).unit() * MARGIN;
        let skirt: Box<[Point]> = (0..count).map(moved).map(Point::rounded).collect();
        let bounds = Bounds::around(skirt.iter().chain(&outline).copied());
        let numbers = outline.iter().flat_map(|point| [point.x as u32, point.y as u32]);
        let digest = numbers.map(u64::from).fold(mix(layer.into(), rate.to_bits().into()), mix);
        Surcharge { layer, outline, rate, skirt, bounds, digest }
    }

    /// The share of a segment that is inside. The line through it comes in and goes out by turns.
    fn share_of(&self, segment: [Point; 2]) -> f32 {
        let crossings = edges(&self.outline).filter_map(|edge| crossing(segment, edge));
        crossings.map(|(share, sign)| sign * share.clamp(0.0, 1.0)).sum::<f64>().abs().min(1.0) as f32
    }

    /// Where the skirt crosses a segment, in lattice units.
    pub fn crossings(&self, [from, to]: [Point; 2]) -> impl Iterator<Item = Vec2> {
        let shares = edges(&self.skirt).filter_map(move |edge| crossing([from, to], edge));
        let within = shares.filter(|(share, _)| (0.0..=1.0).contains(share));
        within.map(move |(share, _)| from.to_units().towards(to.to_units(), share))
    }
}

/// Where an edge crosses the line through a segment, as a share of the segment, and in which direction.
fn crossing([from, to]: [Point; 2], [a, b]: [Point; 2]) -> Option<(f64, f64)> {
    let is_left = [a, b].map(|end| cross(from, to, end) > 0);
    let share = || {
        let [before, after] = [from, to].map(|end| cross(a, b, end) as f64);
        if before == after { 0.0 } else { before / (before - after) }
    };
    (is_left[0] != is_left[1]).then(|| (share(), if is_left[0] { 1.0 } else { -1.0 }))
}

/// The surcharges that one route minds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Surcharges<'a> {
    pub all: &'a [Surcharge],
    /// A bit for each layer.
    pub layers: u32,
}

impl<'a> Surcharges<'a> {
    #[inline]
    pub fn is_empty(self) -> bool {
        !cfg!(feature = "full") || self.layers == 0 || self.iter().next().is_none()
    }

    pub fn iter(self) -> impl Iterator<Item = &'a Surcharge> {
        self.all.iter().filter(move |area| self.layers >> area.layer & 1 == 1)
    }

    pub fn near(self, bounds: Bounds) -> impl Iterator<Item = &'a Surcharge> {
        self.iter().filter(move |area| area.bounds.meets(bounds))
    }

    /// A hash of them all, which is 0 if there are none.
    #[inline]
    pub fn digest(self) -> u64 {
        if !cfg!(feature = "full") || self.layers == 0 {
            0
        } else {
            self.iter().fold(0, |hash, area| mix(hash, area.digest))
        }
    }

    /// What a straight line pays them, in lattice units.
    #[inline]
    pub fn along(self, from: Point, to: Point) -> f32 {
        if self.layers == 0 {
            return 0.0;
        }
        let rates = self.near(Bounds::around([from, to])).map(|area| area.rate * area.share_of([from, to]));
        rates.fold(0.0, |sum, rate| sum + rate) * from.distance(to)
    }
}
