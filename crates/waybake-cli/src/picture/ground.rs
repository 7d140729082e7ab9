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

/// Tints each terrain and hatches the costly ones, so that the clusters still show through.
pub fn draw_terrain(scene: &mut Scene, map: &NavMap, profile: ProfileId, has_art: bool) {
    let mut triangles = internal::ground(map, profile);
    triangles
        .sort_by(|a, b| a.ground.cost().total_cmp(&b.ground.cost()).then(a.ground.terrain().cmp(&b.ground.terrain())));
    let (passable, blocked) =
        triangles.split_at(triangles.partition_point(|triangle| triangle.ground.cost().is_finite()));
    draw_costs(scene, passable);
    let slow = corners(passable.iter().filter(|triangle| triangle.ground.speed() < 1.0));
    if !slow.is_empty() {
        hatch(scene, &slow, palette::SLOW, -1.0, "slow ground");
    }
    if !has_art {
        // Terrain lies under walls too.
        let [least, most] = scene.view();
        let frame = vec![least, [most[0], least[1]], most, [least[0], most[1]]];
        scene.fill(internal::open_ground(map, profile).into_iter().chain([frame]), palette::WALL);
    }
    for terrain in blocked.chunk_by(|a, b| a.ground.terrain() == b.ground.terrain()) {
        let color = if names(terrain).eq_ignore_ascii_case("water") { palette::WATER } else { palette::BLOCKED };
        scene.fill(corners(terrain), color);
        scene.key(Swatch::Area(color), &format!("{}, blocked", names(terrain)));
    }
}

/// The triangles are sorted by cost, and then by name.
fn draw_costs(scene: &mut Scene, triangles: &[GroundTriangle]) {
    let with_one_cost = || triangles.chunk_by(|a, b| a.ground.cost() == b.ground.cost());
    let meaning = |terrain: &[GroundTriangle]| format!("{} ×{}", names(terrain), terrain[0].ground.cost());
    let cheap = with_one_cost().filter(|terrain| terrain[0].ground.cost() < 1.0);
    for (terrain, &color) in cheap.zip(palette::CHEAP.iter().cycle()) {
        scene.fill(corners(terrain), color.faded(0.62));
        scene.key(Swatch::Area(color), &meaning(terrain));
    }
    let costly = with_one_cost().filter(|terrain| terrain[0].ground.cost() > 1.0);
    for (terrain, &color) in costly.zip(palette::COSTLY.iter().cycle()) {
        hatch(scene, &corners(terrain), color, 1.0, &meaning(terrain));
    }
}

fn corners<'a>(triangles: impl IntoIterator<Item = &'a GroundTriangle<'a>>) -> Vec<Triangle> {
    triangles.into_iter().map(|triangle| triangle.corners).collect()
}

pub fn names(triangles: &[GroundTriangle]) -> String {
    let mut names: Vec<&str> =
        triangles.iter().map(|triangle| triangle.ground.terrain().unwrap_or("terrain")).collect();
    names.dedup();
    names.join(", ")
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
