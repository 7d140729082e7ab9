//! Digging and painting: laying strokes over the ground of the squares that they touch.

use super::{checks::outlines, window};
use crate::meshing::overlay::{Layers, Tangle};
use std::{collections::BTreeMap, sync::Arc};
use waybake::{
    ZoneId,
    internal::{
        edit::{Level, Plots},
        format::{CoverData, List, Outlines, PaintData, PlotData},
        geometry::{Bounds, Point, Ring},
    },
};

pub struct Stroke {
    pub rings: Vec<Ring>,
    pub bounds: Bounds,
    pub brush: Brush,
}

pub enum Brush {
    Dig,
    Paint(Option<Arc<PaintData>>),
    /// With whether the ground is to be in it.
    Zone(ZoneId, bool),
}

/// Where strokes have made a difference to one profile.
#[derive(Clone, Default)]
pub struct Differences {
    /// Ground has become wall, or wall ground.
    pub walls: Vec<Bounds>,
    pub costs: Vec<Bounds>,
}

/// What a layer of a square's overlay stands for.
enum Layer<'a> {
    Square,
    /// Nothing is dug outside this.
    MapBounds,
    BakedFloor,
    Cover(&'a CoverData),
    Stroke(&'a Brush),
}

/// The ground of one square, with strokes over it.
struct Repainted {
    regions: List<(CoverData, Outlines)>,
    /// For each place at which the strokes have changed something: its bounds, and the cover before and after.
    changes: Vec<(Bounds, [CoverData; 2])>,
}

/// Lays strokes on the plots. Returns the differences per profile, and adds the squares that have changed to `redrawn`.
pub fn lay(
    level: &Level,
    plots: &mut Plots,
    strokes: &[Stroke],
    redrawn: &mut Vec<Bounds>,
) -> Result<Vec<Differences>, Tangle> {
    let squares = plots.quilt.squares;
    let mut by_square = BTreeMap::<usize, Vec<&Stroke>>::new();
    for stroke in strokes {
        let inside = Bounds { min: stroke.bounds.min, max: stroke.bounds.grown(-1).max };
        squares.within(inside).for_each(|square| by_square.entry(square).or_default().push(stroke));
    }
    let mut differences = vec![Differences::default(); level.record.profiles.len()];
    for (square, strokes) in by_square {
        let Repainted { regions, changes } = repaint(level, plots, square, &strokes)?;
        if changes.is_empty() {
            continue;
        }
        for (profile, differences) in differences.iter_mut().enumerate() {
            let (mut walls, mut costs) = (Bounds::EMPTY, Bounds::EMPTY);
            for (bounds, covers) in &changes {
                let [before, after] = covers.each_ref().map(|cover| cover.cost_to_walk(&level.record, profile));
                if before.is_finite() != after.is_finite() {
                    walls = walls.union(*bounds);
                } else if before != after {
                    costs = costs.union(*bounds);
                }
            }
            differences.walls.extend((!walls.is_empty()).then_some(walls));
            differences.costs.extend((!costs.is_empty()).then_some(costs));
        }
        let walls = plots.quilt.get(square).map_or_else(|| no_walls(level), |plot| plot.walls.clone());
        plots.set(level, square, PlotData { regions, walls });
        redrawn.push(squares.bounds(square));
    }
    Ok(differences)
}

/// A square's plot, or one that holds what was baked there.
pub fn plot_at(level: &Level, plots: &Plots, square: usize) -> Result<PlotData, Tangle> {
    match plots.quilt.get(square) {
        Some(plot) => Ok(plot.clone()),
        None => Ok(PlotData { regions: repaint(level, plots, square, &[])?.regions, walls: no_walls(level) }),
    }
}

fn no_walls<T: Clone>(level: &Level) -> List<Option<T>> {
    vec![None; level.record.profiles.len()].into()
}

fn repaint(level: &Level, plots: &Plots, square: usize, strokes: &[&Stroke]) -> Result<Repainted, Tangle> {
    let bounds = plots.quilt.squares.bounds(square);
    let (mut layers, mut meanings) = (Layers::default(), vec![Layer::Square, Layer::MapBounds]);
    layers.add_ring(0, &bounds.corners());
    layers.add_ring(1, &bounds.intersection(diggable(level, bounds)).corners());
    let plot = plots.quilt.get(square);
    match plot {
        Some(plot) => {
            for (cover, rings) in plot.regions.iter() {
                rings.iter().for_each(|ring| layers.add_ring(meanings.len(), ring));
                meanings.push(Layer::Cover(cover));
            }
        }
        None => add_baked(level, bounds, &mut layers, &mut meanings),
    }
    for stroke in strokes {
        window::add_rings(&mut layers, meanings.len(), bounds, &stroke.rings);
        meanings.push(Layer::Stroke(&stroke.brush));
    }
    let overlay = layers.triangulate()?;

    let by_label = overlay
        .layers
        .iter()
        .map(|layers| covers(layers.iter().map(|&layer| &meanings[layer as usize]), plot.is_none()));
    let by_label: Vec<Option<[CoverData; 2]>> = by_label.collect();
    let mut kinds: Vec<CoverData> = Vec::new();
    let mut class_of = |[_, after]: &[CoverData; 2]| {
        kinds.iter().position(|kind| kind == after).unwrap_or_else(|| {
            kinds.push(after.clone());
            kinds.len() - 1
        })
    };
    let classes: Vec<_> = by_label.iter().map(|covers| covers.as_ref().map(&mut class_of)).collect();
    let rings = overlay.outlines(&classes, kinds.len()).into_iter().map(outlines);

    let mut extents = vec![Bounds::EMPTY; by_label.len()];
    for (triangle, &label) in (0..).zip(&overlay.labels) {
        extents[label as usize] = extents[label as usize].union(Bounds::around(overlay.corners(triangle)));
    }
    let changes = extents.into_iter().zip(by_label).filter_map(|(extent, covers)| Some((extent, covers?)));
    Ok(Repainted {
        regions: kinds.into_iter().zip(rings).collect(),
        changes: changes.filter(|(_, [before, after])| before != after).collect(),
    })
}

/// The bounds of the map, or of the floor that a square is on.
fn diggable(level: &Level, square: Bounds) -> Bounds {
    let (record, row) = (&level.record.plane.0.floors, level.record.plane.0.floors.row());
    let floor = row.floor_at(square.min.to_pixels().towards(square.max.to_pixels(), 0.5));
    let in_plane = |corner: Point| Point::from_pixels(corner.to_pixels() + row.shift(floor));
    let own = record
        .floors
        .get(floor.index())
        .map(|floor| Bounds::around([floor.bounds.min, floor.bounds.max].map(in_plane)));
    own.unwrap_or(level.record.bounds)
}

/// The floor is what any of the level's outlines has as open ground.
fn add_baked<'a>(level: &'a Level, bounds: Bounds, layers: &mut Layers, meanings: &mut Vec<Layer<'a>>) {
    for walls in level.all_walls() {
        window::add_ground(layers, meanings.len(), bounds, walls);
        meanings.push(Layer::BakedFloor);
    }
    let (surface, mut triangles) = (&level.surface, Vec::new());
    surface.triangles_in(bounds, |index| triangles.push(surface.triangles[index as usize]));
    triangles.retain(|&(corners, _)| Bounds::around(corners).meets(bounds.grown(-1)));
    triangles.sort_unstable_by_key(|&(corners, cover)| (cover, corners));
    triangles.dedup();
    for alike in triangles.chunk_by(|a, b| a.1 == b.1) {
        alike.iter().for_each(|(corners, _)| layers.add_ring(meanings.len(), corners));
        meanings.push(Layer::Cover(&surface.covers[alike[0].1 as usize]));
    }
}

/// What lies under some layers before the strokes, and after them. `None` outside the square.
fn covers<'a>(layers: impl Iterator<Item = &'a Layer<'a>> + Clone, is_baked: bool) -> Option<[CoverData; 2]> {
    let (mut is_inside, mut may_dig, mut is_baked_floor, mut before) = (false, false, false, CoverData::plain());
    for layer in layers.clone() {
        match layer {
            Layer::Square => is_inside = true,
            Layer::MapBounds => may_dig = true,
            Layer::BakedFloor => is_baked_floor = true,
            Layer::Cover(cover) => before = (*cover).clone(),
            Layer::Stroke(_) => {}
        }
    }
    before.is_floor &= is_baked_floor || !is_baked;
    let mut after = before.clone();
    for layer in layers {
        match layer {
            Layer::Stroke(Brush::Dig) => after.is_floor |= may_dig,
            Layer::Stroke(Brush::Paint(paint)) => after.paint.clone_from(paint),
            Layer::Stroke(Brush::Zone(zone, is_in_zone)) => {
                let mut zones: Vec<ZoneId> = after.zones.iter().copied().filter(|other| other != zone).collect();
                zones.extend(is_in_zone.then_some(*zone));
                zones.sort_unstable();
                after.zones = zones.into();
            }
            _ => {}
        }
    }
    is_inside.then_some([before, after])
}
