//! What a leader knows of its squad. Each follower's spot lies beside the trail that the leader has left, as far out as
//! the walls and the ground allow, so that the squad bends round corners, files through gaps and spreads out again.

use super::body::Body;
use super::state::MoverId;
use crate::format::save::pack::packed;
use crate::{base::sort::heap_sort_by, crowd::terrain};
use crate::{geometry::Vec2, map::ProfileView};

/// In the leader's sizes: a move this long is a jump, after which the trail starts afresh.
const JUMP: f64 = 16.0;
/// The points of the trail that are kept beyond those that the formation covers.
const SPARE_POINTS: usize = 8;
/// The cosine of the angle between a leader's heading and its trail beyond which it has turned about.
const ABOUT_TURN: f64 = -0.3;
/// In a follower's sizes: the distance between two in single file.
pub const FILE_SPACING: f64 = 2.3;
/// In a follower's sizes: how far back a spot is moved at a time, until it is free.
const FALLING_BACK: f64 = 0.4;
/// The spots before it that a squeezed spot is checked against.
const SPOTS_CHECKED: usize = 32;

#[derive(Clone, Debug)]
pub struct Squad {
    /// Each follower with its offset: along the leader's way, and to its left. They run from the front to the back.
    pub places: Vec<(MoverId, Vec2)>,
    /// Any follower may take any place.
    pub is_uniform: bool,
    /// Where the leader has been, the latest last.
    trail: Vec<Vec2>,
    /// How far the formation reaches from its leader, in its own shape or in single file.
    pub extent: f64,
}

/// Where a follower belongs now.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub at: Vec2,
    /// The way that the squad goes there.
    pub forward: Vec2,
    /// It is not where the formation's shape would have it.
    is_squeezed: bool,
}

impl Squad {
    /// `size` is that of the largest follower.
    pub fn new(mut places: Vec<(MoverId, Vec2)>, is_uniform: bool, size: f64) -> Squad {
        heap_sort_by(&mut places, |(_, a), (_, b)| b.x.total_cmp(&a.x).then(a.y.abs().total_cmp(&b.y.abs())));
        Squad::in_order(places, is_uniform, size)
    }

    /// The same for places that already run from the front to the back.
    pub fn in_order(places: Vec<(MoverId, Vec2)>, is_uniform: bool, size: f64) -> Squad {
        let file = FILE_SPACING * size * places.len() as f64;
        let extent = places.iter().fold(file, |most, (_, offset)| offset.length().max(most));
        Squad { places, is_uniform, trail: Vec::new(), extent }
    }

    pub fn extend_trail(&mut self, leader: &Body) {
        let moved = self.trail.last().map_or(f64::MAX, |last| last.distance(leader.position));
        if moved > JUMP * leader.size() {
            self.start_trail(leader, leader.facing);
        } else if leader.heading.dot(self.forward_at(leader, 0.0, 0.0)) < ABOUT_TURN {
            // The squad forms up behind its leader again, and does not wheel round the point where that turned.
            self.start_trail(leader, leader.heading);
        } else if moved > leader.size() && !leader.is_standing() {
            self.trail.push(leader.position);
            let needed = (2.0 * self.extent / leader.size()) as usize;
            self.trail.drain(..self.trail.len().saturating_sub(needed).saturating_sub(SPARE_POINTS));
        }
    }

    fn start_trail(&mut self, leader: &Body, forward: Vec2) {
        self.trail = vec![leader.position - forward * (0.5 * leader.size()), leader.position];
    }

    /// The point of the trail that is `behind` the leader, and how far beyond the trail's end that would be.
    fn on_trail(&self, mut from: Vec2, mut behind: f64) -> (Vec2, f64) {
        for &point in self.trail.iter().rev() {
            let length = from.distance(point);
            if behind <= length {
                return if behind > 0.0 { (from.towards(point, behind / length), 0.0) } else { (from, behind) };
            }
            from = point;
            behind -= length;
        }
        (from, behind)
    }

    /// The way of the trail is taken over a stretch, a longer one for the flanks, which would otherwise whip round.
    fn forward_at(&self, leader: &Body, behind: f64, aside: f64) -> Vec2 {
        let stretch = 2.0 * leader.size() + aside.abs();
        let [front, back] = [behind - stretch, behind + stretch].map(|behind| self.on_trail(leader.position, behind).0);
        if front == back { leader.facing } else { (front - back).unit() }
    }

    /// The spot for an offset, behind the `taken` ones if walls would squeeze it into them. The view is the follower's.
    pub fn spot(&self, view: ProfileView, leader: &Body, follower: &Body, mut offset: Vec2, taken: &[Spot]) -> Spot {
        let mut spot = self.spot_in_reach(view, leader, follower, offset);
        let taken = &taken[taken.len().saturating_sub(SPOTS_CHECKED)..];
        let is_on = |other: &Spot, spot: &Spot| {
            (other.is_squeezed || spot.is_squeezed) && other.at.distance(spot.at) < FILE_SPACING * follower.size()
        };
        while taken.iter().any(|other| is_on(other, &spot)) && -offset.x < 2.0 * self.extent {
            let before = spot.at;
            offset.x -= FALLING_BACK * follower.size();
            spot = Spot { is_squeezed: true, ..self.spot_in_reach(view, leader, follower, offset) };
            if spot.at == before {
                break;
            }
        }
        spot
    }

    /// The spot that the leader itself will have when it has gone `lead` farther.
    pub fn leaders_spot(&self, leader: &Body, lead: f64) -> Spot {
        let forward = self.forward_at(leader, 0.0, 0.0);
        Spot { at: leader.position + forward * lead, forward, is_squeezed: false }
    }

    fn spot_in_reach(&self, view: ProfileView, leader: &Body, follower: &Body, offset: Vec2) -> Spot {
        let (anchor, beyond) = self.on_trail(leader.position, -offset.x);
        let forward = self.forward_at(leader, (-offset.x - beyond).max(0.0), offset.y);
        let in_line = follower.reach_towards(view, anchor, anchor - forward * beyond);
        let within_walls = follower.reach_towards(view, in_line, in_line + forward.left() * offset.y);
        let at = terrain::short_of_dear(view, in_line, within_walls, follower.size());
        Spot { at, forward, is_squeezed: at != anchor - forward * beyond + forward.left() * offset.y }
    }
}

packed!(part of Squad { trail, extent } without { places, is_uniform });
