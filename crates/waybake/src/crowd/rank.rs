//! Who goes first: the higher priority, then whoever is in a lane, then the older order, and parked movers last.
//!
//! Rank is also lent. The front of a queue has the rank of the best mover in it, or those behind could never pass, and
//! a mover that follows close behind another shares its rank, so that a door is used in runs and not in turns.

use super::{Crowd, member::Task};
use crate::mover::body::Gait;

/// A rank is a priority, whether it is in a lane, a ticket and a count of loans, from the high bits to the low.
const PRIORITY_SHIFT: u32 = 52;
const IN_LANE: i64 = 1 << (PRIORITY_SHIFT - 1);
const TICKET_SHIFT: u32 = 8;
const LOANS: i64 = (1 << TICKET_SHIFT) - 1;
/// The loans that a rank starts with, which leaves room below it for followers.
const NO_LOANS: i64 = 64;
const PARKED: i64 = i64::MIN / 2;
/// In seconds: a loan that is not renewed lapses after this.
const LOAN_TIME: f64 = 0.25;

/// What a mover's rank is made of.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Standing {
    ticket: i64,
    /// From those who wait for it. It lends this on.
    lent: Loan,
    /// From the mover that it follows. It does not lend this back, or two would keep each other's rank up for ever.
    shared: Loan,
}

#[derive(Clone, Copy, Debug, Default)]
struct Loan {
    rank: i64,
    until: f64,
}

impl Loan {
    fn at(&self, now: f64) -> i64 {
        if now < self.until { self.rank } else { PARKED }
    }

    fn offer(&mut self, rank: i64, now: f64, seconds: f64) {
        if rank >= self.at(now) && (1..LOANS).contains(&(rank & LOANS)) {
            *self = Loan { rank, until: now + seconds };
        }
    }
}

/// The priority that a rank stands for.
pub(super) fn priority(rank: i64) -> i64 {
    rank >> PRIORITY_SHIFT
}

impl Crowd {
    /// Goes to the back of the line among those of its priority.
    pub(super) fn take_ticket(&mut self, index: usize) {
        self.tickets += 1;
        self.members[index].standing.ticket = self.tickets;
    }

    /// Its rank before any loan.
    pub(super) fn own_rank(&self, index: usize) -> i64 {
        let member = &self.members[index];
        let ticket = if matches!(member.task, Task::Steered { .. }) { 0 } else { member.standing.ticket };
        // A steered mover cannot be asked to stand aside, so it comes first among its equals.
        let is_in_lane = ticket == 0 || self.now < member.in_lane_until;
        let class = (i64::from(member.settings.priority()) << PRIORITY_SHIFT) + if is_in_lane { IN_LANE } else { 0 };
        class + IN_LANE - ((ticket + 1) << TICKET_SHIFT) + NO_LOANS
    }

    fn rank_to_lend(&self, index: usize) -> i64 {
        let member = &self.members[index];
        let own = member.aside.map_or_else(|| self.own_rank(index), |aside| aside.rank + 2);
        own.max(member.standing.lent.at(self.now))
    }

    pub(super) fn update_rank(&mut self, index: usize) {
        let member = &self.members[index];
        self.bodies[index].rank = match (self.bodies[index].gait, member.aside) {
            (Gait::Standing, Some(aside)) => aside.rank - 1,
            (Gait::Standing | Gait::Vacant, _) => PARKED,
            _ => self.rank_to_lend(index).max(member.standing.shared.at(self.now)),
        };
    }

    pub(super) fn lend_rank(&mut self, to: usize, rank: i64) {
        let seconds = LOAN_TIME * self.members[to].settings.detail().stretch();
        self.members[to].standing.lent.offer(rank, self.now, seconds);
        self.update_rank(to);
    }

    /// Notes that one mover is close behind another that goes the same way.
    pub(super) fn fall_in(&mut self, follower: usize, leader: usize) {
        self.lend_rank(leader, self.rank_to_lend(follower) + 1);
        let rank = self.bodies[leader].rank;
        if priority(rank) == priority(self.own_rank(follower)) && self.members[leader].aside.is_none() {
            self.members[follower].standing.shared.offer(rank - 1, self.now, LOAN_TIME);
        }
    }
}
