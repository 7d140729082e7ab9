//! What a leader knows of its squad. Each follower's place lies beside the trail that the leader has left, as far out
//! as the walls allow, so that the squad bends round corners, narrows in gaps and spreads out again.

use super::body::{Body, Mode};
use super::state::MoverId;
use crate::{geometry::Vec2, map::ProfileView};

/// In the leader's sizes: a move this long is a jump, after which the trail starts afresh.
const JUMP: f64 = 16.0;
/// The points of the trail that are kept beyond those that the formation covers.
const SPARE_POINTS: usize = 8;
/// How often the way to a place that a wall hides is halved, to find how far out the follower can stand.
const HALVINGS: usize = 5;

#[derive(Clone, Debug)]
pub struct Squad {
    /// Each follower with its offset: along the leader's way, and to its left.
    pub places: Vec<(MoverId, Vec2)>,
    /// Where the leader has been, the latest last.
    trail: Vec<Vec2>,
    /// How far the formation reaches from its leader.
    extent: f64,
}

impl Squad {
    pub fn new(places: Vec<(MoverId, Vec2)>) -> Squad {
        let extent = places.iter().fold(0.0, |most, (_, offset)| offset.length().max(most));
        Squad { places, trail: Vec::new(), extent }
    }

    pub fn extend_trail(&mut self, leader: &Body) {
        let moved = self.trail.last().map_or(f64::MAX, |last| last.distance(leader.position));
        if moved > JUMP * leader.size() {
            self.trail = vec![leader.position - leader.facing * leader.size(), leader.position];
        } else if moved > leader.size() && leader.mode != Mode::Standing {
            self.trail.push(leader.position);
            let needed = (2.0 * self.extent / leader.size()) as usize + SPARE_POINTS;
            self.trail.drain(..self.trail.len().saturating_sub(needed));
        }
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

    /// Where a follower with this offset belongs. The view is the follower's.
    pub fn place(&self, view: ProfileView, leader: &Body, follower: &Body, offset: Vec2) -> Vec2 {
        let (anchor, beyond) = self.on_trail(leader.position, -offset.x);
        // The way of the trail is taken over a stretch, a longer one for the flanks, which would otherwise whip round.
        let middle = (-offset.x - beyond).max(0.0);
        let stretch = 2.0 * leader.size() + offset.y.abs();
        let [front, back] = [middle - stretch, middle + stretch].map(|behind| self.on_trail(leader.position, behind).0);
        let forward = if front == back { leader.facing } else { (front - back).unit() };
        let place = anchor - forward * beyond + forward.left() * offset.y;
        if follower.fits_along(view, anchor, place) {
            return place;
        }
        let (mut clear, mut blocked) = (anchor, place);
        for _ in 0..HALVINGS {
            let middle = clear.towards(blocked, 0.5);
            if follower.fits_along(view, anchor, middle) {
                clear = middle;
            } else {
                blocked = middle;
            }
        }
        clear
    }
}
