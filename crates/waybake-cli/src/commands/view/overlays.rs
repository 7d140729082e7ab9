//! The overlays that are too large to draw in every frame, in the colours of the pictures.

use super::{
    drawing::{Drawing, Style},
    snapshot::Snapshot,
};
use crate::picture::{
    self, Color, Pen,
    palette::{self, Theme},
    terrain::{self, Patch, Terrain},
};
use crate::pixels;
use std::collections::BTreeMap;
use waybake::internal::{
    self,
    inspect::{EdgeKind, GridCells, MeshTriangle},
};
use waybake_baker::Shape;

/// Slow ground may have a cost too, whose colour must show through.
const SLOW_OPACITY: f32 = 0.5;
/// The largest island is the first, and has the first colour to itself.
const ISLANDS: [Color; 7] = [
    palette::START,
    palette::CLOSED_DOOR,
    palette::ZONE,
    palette::MARKER,
    palette::ROUTE,
    palette::LINK,
    palette::SLOW,
];

/// `None` for a name that is not an overlay's.
pub fn draw(name: &str, snapshot: &Snapshot, is_over_art: bool) -> Option<Drawing> {
    let theme = if is_over_art { &palette::OVER_ART } else { &palette::PLAN };
    let (Snapshot { map, profile, .. }, mut drawing) = (snapshot, Drawing::default());
    match name {
        "floor" => drawing.shape(internal::inspect::open_ground(map, *profile), Style::fill(theme.floor)),
        "obstacles" => obstacles(&mut drawing, snapshot.walls()),
        "costs" => costs(&mut drawing, snapshot, is_over_art),
        "grid" => {
            internal::inspect::grid_cells(map, *profile, false).into_iter().for_each(|cells| grid(&mut drawing, cells))
        }
        "clusters" => clusters(&mut drawing, &internal::inspect::mesh(map, *profile), theme),
        "islands" => islands(&mut drawing, &internal::inspect::mesh(map, *profile)),
        "mesh" => mesh(&mut drawing, &internal::inspect::mesh(map, *profile), theme),
        _ => return None,
    }
    Some(drawing)
}

fn obstacles(drawing: &mut Drawing, shapes: &[Shape]) {
    let paths = |is_line| shapes.iter().filter(move |shape| shape.is_line() == is_line).map(Shape::paths);
    let color = palette::CLOSED_DOOR;
    drawing.shapes(paths(false), Style::fill(color.faded(0.4)).outlined(Pen::new(color, 1.0)));
    drawing.shapes(paths(true), Style::stroke(Pen::new(color, 2.5)));
}

fn costs(drawing: &mut Drawing, Snapshot { map, profile, .. }: &Snapshot, is_over_art: bool) {
    let Terrain { cheap, costly, slow, blocked } = Terrain::of(map, *profile);
    cheap.iter().chain(&costly).for_each(|patch| tint(drawing, patch, patch.color));
    slow.iter().for_each(|patch| tint(drawing, patch, patch.color.faded(SLOW_OPACITY)));
    if !is_over_art {
        drawing.shape(terrain::walls(map, *profile, pixels::bounds(map)), Style::fill(palette::WALL));
    }
    blocked.iter().for_each(|patch| tint(drawing, patch, patch.color));
}

fn tint(drawing: &mut Drawing, patch: &Patch, color: Color) {
    drawing.shape(&patch.triangles, Style::fill(color.faded(terrain::TINT)));
    drawing.key(color, &patch.meaning);
}

fn grid(drawing: &mut Drawing, cells: GridCells) {
    drawing.shape(cells.blocked_runs(), Style::fill(palette::INK.faded(0.5)));
    drawing.key(palette::INK, "blocked cell");
    drawing.shape(cells.lines(), Style::stroke(Pen::new(palette::INK.faded(0.35), 1.0)).spaced(cells.room()));
    if cells.barriers().next().is_some() {
        drawing.shape(cells.barriers(), Style::stroke(Pen::new(palette::CLOSED_DOOR, 2.5)));
        drawing.key(palette::CLOSED_DOOR, "blocked step");
    }
}

fn clusters(drawing: &mut Drawing, triangles: &[MeshTriangle], theme: &Theme) {
    for (index, color) in palette::CLUSTERS.into_iter().enumerate() {
        let own = triangles.iter().filter(|triangle| triangle.cluster as usize % palette::CLUSTERS.len() == index);
        drawing.shape(own.map(|triangle| triangle.corners), Style::fill(color.faded(theme.cluster_opacity)));
    }
}

fn islands(drawing: &mut Drawing, triangles: &[MeshTriangle]) {
    let mut areas = BTreeMap::<u32, f64>::new();
    for (island, triangle) in triangles.iter().filter_map(|triangle| Some((triangle.island?, triangle))) {
        *areas.entry(island).or_default() += area(triangle);
    }
    let mut by_size: Vec<_> = areas.into_iter().collect();
    by_size.sort_by(|a, b| b.1.total_cmp(&a.1));
    let color_of_rank = |rank: usize| rank.checked_sub(1).map_or(0, |rank| 1 + rank % (ISLANDS.len() - 1));
    let colors: BTreeMap<_, _> = by_size.iter().zip(0..).map(|(&(id, _), rank)| (id, color_of_rank(rank))).collect();
    for (index, color) in ISLANDS.into_iter().enumerate() {
        let own = triangles.iter().filter(|triangle| triangle.island.is_some_and(|island| colors[&island] == index));
        let opacity = if index == 0 { 0.35 } else { 0.7 };
        drawing.shape(own.map(|triangle| triangle.corners), Style::fill(color.faded(opacity)));
    }
    drawing.key(ISLANDS[0], "the largest");
    if by_size.len() > 1 {
        drawing.key(ISLANDS[1], "cut off from it");
    }
}

fn mesh(drawing: &mut Drawing, triangles: &[MeshTriangle], theme: &Theme) {
    let spacing = (triangles.iter().map(area).sum::<f64>() / triangles.len().max(1) as f64).sqrt();
    for (kind, opacity) in [(EdgeKind::Inner, 0.26), (EdgeKind::Portal, 0.5), (EdgeKind::Wall, 0.7)] {
        let pen = Pen::new(theme.line.faded(opacity * theme.boldness), 1.0);
        drawing.shape(picture::mesh_edges(triangles, kind), Style::stroke(pen).spaced(spacing));
    }
}

fn area(&MeshTriangle { corners: [a, b, c], .. }: &MeshTriangle) -> f64 {
    ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).abs() / 2.0
}
