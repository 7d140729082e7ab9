//! Where a group of new movers stands.

use waybake::{Error, NavMap, Pathfinder, ProfileId, RouteOptions, internal::geometry::Vec2};

/// In radians. It spreads points evenly round a centre, as in a sunflower.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
/// The radius of a sunflower of one point, in spacings. Neighbours then stand about one spacing apart.
const SUNFLOWER_SCALE: f64 = 0.55;
/// The most points that are tried.
const MOST_TRIED: usize = 20_000;
/// How many times as long as the straight line the walk to a place may be, plus one spacing.
const LONGEST_DETOUR: f32 = 1.3;
/// How many times its length a bridge counts for, so that a group spills over one only if it has to.
const BRIDGE_TOLL: f32 = 20.0;
/// In spacings: a way is a bridge where it has blocked terrain this far to either side.
const BRIDGE_SIDE: f64 = 2.0;

/// Up to `count` places that are the shortest walks from a pixel, and not beyond a wall or a bridge if there is room before it. The spacing is
/// in pixels, and the places are in the game's coordinates.
pub fn places(
    map: &NavMap,
    profile: ProfileId,
    at: [f64; 2],
    spacing: f64,
    count: usize,
) -> Result<Vec<[f32; 2]>, Error> {
    let coordinates = map.coordinates();
    let centre = map.nearest_walkable(profile, coordinates.to_game(at))?;
    let (mut pathfinder, options) = (Pathfinder::new(), RouteOptions::new().profile(profile));
    let slack = (spacing * coordinates.scale()) as f32;
    let mut found = vec![(0.0, centre)];
    let points = sunflower(coordinates.to_pixels(centre), spacing, coordinates.stretch());
    for point in points.skip(1).take(MOST_TRIED).map(|point| coordinates.to_game(point)) {
        let straight = coordinates.distance(centre, point);
        if found.get(count.saturating_sub(1)).is_some_and(|&(farthest, _)| farthest <= straight) {
            break;
        }
        let Ok(route) = pathfinder.route_with(map, centre, point, &options) else { continue };
        if route.links().is_empty() && route.length() <= LONGEST_DETOUR * straight + slack {
            let legs = route.points().windows(2);
            let bridges: f32 = legs.map(|leg| bridge_length(map, profile, [leg[0], leg[1]], slack)).sum();
            let effort = route.length() + BRIDGE_TOLL * bridges;
            found.insert(found.partition_point(|&(other, _)| other <= effort), (effort, point));
        }
    }
    Ok(found.into_iter().take(count).map(|(_, place)| place).collect())
}

/// About how much of a leg is on a bridge. It is all in the game's coordinates.
fn bridge_length(map: &NavMap, profile: ProfileId, leg: [[f32; 2]; 2], spacing: f32) -> f32 {
    let [from, to] = leg.map(|end| Vec2::from(end.map(f64::from)));
    let step = f64::from(spacing);
    let side = (to - from).unit().left() * (BRIDGE_SIDE * step);
    let is_blocked = |at: Vec2| {
        map.ground_at(profile, <[f64; 2]>::from(at).map(|part| part as f32))
            .is_ok_and(|ground| ground.cost().is_infinite())
    };
    let parts = (from.distance(to) / step).ceil().max(1.0);
    let points = (0..parts as u32).map(|part| from + (to - from) * ((f64::from(part) + 0.5) / parts));
    let on_bridge = points.filter(|&at| is_blocked(at + side) && is_blocked(at - side));
    (on_bridge.count() as f64 * from.distance(to) / parts) as f32
}

/// Points that spread out evenly over the ground from a centre, on Vogel's spiral.
fn sunflower(centre: [f64; 2], spacing: f64, stretch: f64) -> impl Iterator<Item = [f64; 2]> {
    (0_u32..).map(f64::from).map(move |turn| {
        let distance = SUNFLOWER_SCALE * spacing * turn.sqrt();
        let (sine, cosine) = (turn * GOLDEN_ANGLE).sin_cos();
        [centre[0] + distance * cosine, centre[1] + distance * sine / stretch]
    })
}
