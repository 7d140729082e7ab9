//! The broad phase: who is near whom. It keeps a grid of all movers, and for each the others that it could touch.
//!
//! Both are made with a margin for what movers can walk in the next few steps, and serve until that is used up. Movers
//! that are far larger or faster than the rest have a grid of their own, so that they do not widen every search.

use super::agent::body::Body;
use super::grid::{Entry, Grid, accumulate, is_within};
use super::meetings::Meetings;
use super::threads::{CHUNK, Threads, per_chunk};
use crate::format::save::pack::{Column, FARTHEST_POINT, Fields, Packed, Packer, Unpacker};
use crate::{base::sort::sort_by, geometry::Vec2, map::MapState};

/// In seconds: how long the grid and the contacts stay valid before the broad phase runs again.
const LIFETIME: f64 = 0.085;
/// In a mover's sizes: how near another must be able to come to count as a contact.
pub const CONTACT_GAP: f64 = 0.1;
/// The factor on a top speed that keeps rounding from making it seem to be exceeded.
const SPEED_ROUNDING: f64 = 1.0001;
/// The share of its present speed that is allowed to a body whose top speed has dropped, so that it slows gradually.
const COASTING: f64 = 0.9;
/// A mover whose reach is this many times the mean is an outlier.
const OUTLIER: f32 = 2.0;
/// Two bodies cannot overlap unless their discs are within this share of touching, since those have a gap round them.
const MAY_OVERLAP: f32 = 0.93;

/// A body as it is now, in few enough bytes for all of a crowd to stay in the cache.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disc {
    /// From the origin.
    at: [f32; 2],
    /// With its share of the gap of a contact. It is 0 in a vacant slot.
    radius: f32,
    /// The speed that its margin allows for.
    speed: f32,
}

/// How near a body is to the others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Closeness {
    Apart,
    /// It could touch one in this substep.
    Near,
    MayOverlap,
}

#[derive(Clone, Debug, Default)]
pub struct BroadPhase {
    origin: Vec2,
    /// That of most movers, and that of the outliers.
    grids: [Grid; 2],
    /// Per mover, and one more: where its contacts start.
    contact_starts: Vec<u32>,
    contacts: Vec<u32>,
    /// Per mover.
    pub discs: Vec<Disc>,
    /// Per mover: whether it collides with anyone at all.
    is_solid: Vec<bool>,
    /// In seconds: how long it was made to hold for, and what is left of that.
    life: f64,
    life_left: f64,
    /// The movers that have come, gone or been put somewhere else since it last ran.
    displaced: Vec<u32>,
    pairs: Vec<Vec<[u32; 2]>>,
    pub meetings: Meetings,
}

impl Disc {
    #[inline]
    fn of(body: &Body, at: [f32; 2], speed: f32) -> Disc {
        let rounding = f64::from(2.0 * (at[0].abs() + at[1].abs()) * f32::EPSILON);
        let radius = if body.is_present() { body.radius + CONTACT_GAP * body.size() + rounding } else { 0.0 };
        Disc { at, radius: radius as f32, speed }
    }

    #[inline]
    fn could_touch(self, other: Disc, seconds: f32) -> bool {
        is_within(self.at, other.at, self.radius + other.radius + (self.speed + other.speed) * seconds)
    }

    /// The speed that a body must keep to until the broad phase runs again, since its margin allows for no more.
    #[inline]
    pub fn speed_limit(&self) -> f64 {
        self.speed.into()
    }
}

impl BroadPhase {
    /// To be called when a mover is added, removed, changed or moved other than by walking.
    pub fn invalidate(&mut self, index: usize) {
        // Once the list is as long as the crowd, `within` looks at everyone anyway.
        if self.displaced.len() <= self.discs.len() {
            self.displaced.push(index as u32);
        }
    }

    /// Makes sure that the contacts hold for the next `seconds`.
    pub fn update(&mut self, bodies: &[Body], seconds: f64, threads: Threads) {
        if self.life_left <= seconds || !self.displaced.is_empty() {
            self.life = LIFETIME.max(seconds * SPEED_ROUNDING);
            self.life_left = self.life;
            self.displaced.clear();
            self.make_discs(bodies, threads);
            self.fill_grids();
            self.find_contacts(threads);
        }
    }

    /// To be called when the bodies have moved for this long.
    pub fn age(&mut self, seconds: f64) {
        self.life_left -= seconds;
    }

    /// A body's disc, once that has moved here.
    #[inline]
    pub fn moved(&self, index: usize, position: Vec2) -> Disc {
        Disc { at: self.local(position), ..self.discs[index] }
    }

    #[inline]
    pub fn closeness(&self, index: usize, seconds: f32) -> Closeness {
        let own = self.discs[index];
        let (mut is_near, mut may_overlap) = (false, false);
        for &other in self.contacts(index) {
            let other = self.discs[other as usize];
            is_near |= own.could_touch(other, seconds);
            may_overlap |= is_within(own.at, other.at, MAY_OVERLAP * (own.radius + other.radius));
        }
        match (is_near, may_overlap) {
            (false, _) => Closeness::Apart,
            (true, false) => Closeness::Near,
            (true, true) => Closeness::MayOverlap,
        }
    }

    /// Those of a mover's contacts that it could touch within some seconds.
    #[inline]
    pub fn touchable(&self, index: usize, seconds: f32) -> impl Iterator<Item = u32> {
        let own = self.discs[index];
        self.contacts(index).iter().copied().filter(move |&other| own.could_touch(self.discs[other as usize], seconds))
    }

    /// The most that any body covers round where it was when the broad phase ran.
    fn greatest_reach(&self) -> f64 {
        let filled = self.grids.iter().filter(|grid| !grid.entries.is_empty());
        filled.map(|grid| f64::from(grid.greatest_reach)).fold(0.0, f64::max)
    }

    /// Finds who is near whom across ramps, once the broad phase is up to date.
    pub fn find_meetings(&mut self, map: &MapState, bodies: &[Body]) {
        let (mut meetings, reach) = (std::mem::take(&mut self.meetings), self.greatest_reach());
        meetings.find(map, bodies, &|point, distance, visit| self.near(point, distance, visit), reach);
        self.meetings = meetings;
    }

    /// All that a mover could touch in this step.
    #[inline]
    pub fn contacts(&self, index: usize) -> &[u32] {
        &self.contacts[self.contact_starts[index] as usize..self.contact_starts[index + 1] as usize]
    }

    /// Visits every mover whose body comes within `distance` of a point, and some that come nearly as close. It holds
    /// during a step.
    #[inline]
    pub fn near(&self, point: Vec2, distance: f64, mut visit: impl FnMut(usize)) {
        let (at, distance) = (self.local(point), distance as f32);
        // They are sifted without a branch, and then visited together, so that their bodies are fetched at once.
        let (mut found, mut count) = ([0; 32], 0);
        for grid in &self.grids {
            grid.scan(at, distance + grid.greatest_reach, |entry| {
                found[count] = entry.index;
                count += usize::from(is_within(at, entry.at, distance + entry.reach));
                if count == found.len() {
                    found[..std::mem::take(&mut count)].iter().for_each(|&index| visit(index as usize));
                }
            });
        }
        found[..count].iter().for_each(|&index| visit(index as usize));
    }

    /// The movers whose bodies come within `distance` of a point, in the order of their slots. It holds at any time.
    pub fn within(&self, bodies: &[Body], point: Vec2, distance: f64) -> Vec<usize> {
        let mut found: Vec<_> = self.displaced.iter().map(|&index| index as usize).collect();
        if found.len() > self.discs.len() {
            found = (0..bodies.len()).collect();
        } else {
            self.near(point, distance, |index| found.push(index));
        }
        found.retain(|&index| {
            bodies[index].is_present() && bodies[index].position.distance(point) <= distance + bodies[index].radius
        });
        sort_by(&mut found, Ord::cmp);
        found.dedup();
        found
    }

    /// The order in which it lists neighbours depends on where they were when it last ran, so a save holds that.
    pub fn pack(&self, bodies: &[Body], packer: &mut Packer, column: Column) {
        let (holds, mut fields) = (self.displaced.is_empty() && self.life_left > 0.0, Fields::of(column));
        fields.pack(packer, &holds.then_some((self.origin, [self.life, self.life_left])));
        if holds {
            let (column, mut were_at) = (fields.column(), vec![[0.0; 2]; bodies.len()]);
            self.grids.iter().flat_map(|grid| &grid.entries).for_each(|entry| were_at[entry.index as usize] = entry.at);
            for (disc, was_at) in self.discs.iter().zip(were_at).filter(|(disc, _)| disc.radius > 0.0) {
                (disc.speed, Some(was_at).filter(|&was_at| was_at != disc.at)).pack(packer, column);
            }
        }
    }

    /// Runs again as it last did.
    pub fn unpack(bodies: &[Body], unpacker: &mut Unpacker, column: Column) -> BroadPhase {
        let mut fields = Fields::of(column);
        let Some((origin, [life, life_left])) = fields.unpack::<Option<(Vec2, [f64; 2])>>(unpacker) else {
            return BroadPhase { displaced: vec![0], ..BroadPhase::default() };
        };
        let (column, mut made) = (fields.column(), BroadPhase { origin, life, life_left, ..BroadPhase::default() });
        let mut is_sound = 0.0 < life_left && life_left <= life && life < FARTHEST_POINT;
        for body in bodies {
            let (speed, was_at) = if body.is_present() { Packed::unpack(unpacker, column) } else { (0.0, None) };
            let disc = Disc::of(body, was_at.unwrap_or(local(origin, body.position)), speed);
            is_sound &= speed >= 0.0 && disc.at.iter().all(|&part| f64::from(part.abs()) < FARTHEST_POINT);
            made.discs.push(disc);
            made.is_solid.push(body.is_solid());
        }
        if unpacker.expect(is_sound) {
            made.fill_grids();
            made.find_contacts(Threads::default());
            made.discs.iter_mut().zip(bodies).for_each(|(disc, body)| disc.at = local(origin, body.position));
        }
        made
    }

    #[inline]
    fn local(&self, point: Vec2) -> [f32; 2] {
        local(self.origin, point)
    }

    fn make_discs(&mut self, bodies: &[Body], threads: Threads) {
        let origin = bodies.iter().find(|body| body.is_present()).map_or(Vec2::ZERO, |body| body.position);
        self.origin = origin;
        self.discs.resize(bodies.len(), Disc::default());
        self.is_solid.resize(bodies.len(), false);
        let chunks = bodies.chunks(CHUNK).zip(self.discs.chunks_mut(CHUNK)).zip(self.is_solid.chunks_mut(CHUNK));
        threads.each(chunks, |((bodies, discs), are_solid)| {
            for ((body, disc), is_solid) in bodies.iter().zip(discs).zip(are_solid) {
                let coasting = COASTING * body.velocity.x.abs().max(body.velocity.y.abs());
                let speed = SPEED_ROUNDING * body.top_speed.max(coasting);
                *disc = Disc::of(body, local(origin, body.position), speed as f32);
                *is_solid = body.is_solid();
            }
        });
    }

    fn fill_grids(&mut self) {
        let life = self.life as f32;
        let present = (0..).zip(&self.discs).filter(|(_, disc)| disc.radius > 0.0);
        let entries = present.map(|(index, disc)| Entry { at: disc.at, reach: disc.radius + disc.speed * life, index });
        let (count, reaches) = entries.clone().fold((0.0, 0.0), |(count, sum), entry| (count + 1.0, sum + entry.reach));
        let bound = OUTLIER * reaches / count;
        self.grids[0].fill(entries.clone().filter(|entry| entry.reach <= bound));
        self.grids[1].fill(entries.filter(|entry| entry.reach > bound));
    }

    fn find_contacts(&mut self, threads: Threads) {
        let BroadPhase { grids, is_solid, pairs, contact_starts, contacts, discs, .. } = self;
        let shares = per_chunk(pairs, grids[0].entries.len() + CHUNK);
        let (outliers, shares) = shares.split_first_mut().expect("there is a chunk more than the grid needs");
        find_pairs(&grids[1].entries, grids, is_solid, outliers);
        threads.each(grids[0].entries.chunks(CHUNK).zip(shares), |(entries, pairs)| {
            find_pairs(entries, &grids[..1], is_solid, pairs);
        });

        contact_starts.clear();
        contact_starts.resize(discs.len() + 1, 0);
        pairs.iter().flatten().flatten().for_each(|&index| contact_starts[index as usize] += 1);
        contacts.resize(accumulate(contact_starts) as usize, 0);
        for [index, other] in pairs.iter().flatten().flat_map(|&[a, b]| [[a, b], [b, a]]) {
            contact_starts[index as usize] -= 1;
            contacts[contact_starts[index as usize] as usize] = other;
        }
    }
}

#[inline]
fn local(origin: Vec2, point: Vec2) -> [f32; 2] {
    [(point.x - origin.x) as f32, (point.y - origin.y) as f32]
}

/// The one of a pair with the greater reach finds the other, so that each search is as small as it can be.
fn find_pairs(entries: &[Entry], grids: &[Grid], is_solid: &[bool], pairs: &mut Vec<[u32; 2]>) {
    pairs.clear();
    for entry in entries.iter().filter(|entry| is_solid[entry.index as usize]) {
        for grid in grids {
            grid.scan(entry.at, entry.reach + entry.reach.min(grid.greatest_reach), |other| {
                let is_lesser =
                    (other.reach < entry.reach) | ((other.reach == entry.reach) & (other.index < entry.index));
                let is_contact = is_lesser & is_within(entry.at, other.at, entry.reach + other.reach);
                pairs.push([entry.index, other.index]);
                pairs.truncate(pairs.len() - usize::from(!is_contact));
            });
        }
    }
    pairs.retain(|&[_, other]| is_solid[other as usize]);
}
