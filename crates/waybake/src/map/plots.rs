//! The squares of a map in which the game has dug or painted.
//!
//! A plot holds the outcome, and not the strokes that led to it. So a map that is painted again and again does not grow.

use super::{level::Level, solids::outline_bytes};
use crate::{
    base::ProfileId,
    format::save::{CoverData, PlotData},
    geometry::{Point, Quilt, Squares, edges, winding},
    walls::MovedWalls,
};

#[derive(Clone, Debug)]
pub struct Plots {
    pub quilt: Quilt<PlotData>,
    /// Per profile: an index of the walls in the plots.
    pub(super) walls: Vec<MovedWalls>,
    /// The least cost that has ever been painted, or infinity.
    pub(super) least_cost: f32,
    /// Whether a speed or a zone has ever been in a plot.
    pub(super) is_felt: bool,
}

impl Plots {
    pub fn new(squares: Squares, profiles: usize) -> Plots {
        let walls = vec![MovedWalls::new(squares); profiles];
        Plots { quilt: Quilt::new(squares), walls, least_cost: f32::INFINITY, is_felt: false }
    }

    /// Walls that a square has had are never taken back: `plot` has some for each profile that had any.
    pub fn set(&mut self, level: &Level, square: usize, plot: PlotData) {
        for (profile, walls) in (0..).map(ProfileId).zip(plot.walls.iter()) {
            if let Some(walls) = walls {
                self.walls[profile.index()].set(square, &walls.edges, level.walls(profile));
            }
        }
        for (cover, _) in plot.regions.iter() {
            let costs = cover.paint.iter().flat_map(|paint| paint.costs.iter().copied());
            self.least_cost = costs.fold(self.least_cost, f32::min);
            self.is_felt |= cover.is_felt();
        }
        self.quilt.set(square, Some(plot));
    }

    /// What lies at a point, if a plot holds it.
    pub fn cover_at(&self, point: Point) -> Option<&CoverData> {
        let plot = self.quilt.get(self.quilt.squares.at(point)?)?;
        let mut regions = plot.regions.iter();
        regions.find(|(_, rings)| winding(rings.iter().flat_map(|ring| edges(ring)), point) > 0).map(|region| &region.0)
    }

    pub fn heap_bytes(&self) -> usize {
        let of_plot = |plot: &PlotData| {
            let regions = plot.regions.iter().map(|(cover, rings)| cover.zones.heap_bytes() + outline_bytes(rings));
            let walls =
                plot.walls.iter().flatten().map(|walls| walls.edges.heap_bytes() + outline_bytes(&walls.walkable));
            plot.regions.heap_bytes() + plot.walls.heap_bytes() + regions.chain(walls).sum::<usize>()
        };
        self.quilt.heap_bytes(of_plot) + self.walls.iter().map(MovedWalls::heap_bytes).sum::<usize>()
    }
}
