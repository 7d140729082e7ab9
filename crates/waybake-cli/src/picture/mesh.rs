//! The triangles that a mover's centre may walk on, and the clusters that they form.

use super::{
    color::Pen,
    legend::Swatch,
    palette::{self, Theme},
    scene::Scene,
};
use waybake::internal::inspect::{EdgeKind, MeshTriangle};

/// Lines grow fainter once the picture has fewer pixels than this for each triangle.
const ROOMY_TRIANGLE: f32 = 400.0;

pub fn draw_clusters(scene: &mut Scene, triangles: &[MeshTriangle], theme: &Theme) {
    for (index, color) in palette::CLUSTERS.into_iter().enumerate() {
        let has_color = |triangle: &&MeshTriangle| triangle.cluster as usize % palette::CLUSTERS.len() == index;
        let corners = triangles.iter().filter(has_color).map(|triangle| triangle.corners);
        scene.fill(corners, color.faded(theme.cluster_opacity));
    }
    if !triangles.is_empty() {
        scene.key(Swatch::Area(palette::CLUSTERS[1]), "clusters");
    }
}

pub fn draw_edges(scene: &mut Scene, triangles: &[MeshTriangle], theme: &Theme) {
    let in_view = triangles.iter().filter(|triangle| scene.shows(triangle.corners[0])).count();
    let room = scene.map_size[0] as f32 * scene.map_size[1] as f32 / in_view.max(1) as f32;
    let weight = (room / ROOMY_TRIANGLE).sqrt().clamp(0.3, 1.0);
    for (kind, opacity, width) in
        [(EdgeKind::Inner, 0.26, 1.0), (EdgeKind::Portal, 0.55, 1.6), (EdgeKind::Wall, 0.6, 1.2)]
    {
        scene.lines(
            edges(triangles, kind),
            Pen::new(theme.line.faded(opacity * theme.boldness), width * theme.boldness * weight),
        );
    }
}

/// An edge between two triangles comes once, from the one in which it runs forwards.
pub fn edges(triangles: &[MeshTriangle], kind: EdgeKind) -> impl Iterator<Item = [[f64; 2]; 2]> {
    let edges = triangles.iter().flat_map(move |triangle| {
        let sides = (0..3).filter(move |&side| triangle.edges[side] == kind);
        sides.map(|side| [triangle.corners[side], triangle.corners[(side + 1) % 3]])
    });
    edges.filter(move |[from, to]| kind == EdgeKind::Wall || from < to)
}
