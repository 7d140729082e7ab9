//! The open ground, and the terrain on it.

use super::{
    Color, Pen, Scene, Swatch,
    palette::{self, Theme},
};
use waybake::{
    NavMap, ProfileId,
    internal::{self, GroundTriangle},
};

/// Between the lines that hatch a terrain, along a row of the picture's pixels.
const HATCH_SPACING: f64 = 11.0;

type Triangle = [[f64; 2]; 3];

/// The true outline of the open ground. What the mesh leaves of it is the mover's clearance.
pub fn draw_floor(scene: &mut Scene, map: &NavMap, profile: ProfileId, theme: &Theme) {
    scene.fill(internal::open_ground(map, profile), theme.floor);
}

/// Tints and hatches each terrain, so that the clusters still show through it.
pub fn draw_terrain(scene: &mut Scene, map: &NavMap, profile: ProfileId) {
    let mut triangles = internal::ground(map, profile);
    triangles
        .sort_by(|a, b| a.ground.cost().total_cmp(&b.ground.cost()).then(a.ground.terrain().cmp(&b.ground.terrain())));
    let is_same_terrain = |a: &GroundTriangle, b: &GroundTriangle| {
        (a.ground.cost(), a.ground.terrain()) == (b.ground.cost(), b.ground.terrain())
    };
    let (mut cheap, mut costly) = (palette::CHEAP.into_iter().cycle(), palette::COSTLY.into_iter().cycle());
    for terrain in triangles.chunk_by(is_same_terrain) {
        let (name, cost) = (terrain[0].ground.terrain().unwrap_or("terrain"), terrain[0].ground.cost());
        let area: Vec<Triangle> = terrain.iter().map(|triangle| triangle.corners).collect();
        if cost.is_infinite() {
            let color = if name.eq_ignore_ascii_case("water") { palette::WATER } else { palette::BLOCKED };
            scene.fill(&area, color);
            scene.key(Swatch::Area(color), &format!("{name}, blocked"));
        } else if cost != 1.0 {
            let color = if cost < 1.0 { cheap.next() } else { costly.next() };
            hatch(scene, &area, color.unwrap_or(palette::BLOCKED), 1.0, &format!("{name} ×{cost}"));
        }
    }

    let slow = triangles.iter().filter(|triangle| triangle.ground.speed() < 1.0 && triangle.ground.cost().is_finite());
    let slow: Vec<Triangle> = slow.map(|triangle| triangle.corners).collect();
    if !slow.is_empty() {
        hatch(scene, &slow, palette::SLOW, -1.0, "slow ground");
    }
}

/// The lines rise to the right where `slant` is 1, and fall where it is -1.
fn hatch(scene: &mut Scene, area: &[Triangle], color: Color, slant: f64, meaning: &str) {
    let spacing = HATCH_SPACING / scene.scale();
    let level = |[x, y]: [f64; 2]| (x + slant * y) / spacing;
    let [least, most] = scene.view();
    let in_view = range([least, most, [least[0], most[1]], [most[0], least[1]]].map(level));
    let lines = area.iter().flat_map(|&triangle| {
        let levels = triangle.map(level);
        let [lowest, highest] = range(levels);
        let lines = lowest.max(in_view[0]).ceil() as i64..highest.min(in_view[1]).ceil() as i64;
        lines.filter_map(move |line| cut(triangle, levels.map(|level| level - line as f64)))
    });
    scene.fill(area, color.faded(0.45));
    scene.lines(lines, Pen::new(color, 1.5));
    scene.key(Swatch::Area(color), meaning);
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
