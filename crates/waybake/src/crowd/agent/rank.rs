//! Who goes first: the higher priority, then whoever is in a lane, then the older order, and parked movers last.
//!
//! Rank is also lent. The front of a queue has the rank of the best mover in it, or those behind could never pass, and
//! a mover that follows close behind another shares its rank, so that a door is used in runs and not in turns.

use crate::format::save::pack::{Column, Packed, Packer, Unpacker, packed};

const PRIORITY_SHIFT: u32 = 52;
const IN_LANE: i64 = 1 << (PRIORITY_SHIFT - 1);
const TICKET_SHIFT: u32 = 8;
const LOANS: i64 = (1 << TICKET_SHIFT) - 1;
/// The loans that a rank starts with, which leaves room below it for followers.
const NO_LOANS: i64 = 64;
/// The tickets that fit into a rank.
pub const MOST_TICKETS: i64 = IN_LANE >> TICKET_SHIFT;
/// In seconds: a loan that is not renewed lapses after this.
pub const LOAN_TIME: f64 = 0.25;

/// The higher goes first. From the high bits to the low it holds a priority, whether the mover is in a lane, the age of
/// its order, and how many movers it has been lent through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(i64);

impl Rank {
    pub const PARKED: Rank = Rank(i64::MIN / 2);
    /// That of a mover which is getting out of another.
    pub const FIRST: Rank = Rank(i64::MAX);

    /// Tickets count orders, so the lower is the older.
    pub fn new(priority: i8, is_in_lane: bool, ticket: i64) -> Rank {
        let class = (i64::from(priority) << PRIORITY_SHIFT) + if is_in_lane { IN_LANE } else { 0 };
        Rank(class + IN_LANE - ((ticket + 1) << TICKET_SHIFT) + NO_LOANS)
    }

    /// The priority that it stands for.
    #[inline]
    pub fn priority(self) -> i64 {
        self.0 >> PRIORITY_SHIFT
    }

    /// The rank this many places ahead in the same queue, or behind if they are negative.
    pub fn raised(self, places: i64) -> Rank {
        Rank(self.0 + places)
    }

    /// A rank that has been passed along a very long queue would spill into the ticket.
    fn can_be_lent(self) -> bool {
        (1..LOANS).contains(&(self.0 & LOANS))
    }
}

/// What a mover's rank is made of.
#[derive(Clone, Copy, Debug, Default)]
pub struct RankState {
    pub ticket: i64,
    /// From those who wait for it. It lends this on.
    pub lent: Loan,
    /// From the mover that it follows. It does not lend this back, or two would keep each other's rank up for ever.
    pub shared: Loan,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Loan {
    rank: Rank,
    until: f64,
}

impl Loan {
    pub fn at(&self, now: f64) -> Rank {
        if now < self.until { self.rank } else { Rank::PARKED }
    }

    /// Takes the rank for some seconds, unless it holds a better one.
    pub fn offer(&mut self, rank: Rank, now: f64, seconds: f64) {
        if rank >= self.at(now) && rank.can_be_lent() {
            *self = Loan { rank, until: now + seconds };
        }
    }
}

/// No rank that a mover keeps is so far from the others that raising it could overflow.
impl Packed for Rank {
    #[inline]
    fn pack(&self, packer: &mut Packer, column: Column) {
        self.0.pack(packer, column);
    }

    fn unpack(unpacker: &mut Unpacker, column: Column) -> Rank {
        let rank = i64::unpack(unpacker, column);
        unpacker.expect(rank.unsigned_abs() < 3 << 61);
        Rank(rank)
    }
}

packed!(struct RankState { ticket, lent, shared });
packed!(struct Loan { rank, until });
