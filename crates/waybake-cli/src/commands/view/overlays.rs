//! The overlays that are too large to draw in every frame, in the colours of the pictures.

use super::{
    drawing::{Drawing, Style},
    session::Snapshot,
};
use crate::picture::{
    self, Color, Pen,
    palette::{self, Theme},
    terrain_names,
};
use crate::pixels;
use std::collections::BTreeMap;
use waybake::internal::{self, EdgeKind, GridCells, GroundTriangle, MeshTriangle};
use waybake_baker::Shape;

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
        "floor" => drawing.shape(internal::open_ground(map, *profile), Style::fill(theme.floor)),
        "obstacles" => obstacles(&mut drawing, snapshot.obstacles()),
        "costs" => costs(&mut drawing, snapshot, is_over_art),
        "grid" => internal::grid_cells(map, *profile).into_iter().for_each(|cells| grid(&mut drawing, cells)),
        "clusters" => clusters(&mut drawing, &internal::mesh(map, *profile), theme),
        "islands" => islands(&mut drawing, &internal::mesh(map, *profile)),
        "mesh" => mesh(&mut drawing, &internal::mesh(map, *profile), theme),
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
    let mut triangles = internal::ground(map, *profile);
    triangles
        .sort_by(|a, b| a.ground.cost().total_cmp(&b.ground.cost()).then(a.ground.terrain().cmp(&b.ground.terrain())));
    let (passable, blocked) =
        triangles.split_at(triangles.partition_point(|triangle| triangle.ground.cost().is_finite()));
    let (mut cheap, mut costly) = (palette::CHEAP.into_iter().cycle(), palette::COSTLY.into_iter().cycle());
    for terrain in passable.chunk_by(|a, b| a.ground.cost() == b.ground.cost()) {
        let cost = terrain[0].ground.cost();
        let color = if cost < 1.0 {
            cheap.next()
        } else if cost > 1.0 {
            costly.next()
        } else {
            None
        };
        color
            .into_iter()
            .for_each(|color| tint(drawing, terrain, color, format!("{} ×{cost}", terrain_names(terrain))));
    }
    let slow: Vec<_> = passable.iter().filter(|triangle| triangle.ground.speed() < 1.0).copied().collect();
    if !slow.is_empty() {
        tint(drawing, &slow, palette::SLOW.faded(0.5), "slow ground".into());
    }
    if !is_over_art {
        // Terrain lies under walls too.
        let [least, most] = pixels::bounds(map);
        let frame = vec![least, [most[0], least[1]], most, [least[0], most[1]]];
        drawing.shape(internal::open_ground(map, *profile).into_iter().chain([frame]), Style::fill(palette::WALL));
    }
    for terrain in blocked.chunk_by(|a, b| a.ground.terrain() == b.ground.terrain()) {
        let color =
            if terrain_names(terrain).eq_ignore_ascii_case("water") { palette::WATER } else { palette::BLOCKED };
        tint(drawing, terrain, color, format!("{}, blocked", terrain_names(terrain)));
    }
}

fn tint(drawing: &mut Drawing, terrain: &[GroundTriangle], color: Color, meaning: String) {
    drawing.shape(terrain.iter().map(|triangle| triangle.corners), Style::fill(color.faded(0.62)));
    drawing.key(color, meaning);
}

fn grid(drawing: &mut Drawing, cells: GridCells) {
    drawing.shape(picture::blocked_runs(cells), Style::fill(palette::INK.faded(0.5)));
    drawing.key(palette::INK, "blocked cell");
    let spacing = cells.frame.cell[0].min(cells.frame.cell[1]);
    drawing.shape(picture::grid_lines(cells), Style::stroke(Pen::new(palette::INK.faded(0.35), 1.0)).spaced(spacing));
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
