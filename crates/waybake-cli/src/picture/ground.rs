//! The open ground, and the terrain on it.

use super::{
    color::Pen,
    legend::Swatch,
    palette::{self, Theme},
    scene::Scene,
    terrain::{self, Patch, Terrain, Triangle},
};
use waybake::{NavMap, ProfileId};
use waybake_baker::internal::open_ground;

/// Between the lines that hatch a terrain, along a row of the picture's pixels.
const HATCH_SPACING: f64 = 11.0;
const HATCH_WIDTH: f32 = 1.5;
/// The opacity of the colour between those lines.
const HATCH_TINT: f32 = 0.45;
/// The slants of lines that rise to the right, and that fall.
const RISING: f64 = 1.0;
const FALLING: f64 = -1.0;

/// The true outline of the open ground. What the mesh leaves of it is the mover's clearance.
pub fn draw_floor(scene: &mut Scene, map: &NavMap, profile: ProfileId, theme: &Theme) {
    scene.fill(open_ground(map, profile), theme.floor);
}

/// Tints each terrain and hatches the costly ones, so that the clusters still show through.
pub fn draw_terrain(scene: &mut Scene, map: &NavMap, profile: ProfileId, has_art: bool) {
    let Terrain { cheap, costly, slow, blocked } = Terrain::of(map, profile);
    cheap.iter().for_each(|patch| tint(scene, patch, terrain::TINT));
    costly.iter().for_each(|patch| hatch(scene, patch, RISING));
    slow.iter().for_each(|patch| hatch(scene, patch, FALLING));
    if !has_art {
        scene.fill(terrain::walls(map, profile, scene.view()), palette::WALL);
    }
    blocked.iter().for_each(|patch| tint(scene, patch, 1.0));
}

fn tint(scene: &mut Scene, patch: &Patch, opacity: f32) {
    scene.fill(&patch.triangles, patch.color.faded(opacity));
    scene.key(Swatch::Area(patch.color), &patch.meaning);
}

/// The lines are those on which a point's level is a whole number.
fn hatch(scene: &mut Scene, patch: &Patch, slant: f64) {
    let spacing = HATCH_SPACING / scene.scale();
    let level = |[x, y]: [f64; 2]| (x + slant * y) / spacing;
    let [least, most] = scene.view();
    let in_view = range([least, most, [least[0], most[1]], [most[0], least[1]]].map(level));
    let lines = patch.triangles.iter().flat_map(|&triangle| {
        let levels = triangle.map(level);
        let [lowest, highest] = range(levels);
        let lines = lowest.max(in_view[0]).ceil() as i64..highest.min(in_view[1]).ceil() as i64;
        lines.filter_map(move |line| cut(triangle, levels.map(|level| level - line as f64)))
    });
    tint(scene, patch, HATCH_TINT);
    scene.lines(lines, Pen::new(patch.color, HATCH_WIDTH));
}

fn range<const N: usize>(values: [f64; N]) -> [f64; 2] {
    values.iter().fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], &value| [low.min(value), high.max(value)])
}

/// The line across a triangle on which a height, given at its corners, is zero.
fn cut(corners: Triangle, heights: [f64; 3]) -> Option<[[f64; 2]; 2]> {
    let edges = [(0, 1), (1, 2), (2, 0)].into_iter().filter(|&(a, b)| (heights[a] > 0.0) != (heights[b] > 0.0));
    let mut ends = edges.map(|(a, b)| {
        let share = heights[a] / (heights[a] - heights[b]);
        [0, 1].map(|axis| corners[a][axis] + share * (corners[b][axis] - corners[a][axis]))
    });
    Some([ends.next()?, ends.next()?])
}
