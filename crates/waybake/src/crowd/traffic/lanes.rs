//! Taking a bend side by side. Every route is pulled taut round the same corner, so a group would file past it one at
//! a time. Instead its innermost member goes to the corner, and the others keep their distances from that one's line, as
//! far as the free width allows. Their lanes are then parallel, and do not cross.

use crate::crowd::agent::{Agent, course::Bend};
use crate::crowd::{scene::Scene, table::Table, terrain};
use crate::{base::sort::sort_by, geometry::Vec2};

/// In a mover's sizes: a gap this wide divides two groups.
const GROUP_GAP: f64 = 5.0;
/// The most movers that are given lanes together.
const LARGEST_GROUP: usize = 2000;
/// In a mover's sizes: corners this close together are one bend.
pub const BEND_GAP: f64 = 12.0;
/// In a mover's sizes: the widest that a street is at a corner, and the share of that width at which a mover passes
/// those that come the other way.
const WIDEST_STREET: f64 = 7.0;
const OUTSIDE_OF_STREET: f64 = 0.65;
/// The shares of its lane's offset that a mover tries, until the way is clear.
const ATTEMPTS: [f64; 4] = [1.0, 0.7, 0.45, 0.25];

/// How far out a mover takes a bend of a street with traffic both ways. `None` if it is in no such street.
pub fn offset_in_street(scene: &Scene, index: usize, bend: &Bend) -> Option<f64> {
    let body = scene.body(index);
    let widest = WIDEST_STREET * body.size();
    let width = (scene.now < body.keeps_side_until).then(|| free_width(scene, index, bend, widest))?;
    // It keeps left, so it leaves the inside of a bend to the right to the others.
    (width < widest).then_some(if bend.turns_left { 0.0 } else { OUTSIDE_OF_STREET * width })
}

/// The movers that walk together with this one to the same bend, and have no lane for it yet, each with its offset.
pub fn offsets_of_group(
    scene: &Scene,
    index: usize,
    bend: &Bend,
    wants_lane: impl Fn(&Agent) -> bool,
) -> Vec<(usize, f64)> {
    let (pivot, side) = (bend.pivots[0].0, if bend.turns_left { 1.0 } else { -1.0 });
    let members = find_group(scene, index, bend, wants_lane);
    // The innermost is the one that has all others on its outer side, as seen from the pivot.
    let ways = members.iter().map(|&member| (pivot - scene.body(member).position).unit());
    let innermost =
        ways.reduce(|inner, way| if side * inner.cross(way) < 0.0 { way } else { inner }).unwrap_or_default();
    let outwards = innermost.left() * -side;
    let aside = |member: usize| (scene.body(member).position - pivot).dot(outwards).max(0.0);
    let mut offsets: Vec<_> = members.iter().map(|&member| (member, aside(member))).collect();
    sort_by(&mut offsets, |a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)));

    // Where the group is wider than the gap, each lane of the gap gets as many of them.
    let (needed, margin) = (offsets[offsets.len() - 1].1, scene.agent(index).tuning.corner_margin);
    let width = free_width(scene, index, bend, needed + 3.0 * margin) - 2.0 * margin;
    let last = (offsets.len() - 1).max(1) as f64;
    for (rank, (_, offset)) in offsets.iter_mut().enumerate() {
        *offset = margin + if width >= needed { *offset } else { offset.min(width * rank as f64 / last) };
    }
    offsets
}

fn find_group(scene: &Scene, index: usize, bend: &Bend, wants_lane: impl Fn(&Agent) -> bool) -> Vec<usize> {
    let (size, pivot) = (scene.body(index).size(), bend.pivots[0].0);
    let (mut members, mut is_known, mut next) = (vec![index], Table::default(), 0);
    is_known.insert(index as u64, ());
    while let Some(&member) = members.get(next).filter(|_| members.len() < LARGEST_GROUP) {
        scene.broadphase.near(scene.body(member).position, GROUP_GAP * size, |near| {
            let (other, agent) = (scene.body(near), scene.agent(near));
            let shares_bend = |(corner, turns_left): (Vec2, bool)| {
                turns_left == bend.turns_left && corner.distance(pivot) < BEND_GAP * size
            };
            if is_known.insert(near as u64, ()).is_none()
                && other.collides(scene.body(index))
                && wants_lane(agent)
                && agent.course.next_pivot(other.position).is_some_and(shares_bend)
            {
                members.push(near);
            }
        });
        next += 1;
    }
    members
}

/// The offset for a mover that has planned again, and so has lost its lane: the one that it had, unless it has been
/// carried farther out, or is too near to the pivot to get there.
pub fn present_offset(scene: &Scene, index: usize, bend: &Bend, before: f64) -> f64 {
    /// The share of its distance from the pivot that it can still swing out by.
    const REACH: f64 = 0.7;
    let position = scene.body(index).position;
    let out = bend.pivots.iter().map(|&(pivot, outwards)| (position - pivot).dot(outwards)).fold(0.0, f64::max);
    free_width(scene, index, bend, out.max(before.min(REACH * position.distance(bend.pivots[0].0))))
}

/// The widest part of an offset at which a mover can take a bend, if that is wider than its own margin.
pub fn clear_offset(scene: &Scene, index: usize, bend: &Bend, wanted: f64) -> Option<f64> {
    let body = scene.body(index);
    let least = scene.agent(index).tuning.corner_margin + 0.5 * body.size();
    let wanted = wanted.min(body.position.distance(bend.pivots[0].0) + body.size());
    let offsets = ATTEMPTS.into_iter().map(|share| share * wanted);
    offsets.take_while(|&offset| offset > least).find(|&offset| is_clear(scene, index, bend, offset))
}

/// How far out from the pivots a mover can go, up to `most`, before it meets a wall or dear ground.
fn free_width(scene: &Scene, index: usize, bend: &Bend, most: f64) -> f64 {
    let (body, view) = (scene.body(index), scene.view(index));
    bend.pivots.iter().fold(most, |width, &(pivot, outwards)| {
        let to_wall = body.reach_towards(view, pivot, pivot + outwards * width);
        terrain::short_of_dear(view, pivot, to_wall, body.size()).distance(pivot)
    })
}

fn is_clear(scene: &Scene, index: usize, bend: &Bend, offset: f64) -> bool {
    let (body, view) = (scene.body(index), scene.view(index));
    let corners = bend.pivots.iter().map(|&(pivot, outwards)| pivot + outwards * offset);
    let dear = terrain::dear_at(view, body.position).max(terrain::dear_at(view, bend.pivots[0].0));
    let mut from = body.position;
    corners.chain([bend.onward]).all(|to| {
        let from = std::mem::replace(&mut from, to);
        // The corner after the bend may itself touch dear ground.
        let short_of_end = from.towards(to, 0.95);
        body.fits_along(view, from, to) && terrain::first_dear(view, from, short_of_end, body.size(), dear).is_none()
    })
}
