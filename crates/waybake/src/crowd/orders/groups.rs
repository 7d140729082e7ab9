//! Movers that are sent to the same place at the same time. Each is given a spot of its own at every stop, matched to
//! where it is in the group, so that they march side by side and do not all converge on one point.

use super::roster::{Context, Roster};
use super::routes::covered;
use crate::crowd::agent::{Claim, errand::OwnSpot, state::MoverId};
use crate::crowd::places::{claims, discs::Discs, lattice::Lattice, matching};
use crate::crowd::{scene::Scene, table::Mixer, terrain};
use crate::routing::RouteQuery;
use crate::{base::sort::sort_by, geometry::Vec2};
use std::hash::Hasher;

/// In a mover's sizes: from centre to centre at a waypoint that the group passes without stopping.
const MARCHING_SPACING: f64 = 2.7;
/// In a mover's sizes: the extra room that each has in a group of this many or more, which could otherwise take long to
/// squeeze together.
const ELBOW_ROOM: f64 = 0.25;
const LARGE_GROUP: f64 = 100.0;
/// The share of a disc that a pack covers when it has been jostled out of its even rows.
const LOOSE_PACK: f64 = 0.6;
/// For each mover: how many spots are looked at, beyond those that others have claimed round a small group.
const SPOTS_PER_MOVER: usize = 4;
const SPARE_SPOTS: usize = 2000;
/// In the spacing of a packed group: the most that an arrangement which is kept may be spread out.
const LOOSEST: f64 = 3.0;
/// The most movers that are taken to stand in one row.
const LONGEST_ROW: f64 = 40.0;

/// Movers that have been given orders since the last step.
#[derive(Clone, Debug, Default)]
pub struct Fresh {
    /// Those that were ordered one by one.
    pub singles: Vec<MoverId>,
    pub groups: Vec<Group>,
}

/// Movers that were sent in one call.
#[derive(Clone, Debug)]
pub struct Group {
    /// What each member's errand has as its `group`.
    pub key: u64,
    pub members: Vec<MoverId>,
    /// Along the way that they come, and to its left. Without these they keep their arrangement.
    pub offsets: Option<Vec<Vec2>>,
}

impl Group {
    /// The key is the same whenever the same movers are sent in the same shape, in whatever order they are listed.
    pub fn new(members: Vec<MoverId>, offsets: Option<Vec<Vec2>>) -> Group {
        let mut sorted = members.clone();
        sort_by(&mut sorted, Ord::cmp);
        let mut hasher = Mixer::default();
        sorted.iter().for_each(|member| hasher.write_u64(member.to_bits() + 1));
        offsets
            .iter()
            .flatten()
            .flat_map(|offset| [offset.x, offset.y])
            .for_each(|part| hasher.write_u64(part.to_bits()));
        Group { key: hasher.finish() | 1, members, offsets }
    }
}

/// Gives out the spots.
pub fn share_out(roster: &mut Roster, context: &mut Context, fresh: Fresh) {
    for group in fresh.groups {
        arrange(roster, context, &group);
    }
    let mut stops = Vec::new();
    for index in fresh.singles.iter().filter_map(|&mover| roster.store.find(mover)) {
        let errand = &roster.store.agents[index].errand;
        if errand.group == 0 && errand.order.route.is_none() && !roster.store.bodies[index].is_tile_locked {
            let with_spots = (0..errand.order.stops.len()).filter(|&stop| errand.order.has_spot_at(stop));
            stops.extend(
                with_spots.map(|stop| {
                    (stop, (errand.order.stops[stop].map(f32::to_bits), errand.order.floor_of(stop)), index)
                }),
            );
        }
    }
    sort_by(&mut stops, Ord::cmp);
    stops.dedup();
    for sharers in stops.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).filter(|sharers| sharers.len() > 1) {
        let members: Vec<_> = sharers.iter().map(|&(_, _, index)| index).collect();
        let spots = pack(&roster.scene(context), &members, sharers[0].0);
        let target =
            roster.store.agents[members[0]].errand.order.stop_in_plane(sharers[0].0, roster.dispatch.coordinates);
        let area: f64 =
            members.iter().map(|&index| roster.store.bodies[index].radius).map(|radius| radius * radius).sum();
        let rim = spots.iter().map(|(_, spot)| spot.distance(target)).fold((area / LOOSE_PACK).sqrt(), f64::max);
        give(roster, sharers[0].0, spots, rim);
    }
}

fn give(roster: &mut Roster, stop: usize, spots: Vec<(usize, Vec2)>, rim: f64) {
    for (index, spot) in spots {
        let mut actor = roster.actor(index);
        let errand = &mut actor.agent.errand;
        errand.spots.resize(errand.order.stops.len(), None);
        errand.spots[stop] = Some(OwnSpot { at: spot, rim });
        if stop == errand.waypoint && actor.agent.arrival.claim == Claim::None {
            actor.head_for_own_spot();
        }
    }
}

/// Where a mover is before it makes for a stop.
fn before_stop(scene: &Scene, index: usize, stop: usize) -> Vec2 {
    let spots = &scene.agent(index).errand.spots;
    spots.iter().take(stop).rev().flatten().next().map_or(scene.body(index).position, |spot| spot.at)
}

/// Where a mover can stand for a stop, unless that is in a wall.
fn anchor(scene: &Scene, index: usize, stop: usize) -> Option<Vec2> {
    let view = scene.view(index);
    let point = scene.agent(index).errand.order.stop_in_plane(stop, view.coordinates());
    view.nearest_walkable(point).filter(|anchor| anchor.distance(point) <= covered(view))
}

fn widest_spacing(scene: &Scene, members: &[usize], stop: usize) -> f64 {
    let spacing = |&index: &usize| {
        let (body, agent) = (scene.body(index), scene.agent(index));
        let is_passed = agent.errand.order.goes_on_after(stop) && agent.errand.order.dwell == 0.0;
        let largeness = (members.len() as f64 / LARGE_GROUP).min(1.0);
        let at_rest = agent.spacing(body) + ELBOW_ROOM * largeness * largeness * body.size();
        at_rest.max(if is_passed { MARCHING_SPACING * body.size() } else { 0.0 })
    };
    members.iter().map(spacing).fold(0.0, f64::max)
}

/// Packs movers round a stop that they share. Each profile has a packing of its own, the smallest innermost.
fn pack(scene: &Scene, members: &[usize], stop: usize) -> Vec<(usize, Vec2)> {
    let mut members = members.to_vec();
    members.retain(|&index| scene.body(index).collides(scene.body(index)));
    let profile = |index: usize| (scene.view(index).radius().to_bits(), scene.body(index).profile);
    sort_by(&mut members, |&a, &b| (profile(a), a).cmp(&(profile(b), b)));
    let (mut taken, mut given) = (Discs::new(2.0 * widest_spacing(scene, &members, stop)), Vec::new());
    for class in members.chunk_by(|&a, &b| profile(a) == profile(b)) {
        let Some(anchor) = anchor(scene, class[0], stop) else { continue };
        let (view, spacing) = (scene.view(class[0]), widest_spacing(scene, class, stop));
        // Two stand to either side of the point, and more round one that stands on it.
        let beside = anchor - Vec2::new(0.5 * spacing, 0.0);
        let origin =
            if members.len() == 2 && scene.body(class[0]).fits_along(view, anchor, beside) { beside } else { anchor };
        let mut spots =
            free_spots(scene, class[0], Lattice::new(view, origin, spacing), spacing, class.len(), &mut taken);
        spots.truncate(class.len());
        given.extend(match_up(scene, &class[..spots.len()], stop, &spots));
    }
    given
}

/// Takes up to `count` spots of a lattice that are free for a mover.
fn free_spots(
    scene: &Scene,
    index: usize,
    lattice: Lattice,
    spacing: f64,
    count: usize,
    taken: &mut Discs,
) -> Vec<Vec2> {
    // Neighbours in a lattice may be a little nearer than its spacing.
    let radius = 0.48 * spacing;
    let is_free = |&at: &Vec2| {
        !taken.overlaps(at, radius) && claims::is_free(scene, index, at) && scene.view(index).is_walkable(at)
    };
    let spots = lattice.take(SPOTS_PER_MOVER * count + SPARE_SPOTS).map(|spot| spot.at);
    let spots: Vec<_> = spots.filter(is_free).take(count).collect();
    spots.iter().for_each(|&spot| taken.insert(spot, radius));
    spots
}

fn match_up(scene: &Scene, members: &[usize], stop: usize, spots: &[Vec2]) -> Vec<(usize, Vec2)> {
    let origins: Vec<_> = members.iter().map(|&index| before_stop(scene, index, stop)).collect();
    members.iter().zip(matching::assign(&origins, spots)).map(|(&index, spot)| (index, spots[spot])).collect()
}

/// Gives a group that was sent in one call its shape at every stop.
fn arrange(roster: &mut Roster, context: &mut Context, group: &Group) {
    let is_member = |&(_, index): &(usize, usize)| roster.store.agents[index].errand.group == group.key;
    let present =
        group.members.iter().enumerate().filter_map(|(place, &mover)| Some((place, roster.store.find(mover)?)));
    let (places, members): (Vec<_>, Vec<_>) = present.filter(is_member).unzip();
    let Some(&first) = members.first() else { return };
    let order = roster.store.agents[first].errand.order.clone();
    let kept = arrangement(&roster.scene(context), &members);
    for stop in (0..order.stops.len()).filter(|&stop| order.has_spot_at(stop)) {
        let scene = roster.scene(context);
        let Some(anchor) = anchor(&scene, first, stop) else { continue };
        let offsets = match &group.offsets {
            None => kept.clone(),
            Some(offsets) => {
                let from = middle(members.iter().map(|&index| before_stop(&scene, index, stop)));
                let forward = heading_on_arrival(context, &scene, first, from, anchor);
                places.iter().map(|&place| forward * offsets[place].x + forward.left() * offsets[place].y).collect()
            }
        };
        let spots = fit(&scene, &members, stop, anchor, &offsets);
        let is_fixed = scene.agent(first).errand.keeps_spots;
        let given = if is_fixed {
            members.iter().copied().zip(spots).collect()
        } else {
            match_up(&scene, &members, stop, &spots)
        };
        give(roster, stop, given, 0.0);
    }
}

fn middle(points: impl ExactSizeIterator<Item = Vec2>) -> Vec2 {
    let share = 1.0 / points.len() as f64;
    points.fold(Vec2::ZERO, |sum, point| sum + point * share)
}

/// Each mover's offset from the middle of the group. A group that is scattered is drawn together.
fn arrangement(scene: &Scene, members: &[usize]) -> Vec<Vec2> {
    let positions = || members.iter().map(|&index| scene.body(index).position);
    let centre = middle(positions());
    let spread = positions().map(|at| at.distance(centre)).fold(0.0, f64::max);
    let widest = widest_spacing(scene, members, 0);
    // A small group may well stand in one row, which is far longer than a pack of it is wide.
    let count = members.len() as f64;
    let most = (LOOSEST * count.sqrt()).max(count.min(LONGEST_ROW)) * widest;
    positions().map(|at| (at - centre) * (most / spread).min(1.0)).collect()
}

/// The direction of the last leg of a route.
fn heading_on_arrival(context: &mut Context, scene: &Scene, index: usize, from: Vec2, to: Vec2) -> Vec2 {
    let path = context.router.path(scene.view(index), from, to, &RouteQuery { snap: true, ..RouteQuery::default() });
    let corner = path.map_or(from, |path| path.points[path.points.len() - 2]);
    if corner == to { scene.body(index).facing } else { (to - corner).unit() }
}

/// The spot for each offset. One that a wall, dear ground or another mover rules out moves to the nearest that is free.
fn fit(scene: &Scene, members: &[usize], stop: usize, anchor: Vec2, offsets: &[Vec2]) -> Vec<Vec2> {
    let mut taken = Discs::new(2.0 * widest_spacing(scene, members, stop));
    let mut spots = Vec::new();
    for (&index, &offset) in members.iter().zip(offsets) {
        let (body, view) = (scene.body(index), scene.view(index));
        let spot = terrain::short_of_dear(view, anchor, body.reach_towards(view, anchor, anchor + offset), body.size());
        let fits = spot == anchor + offset && !taken.overlaps(spot, body.radius) && claims::is_free(scene, index, spot);
        if fits {
            taken.insert(spot, body.radius);
        }
        spots.push((spot, fits));
    }
    let settle = |(&index, (spot, fits)): (&usize, (Vec2, bool))| {
        if fits {
            return spot;
        }
        let spacing = scene.agent(index).spacing(scene.body(index));
        let lattice = Lattice::new(scene.view(index), spot, spacing);
        free_spots(scene, index, lattice, spacing, 1, &mut taken).first().copied().unwrap_or(spot)
    };
    members.iter().zip(spots).map(settle).collect()
}
