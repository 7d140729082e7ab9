//! The overlays that are too large to draw in every frame, in the colours of the pictures.

use super::{
    drawing::{Drawing, Style},
    session::Snapshot,
};
use crate::picture::{
    Color, Pen,
    palette::{self, Theme},
};
use std::collections::BTreeMap;
use waybake::internal::{self, EdgeKind, GroundTriangle, MeshTriangle};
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
        "costs" => costs(&mut drawing, internal::ground(map, *profile)),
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

fn costs(drawing: &mut Drawing, mut triangles: Vec<GroundTriangle>) {
    let order = |a: &GroundTriangle, b: &GroundTriangle| {
        a.ground.cost().total_cmp(&b.ground.cost()).then(a.ground.terrain().cmp(&b.ground.terrain()))
    };
    triangles.sort_by(order);
    let mut paint = |area: Vec<_>, color: Color, meaning: String| {
        drawing.shape(area, Style::fill(color.faded(0.62)));
        drawing.key(color, meaning);
    };
    let (mut cheap, mut costly) = (0, 0);
    for terrain in triangles.chunk_by(|a, b| order(a, b).is_eq()) {
        let (name, cost) = (terrain[0].ground.terrain().unwrap_or("terrain"), terrain[0].ground.cost());
        let area = terrain.iter().map(|triangle| triangle.corners).collect();
        if cost.is_infinite() {
            let color = if name.eq_ignore_ascii_case("water") { palette::WATER } else { palette::BLOCKED };
            paint(area, color, format!("{name}, blocked"));
        } else if cost != 1.0 {
            let (colors, used) =
                if cost < 1.0 { (&palette::CHEAP[..], &mut cheap) } else { (&palette::COSTLY[..], &mut costly) };
            paint(area, colors[*used % colors.len()], format!("{name} ×{cost}"));
            *used += 1;
        }
    }
    triangles.retain(|triangle| triangle.ground.speed() < 1.0 && triangle.ground.cost().is_finite());
    if !triangles.is_empty() {
        drawing.shape(triangles.iter().map(|triangle| triangle.corners), Style::fill(palette::SLOW.faded(0.35)));
        drawing.key(palette::SLOW, "slow ground");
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
    for (kind, opacity, width) in
        [(EdgeKind::Inner, 0.25, 1.0), (EdgeKind::Portal, 0.5, 1.0), (EdgeKind::Wall, 0.8, 1.0)]
    {
        let edges = triangles.iter().flat_map(|triangle| {
            let sides = (0..3).filter(|&side| triangle.edges[side] == kind);
            sides.map(|side| [triangle.corners[side], triangle.corners[(side + 1) % 3]])
        });
        let once = edges.filter(|[from, to]| kind == EdgeKind::Wall || from < to);
        drawing.shape(once, Style::stroke(Pen::new(theme.line.faded(opacity), width)).spaced(spacing));
    }
}

fn area(&MeshTriangle { corners: [a, b, c], .. }: &MeshTriangle) -> f64 {
    ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).abs() / 2.0
}
