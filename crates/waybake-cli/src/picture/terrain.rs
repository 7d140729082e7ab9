//! A map's terrain, sorted into the patches that get a colour each. The pictures and the viewer both draw these.

use super::{color::Color, palette};
use waybake::{NavMap, ProfileId, internal::inspect::GroundTriangle};
use waybake_baker::internal::{ground, open_ground};

/// The opacity of a colour that is laid over the ground.
pub const TINT: f32 = 0.62;

pub type Triangle = [[f64; 2]; 3];

pub struct Patch {
    pub triangles: Vec<Triangle>,
    pub color: Color,
    /// For the legend.
    pub meaning: String,
}

/// All ground that is not plain, for one profile.
pub struct Terrain {
    /// A patch for each cost under 1, the cheapest first.
    pub cheap: Vec<Patch>,
    /// The same for each cost over 1.
    pub costly: Vec<Patch>,
    /// Where movers are slowed, whatever the ground costs.
    pub slow: Option<Patch>,
    /// A patch for each terrain that the profile cannot enter.
    pub blocked: Vec<Patch>,
}

impl Terrain {
    pub fn of(map: &NavMap, profile: ProfileId) -> Terrain {
        let mut triangles = ground(map, profile);
        triangles.sort_by(|a, b| cost(a).total_cmp(&cost(b)).then(a.ground.terrain().cmp(&b.ground.terrain())));
        let (passable, blocked) = triangles.split_at(triangles.partition_point(|triangle| cost(triangle).is_finite()));
        let by_cost = || passable.chunk_by(|a, b| cost(a) == cost(b));
        Terrain {
            cheap: cost_patches(by_cost().filter(|group| cost(&group[0]) < 1.0), &palette::CHEAP),
            costly: cost_patches(by_cost().filter(|group| cost(&group[0]) > 1.0), &palette::COSTLY),
            slow: slow_patch(passable),
            blocked: blocked.chunk_by(|a, b| a.ground.terrain() == b.ground.terrain()).map(blocked_patch).collect(),
        }
    }
}

/// Outlines that, filled even-odd, cover all in a rectangle that is not open ground. Terrain lies under walls too, so
/// a plan paints these over it.
pub fn walls(map: &NavMap, profile: ProfileId, [least, most]: [[f64; 2]; 2]) -> impl Iterator<Item = Vec<[f64; 2]>> {
    let frame = vec![least, [most[0], least[1]], most, [least[0], most[1]]];
    open_ground(map, profile).into_iter().chain([frame])
}

fn cost(triangle: &GroundTriangle) -> f32 {
    triangle.ground.cost()
}

/// Each group has one cost. They take the colours in turn.
fn cost_patches<'a>(groups: impl Iterator<Item = &'a [GroundTriangle<'a>]>, colors: &[Color]) -> Vec<Patch> {
    let patches = groups.zip(colors.iter().cycle()).map(|(group, &color)| {
        let meaning = format!("{} ×{}", names(group), cost(&group[0]));
        Patch { triangles: corners(group), color, meaning }
    });
    patches.collect()
}

fn slow_patch(passable: &[GroundTriangle]) -> Option<Patch> {
    let triangles = corners(passable.iter().filter(|triangle| triangle.ground.speed() < 1.0));
    (!triangles.is_empty()).then(|| Patch { triangles, color: palette::SLOW, meaning: "slow ground".into() })
}

fn blocked_patch(group: &[GroundTriangle]) -> Patch {
    let name = names(group);
    let color = if name.eq_ignore_ascii_case("water") { palette::WATER } else { palette::BLOCKED };
    Patch { triangles: corners(group), color, meaning: format!("{name}, blocked") }
}

fn corners<'a>(triangles: impl IntoIterator<Item = &'a GroundTriangle<'a>>) -> Vec<Triangle> {
    triangles.into_iter().map(|triangle| triangle.corners).collect()
}

fn names(triangles: &[GroundTriangle]) -> String {
    let mut names: Vec<&str> =
        triangles.iter().map(|triangle| triangle.ground.terrain().unwrap_or("terrain")).collect();
    names.dedup();
    names.join(", ")
}
