//! Keeping a formation. Only the leader plans: each follower's place lies beside the trail that the leader has left,
//! as far out as the walls allow, so that the squad bends round corners, narrows in gaps and spreads out again.

use super::{Crowd, Formation, member::Task};
use crate::mover::body::{Body, Gait};
use crate::{Error, MoverId, NavMap, geometry::Vec2};

/// In seconds: a follower makes for where its place will be this much later, and paces itself to get there then.
const LEAD_TIME: f64 = 0.45;
/// The share of the slowest member's speed at which a squad marches, which leaves some for catching up.
const MARCH: f64 = 0.85;
/// The share of that speed that the leader keeps however far behind its followers are.
const SLOWEST_MARCH: f64 = 0.35;
/// In a follower's sizes: the lag at which the leader starts to slow down, and at which it is slowest.
const LAG: [f64; 2] = [2.0, 10.0];

#[derive(Clone, Debug)]
pub(super) struct Squad {
    /// Each follower with its offset: along the leader's way, and to its left.
    places: Vec<(MoverId, Vec2)>,
    /// Where the leader has been, the latest last.
    trail: Vec<Vec2>,
    /// How far the formation reaches from its leader.
    extent: f64,
}

impl Squad {
    fn extend_trail(&mut self, leader: &Body) {
        const JUMP: f64 = 16.0;
        let moved = self.trail.last().map_or(f64::MAX, |last| last.distance(leader.position));
        if moved > JUMP * leader.size() {
            self.trail = vec![leader.position - leader.facing * leader.size(), leader.position];
        } else if moved > leader.size() && leader.gait != Gait::Standing {
            self.trail.push(leader.position);
            let needed = (2.0 * self.extent / leader.size()) as usize + 8;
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
            (from, behind) = (point, behind - length);
        }
        (from, behind)
    }

    /// Where a follower with this offset belongs.
    fn place(&self, map: &NavMap, leader: &Body, follower: &Body, offset: Vec2) -> Vec2 {
        const HALVINGS: usize = 5;
        let (anchor, beyond) = self.on_trail(leader.position, -offset.x);
        // The way of the trail is taken over a stretch, a longer one for the flanks, which would otherwise whip round.
        let (middle, stretch) = ((-offset.x - beyond).max(0.0), 2.0 * leader.size() + offset.y.abs());
        let [front, back] = [middle - stretch, middle + stretch].map(|behind| self.on_trail(leader.position, behind).0);
        let forward = if front == back { leader.facing } else { (front - back).unit() };
        let place = anchor - forward * beyond + forward.left() * offset.y;
        if follower.fits_along(map, anchor, place) {
            return place;
        }
        let (mut clear, mut blocked) = (anchor, place);
        for _ in 0..HALVINGS {
            let middle = clear.towards(blocked, 0.5);
            *(if follower.fits_along(map, anchor, middle) { &mut clear } else { &mut blocked }) = middle;
        }
        clear
    }
}

impl Crowd {
    /// Makes movers follow a leader in formation, wherever it is sent or steered. It replaces the leader's earlier
    /// formation, so one with no followers disbands that. A follower leaves when it is stopped or given an order.
    pub fn form(&mut self, leader: MoverId, followers: &[MoverId], formation: &Formation) -> Result<(), Error> {
        let index = self.index(leader)?;
        let mut seen = vec![false; self.bodies.len()];
        let mut above = Some(leader);
        while let Some(superior) = above.and_then(|id| self.index(id).ok()) {
            (seen[superior], above) = (true, self.members[superior].leader);
        }
        for &follower in followers {
            if std::mem::replace(&mut seen[self.index(follower)?], true) {
                let expected = "different movers, and neither the leader nor one that it follows";
                return Err(Error::Invalid { what: "followers", expected });
            }
        }
        let offsets: Vec<_> =
            formation.places(followers.len())?.iter().map(|&at| self.coordinates.vector_in(at)).collect();

        for (former, _) in self.members[index].squad.take().map_or(Vec::new(), |squad| squad.places) {
            if self.follows(former, leader) {
                self.dismiss(former.index());
            }
        }
        let mut places: Vec<_> = followers.iter().copied().zip(offsets).collect();
        if formation.is_uniform() {
            self.untangle(&self.bodies[index], &mut places);
        }
        for follower in followers {
            self.dismiss(follower.index());
            self.members[follower.index()].leader = Some(leader);
        }
        let extent = places.iter().fold(0.0, |most, (_, offset)| offset.length().max(most));
        self.members[index].squad = (!places.is_empty()).then(|| Box::new(Squad { places, trail: Vec::new(), extent }));
        (self.members[index].pace, self.think_at[index]) = (f64::MAX, 0.0);
        Ok(())
    }

    /// Swaps places between followers wherever that shortens their walks, so that few cross on the way.
    fn untangle(&self, leader: &Body, places: &mut [(MoverId, Vec2)]) {
        const ROUNDS: usize = 3;
        let walk = |follower: MoverId, offset: Vec2| {
            let place = leader.position + leader.facing * offset.x + leader.facing.left() * offset.y;
            (place - self.bodies[follower.index()].position).length_squared()
        };
        for one in (0..ROUNDS).flat_map(|_| 0..places.len()).collect::<Vec<_>>() {
            for other in 0..one {
                let ((a, here), (b, there)) = (places[one], places[other]);
                if walk(a, there) + walk(b, here) < walk(a, here) + walk(b, there) {
                    (places[one].0, places[other].0) = (b, a);
                }
            }
        }
    }

    fn follows(&self, follower: MoverId, leader: MoverId) -> bool {
        self.index(follower).is_ok_and(|index| self.members[index].leader == Some(leader))
    }

    /// Whether it follows a leader that has not come to rest.
    pub(super) fn is_on_the_march(&self, index: usize) -> bool {
        self.members[index].leader.is_some_and(|leader| self.is_marching(leader.index()))
    }

    fn is_marching(&self, leader: usize) -> bool {
        match self.members[leader].task {
            Task::Steered { velocity } => velocity != Vec2::ZERO,
            task => task == Task::Travelling,
        }
    }

    /// Tells each follower where its place is now, and slows the leader for those that lag.
    pub(super) fn lead_squad(&mut self, map: &NavMap, index: usize) {
        let Some(mut squad) = self.members[index].squad.take() else { return };
        squad.places.retain(|&(follower, _)| self.follows(follower, self.id(index)));
        let (leader, is_marching) = (self.bodies[index].clone(), self.is_marching(index));
        squad.extend_trail(&leader);
        let lead = if is_marching { LEAD_TIME * leader.velocity.length() } else { 0.0 };
        let (mut slowest, mut lag) = (leader.top_speed, 0.0_f64);
        for &(follower, offset) in &squad.places {
            let (follower, body) = (follower.index(), &self.bodies[follower.index()]);
            let task = self.members[follower].task;
            if task != Task::Travelling && task != Task::Idle && !is_marching {
                continue;
            }
            let place = squad.place(map, &leader, body, offset + Vec2::new(lead, 0.0));
            let distance = body.position.distance(place);
            if !self.members[follower].plan.falls_short {
                (slowest, lag) = (slowest.min(body.top_speed), lag.max((distance - lead) / body.size()));
            }
            self.members[follower].pace = if is_marching { distance / LEAD_TIME } else { f64::MAX };
            match task {
                Task::Idle | Task::Arrived => self.set_out(follower, place),
                _ => self.shift_goal(follower, place),
            }
        }
        let haste = ((LAG[1] - lag) / (LAG[1] - LAG[0])).clamp(SLOWEST_MARCH, 1.0);
        let member = &mut self.members[index];
        if member.leader.is_none() {
            member.pace = if squad.places.is_empty() { f64::MAX } else { MARCH * slowest * haste };
        }
        member.squad = (!squad.places.is_empty()).then_some(squad);
    }
}
