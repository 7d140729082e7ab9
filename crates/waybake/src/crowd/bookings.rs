//! Who means to pass through which narrow passage, and when. From that a mover can tell how long it would queue.
//!
//! This is a queueing model of each passage, with a price on opposing flow as in Chen, Harabor, Li and Stuckey,
//! "Traffic flow optimisation for lifelong multi-agent path finding" (2024).

use super::table::Table;
use crate::base::sort::sort_by;
use crate::format::save::pack::{Column, Packed, Packer, Unpacker, pack_list, packed};

/// In seconds: a booking that is this old is of a mover which has passed, or has given up.
const STALE: f64 = 3.0;
/// In seconds: two that pass opposite ways within this time of each other may meet.
const MEETING_WINDOW: f64 = 8.0;
/// In headways: what such a meeting costs where one has to back out, and where they only slow each other. Backing
/// out also holds up all who follow either of the two.
const MEETING_IN_A_LANE: f64 = 6.0;
const MEETING_IN_A_STREET: f64 = 0.3;

/// Times are rounded down to this many a second, which halves what a booking takes in a save.
const TICKS_A_SECOND: f64 = 256.0;

/// A narrow passage, as one mover passes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gate {
    /// Made from where it is, so that it is the same for every profile and after any edit elsewhere.
    pub key: u64,
    pub is_forward: bool,
    /// How many movers it lets through side by side.
    pub lanes: f64,
}

/// What the others cost a mover at a gate, or along a route, in seconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Delay {
    /// A mover that has queued at one gate finds the next one free, so only the longest queue counts.
    queue: f64,
    /// What oncoming and stuck movers cost, which adds up along a route.
    friction: f64,
}

impl Delay {
    pub fn then(self, next: Delay) -> Delay {
        Delay { queue: self.queue.max(next.queue), friction: self.friction + next.friction }
    }

    pub fn seconds(self) -> f64 {
        self.queue + self.friction
    }
}

#[derive(Clone, Copy, Debug)]
struct Booking {
    /// When the mover would get there with nobody in its way.
    due_at: f64,
    /// The seconds for which it fills one lane.
    headway: f32,
    /// The seconds that it costs whoever comes after it, because it is stuck on its way to this gate.
    toll: f32,
    mover: u32,
    is_forward: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Bookings {
    /// Per gate, in the order in which they are due.
    gates: Table<Vec<Booking>>,
    /// Per mover: the keys of the gates that it has booked.
    booked: Vec<Vec<u64>>,
}

impl Bookings {
    pub fn book(&mut self, mover: usize, gate: Gate, due_at: f64, headway: f64, toll: f64) {
        if self.booked.len() <= mover {
            self.booked.resize(mover + 1, Vec::new());
        }
        self.booked[mover].push(gate.key);
        let due_at = (due_at * TICKS_A_SECOND) as i64 as f64 / TICKS_A_SECOND;
        let bookings = self.gates.entry(gate.key).or_default();
        let place = bookings.partition_point(|other| other.due_at <= due_at);
        bookings.insert(
            place,
            Booking {
                due_at,
                headway: headway as f32,
                toll: toll as f32,
                mover: mover as u32,
                is_forward: gate.is_forward,
            },
        );
    }

    pub fn cancel(&mut self, mover: usize) {
        for key in self.booked.get_mut(mover).into_iter().flat_map(|keys| keys.drain(..)) {
            let Some(bookings) = self.gates.get_mut(&key) else { continue };
            bookings.retain(|booking| booking.mover as usize != mover);
            if bookings.is_empty() {
                self.gates.remove(&key);
            }
        }
    }

    /// What the others have in store for a mover, if it gets to a gate at this time.
    pub fn delay(&self, mover: usize, gate: Gate, due_at: f64, now: f64) -> Delay {
        let Some(bookings) = self.gates.get(&gate.key) else { return Delay::default() };
        let (mut free_at, mut oncoming, mut tolls) = (f64::MIN, 0.0, 0.0);
        let live = bookings.iter().skip_while(|booking| booking.due_at < now - STALE);
        let others = live.filter(|booking| booking.mover as usize != mover);
        for booking in others.take_while(|booking| booking.due_at < due_at + MEETING_WINDOW) {
            let headway = f64::from(booking.headway);
            if booking.is_forward != gate.is_forward {
                tolls += f64::from(booking.toll);
                oncoming += headway * (1.0 - (booking.due_at - due_at).abs() / MEETING_WINDOW).max(0.0);
            } else if booking.due_at <= due_at {
                tolls += f64::from(booking.toll);
                free_at = free_at.max(booking.due_at) + headway / gate.lanes;
            }
        }
        let price = if gate.lanes < 2.0 { MEETING_IN_A_LANE } else { MEETING_IN_A_STREET / gate.lanes };
        Delay { queue: (free_at - due_at).max(0.0), friction: oncoming * price + tolls / gate.lanes }
    }

    /// Stale bookings are left out, since they count for nothing.
    pub fn pack(&self, now: f64, packer: &mut Packer, column: Column) {
        let mut gates = Vec::with_capacity(self.gates.len());
        for (&key, bookings) in &self.gates {
            let live = &bookings[bookings.partition_point(|booking| booking.due_at < now - STALE)..];
            gates.extend((!live.is_empty()).then_some((key, live)));
        }
        sort_by(&mut gates, |a, b| a.0.cmp(&b.0));
        gates.len().pack(packer, column);
        for (key, live) in gates {
            key.pack(packer, column.part(0));
            pack_list(live.iter(), packer, column.part(1));
        }
    }

    /// Replaces all bookings, for a crowd with this many slots.
    pub fn unpack(&mut self, slots: usize, unpacker: &mut Unpacker, column: Column) {
        *self = Bookings { gates: Table::default(), booked: vec![Vec::new(); slots] };
        for (key, bookings) in
            (0..unpacker.length(column)).map_while(|_| Bookings::unpack_gate(slots, unpacker, column))
        {
            bookings.iter().for_each(|booking| self.booked[booking.mover as usize].push(key));
            self.gates.insert(key, bookings);
        }
    }

    fn unpack_gate(slots: usize, unpacker: &mut Unpacker, column: Column) -> Option<(u64, Vec<Booking>)> {
        let (key, bookings): (u64, Vec<Booking>) = Packed::unpack(unpacker, column);
        let is_sound =
            |booking: &Booking| (booking.mover as usize) < slots && booking.headway >= 0.0 && booking.toll >= 0.0;
        unpacker.expect(!bookings.is_empty() && bookings.iter().all(is_sound)).then_some((key, bookings))
    }
}

packed!(struct Booking { due_at, headway, toll, mover, is_forward });
