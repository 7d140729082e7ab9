//! Spots on rings round a target, for movers with a range. Each touches the one before it, so that a ring holds as many
//! as fit shoulder to shoulder.

use super::{claims::RIVALS_DISTANCE, sight::is_in_sight};
use crate::crowd::{scene::Scene, terrain};
use crate::routing::{RouteQuery, Router};
use crate::{base::sort::heap_sort_by, geometry::Vec2};

/// In a mover's sizes: the gap that a spot keeps from the others when it is chosen.
const AT_EASE: f64 = 0.04;
/// In a mover's sizes: how far inside its range it stands, so that a nudge does not put it out of range.
const RANGE_MARGIN: f64 = 0.25;
/// In a mover's sizes: the steps along a ring past walls and dear ground, and the farthest that it goes round.
const RING_STEP: f64 = 0.35;
const LONGEST_ARC: f64 = 40.0;
/// The rings that are tried, from the edge of the range inwards.
const RINGS: usize = 6;
/// In a mover's sizes: how far outside a full ring it looks for a gap that it can step part of the way into.
const NICHES: [f64; 3] = [0.2, 0.4, 0.6];
/// What a pixel of going deeper into the range counts for, beside one of going round its edge.
const DEPTH_WEIGHT: f64 = 2.0;
/// The spots on the rings whose routes are checked, and how many times the straight way such a route may be.
const ROUTES_TRIED: usize = 4;
const LONGEST_DETOUR: f64 = 2.5;

/// The radius of the ring on which a mover stands to be just in range.
pub fn outer_ring(range: f64, size: f64) -> f64 {
    (range - RANGE_MARGIN * size).max(0.5 * range)
}

/// The free spot in sight of a mover's target that is least far round from `entry`, which is in range. So is the spot,
/// unless the ring is full: then it may be in a gap of that ring, just out of range.
pub fn spot_round_target(scene: &Scene, router: &mut Router, index: usize, range: f64, entry: Vec2) -> Option<Vec2> {
    let (body, agent, view) = (scene.body(index), scene.agent(index), scene.view(index));
    let rings = Rings::new(scene, index, range, entry);
    let outer = outer_ring(range, body.size()).min(entry.distance(agent.target));
    let mut found = Vec::new();
    for depth in (0..RINGS).map(|ring| ring as f64 * agent.spacing(body)).take_while(|&depth| depth <= outer) {
        let spots = rings.first_spots(outer - depth).filter(|&(at, _)| rings.has_way_in(at, outer));
        found.extend(spots.map(|(at, arc)| (at, arc + DEPTH_WEIGHT * depth)));
        // A ring of movers that cannot be moved shuts off what lies inside it.
        if found.is_empty() && rings.rivals.iter().any(|rival| rival.is_fixture && rival.spot != agent.target) {
            break;
        }
    }
    for beyond in NICHES {
        if found.is_empty() && !rings.rivals.is_empty() {
            found.extend(rings.first_spots(outer + beyond * body.size()));
        }
    }
    heap_sort_by(&mut found, |a, b| a.1.total_cmp(&b.1));
    let query = RouteQuery { snap: true, ..RouteQuery::default() };
    let is_near = |&(at, cost): &(Vec2, f64)| {
        let longest = LONGEST_DETOUR * (body.position.distance(entry) + cost + range);
        body.sees(view, at)
            || router
                .path(view, body.position, at, &query)
                .is_ok_and(|path| path.links.is_empty() && path.cost < longest)
    };
    found.into_iter().take(ROUTES_TRIED).find(is_near).map(|(at, _)| at)
}

/// Another mover's claim.
struct Rival {
    spot: Vec2,
    /// How far the searcher's centre has to keep from it.
    berth: f64,
    is_fixture: bool,
}

/// The ground round a target, as one mover finds it.
struct Rings<'a> {
    scene: &'a Scene<'a>,
    index: usize,
    target: Vec2,
    /// The direction from the target in which the search starts.
    start: Vec2,
    dear: f32,
    rivals: Vec<Rival>,
}

impl<'a> Rings<'a> {
    fn new(scene: &'a Scene, index: usize, range: f64, entry: Vec2) -> Rings<'a> {
        let (body, target, view) = (scene.body(index), scene.agent(index).target, scene.view(index));
        let mut rivals = Vec::new();
        scene.broadphase.near(target, range + 2.0 * RIVALS_DISTANCE * body.size(), |near| {
            let other = scene.body(near);
            let is_quarry = body.spares == other.index;
            let spot = if is_quarry { Some(other.position) } else { scene.agent(near).claimed_spot(other) };
            let berth = body.radius + other.radius + AT_EASE * body.size();
            let is_rival = |spot: &Vec2| spot.distance(target) < range + berth && near != index && body.collides(other);
            rivals.extend(spot.filter(is_rival).map(|spot| Rival { spot, berth, is_fixture: other.is_fixture() }));
        });
        let dear = terrain::dear_at(view, body.position).max(terrain::dear_at(view, entry));
        Rings { scene, index, target, start: (entry - target).unit(), dear, rivals }
    }

    /// The first free spot each way round a ring, with the length of the arc to it.
    fn first_spots(&self, radius: f64) -> impl Iterator<Item = (Vec2, f64)> {
        [1.0, -1.0].into_iter().filter_map(move |side| self.first_spot(radius, side))
    }

    fn first_spot(&self, radius: f64, side: f64) -> Option<(Vec2, f64)> {
        let (view, size) = (self.scene.view(self.index), self.scene.body(self.index).size());
        let longest = (std::f64::consts::PI * radius).min(LONGEST_ARC * size);
        let (mut outwards, mut arc) = (self.start, 0.0);
        while arc <= longest {
            let at = self.target + outwards * radius;
            let onward = if let Some(rival) = self.rivals.iter().find(|rival| rival.spot.distance(at) < rival.berth) {
                self.past(rival, radius, side)?
            } else if view.is_walkable(at)
                && !terrain::is_dear(view, at, self.dear)
                && is_in_sight(view, at, self.target)
            {
                return Some((at, arc));
            } else {
                (outwards * radius + outwards.left() * (side * RING_STEP * size)).unit()
            };
            arc += (radius * outwards.distance(onward)).max(AT_EASE * size);
            outwards = onward;
        }
        None
    }

    /// Whether no mover that cannot be moved stands between a spot and the outer ring.
    fn has_way_in(&self, spot: Vec2, outer: f64) -> bool {
        let edge = self.target + (spot - self.target).unit() * outer;
        let mut fixtures = self.rivals.iter().filter(|rival| rival.is_fixture);
        fixtures.all(|rival| rival.spot.nearest_on(edge, spot).distance(rival.spot) >= rival.berth)
    }

    /// The direction from the target in which a ring comes clear of a rival, unless that covers all of it.
    fn past(&self, rival: &Rival, radius: f64, side: f64) -> Option<Vec2> {
        /// In pixels: keeps rounding from leaving the point within the berth.
        const CLEAR: f64 = 1e-4;
        let (offset, berth) = (rival.spot - self.target, rival.berth + CLEAR);
        let cosine = (radius * radius + offset.length_squared() - berth * berth) / (2.0 * radius * offset.length());
        let towards = offset.unit();
        (cosine.abs() <= 1.0).then(|| towards * cosine + towards.left() * (side * (1.0 - cosine * cosine).sqrt()))
    }
}
