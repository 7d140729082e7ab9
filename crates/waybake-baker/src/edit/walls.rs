//! Tracing and eroding a profile's walls again, in the squares near ground that has been dug or blocked.

use super::{checks::outlines, plots::plot_at, window};
use crate::meshing::{
    area,
    offset::Offsetter,
    overlay::{Layers, Tangle},
};
use std::collections::{BTreeMap, BTreeSet};
use waybake::{
    ProfileId,
    internal::{
        edit::{Level, Plots},
        format::PlotWalls,
        geometry::{Bounds, Ring, edges},
    },
};

/// Squares are traced together in groups of this side, as a power of two.
const GROUP_SHIFT: u32 = 3;
/// A wall shapes the mesh up to this many of its reaches away: a corner faces walls that are a diameter from it.
const INFLUENCE: i32 = 3;

/// Gives every square that meets some areas its own walls for a profile. Adds those squares to `redrawn`.
pub fn trace(
    level: &Level,
    plots: &mut Plots,
    profile: ProfileId,
    areas: &[Bounds],
    redrawn: &mut Vec<Bounds>,
) -> Result<(), Tangle> {
    let squares = plots.quilt.squares;
    let mut groups = BTreeMap::<[i32; 2], BTreeSet<usize>>::new();
    for square in areas.iter().flat_map(|&area| squares.within(area)) {
        let corner = squares.bounds(square).min;
        groups.entry([corner.x, corner.y].map(|at| at >> (squares.shift() + GROUP_SHIFT))).or_default().insert(square);
    }
    for group in groups.into_values() {
        let whole = group.iter().fold(Bounds::EMPTY, |whole, &square| whole.union(squares.bounds(square)));
        let ground = open_ground(level, plots, profile, whole.grown(INFLUENCE * level.reach(profile)))?;
        let walkable = Offsetter::new(level.profile(profile).radius, ground.iter()).erode(&ground).concat();
        let mut parts = Vec::new();
        for wall in ground.iter().flat_map(|ring| edges(ring)) {
            squares.split(wall, &mut |square, part| parts.push((square, part)));
        }
        for square in group {
            let bounds = squares.bounds(square);
            let walls = PlotWalls {
                edges: parts.iter().filter(|part| part.0 == square).map(|part| part.1).collect(),
                walkable: outlines(area::intersect(&walkable, &[bounds.corners().to_vec()]).concat()),
            };
            let mut plot = plot_at(level, plots, square)?;
            let mut by_profile = plot.walls.into_vec();
            by_profile[profile.index()] = Some(walls);
            plot.walls = by_profile.into();
            plots.set(level, square, plot);
            redrawn.push(bounds);
        }
    }
    Ok(())
}

/// The outlines of what is neither wall nor blocked terrain, inside a box.
pub fn open_ground(level: &Level, plots: &Plots, profile: ProfileId, bounds: Bounds) -> Result<Vec<Ring>, Tangle> {
    const WINDOW: usize = 0;
    const BAKED: usize = 1;
    const PLOTS: usize = 2;
    const OPEN_IN_PLOTS: usize = 3;
    let mut layers = Layers::default();
    layers.add_ring(WINDOW, &bounds.corners());
    window::add_ground(&mut layers, BAKED, bounds, level.walls(profile));
    for (square, plot) in plots.quilt.within(bounds) {
        layers.add_ring(PLOTS, &plots.quilt.squares.bounds(square).corners());
        let open =
            plot.regions.iter().filter(|(cover, _)| cover.cost_to_walk(&level.record, profile.index()).is_finite());
        open.flat_map(|(_, rings)| rings.iter()).for_each(|ring| layers.add_ring(OPEN_IN_PLOTS, ring));
    }
    let overlay = layers.triangulate()?;
    let class = |layers: &Vec<u32>| {
        let has = |layer: usize| layers.contains(&(layer as u32));
        (has(WINDOW) && has(if has(PLOTS) { OPEN_IN_PLOTS } else { BAKED })).then_some(0)
    };
    Ok(overlay.outlines(&overlay.layers.iter().map(class).collect::<Vec<_>>(), 1).concat())
}
