//! Telling a queue from a deadlock.
//!
//! Each stalled mover names the one that it waits for, which makes a wait-for graph. If a mover's chain in it ends at
//! one that is walking, it is in a queue, and all is well. If the chain closes, it is in a deadlock.

use crate::crowd::agent::{activity::Activity, body::Mode, progress::STALLED};
use crate::crowd::scene::Scene;

/// The most movers of a queue that are looked through.
const LONGEST_QUEUE: usize = 48;

/// Where a chain of waiting ends.
#[derive(Clone, Copy, PartialEq)]
pub enum ChainEnd {
    Moving,
    Stuck,
    /// At a mover that nothing will move.
    Barred,
    /// Back at the mover that it started from, which may be the best-ranked of all in it.
    Closed {
        is_best: bool,
    },
}

pub fn follow_chain(scene: &Scene, index: usize) -> ChainEnd {
    let (mut at, mut is_best) = (index, true);
    for _ in 0..LONGEST_QUEUE {
        let waited_for = match scene.agent(at).activity {
            Activity::StandingAside { aside, .. } => Some(aside.to.index()),
            _ => scene.agent(at).progress.waits_for,
        };
        let Some(next) = waited_for else { return ChainEnd::Stuck };
        let (body, agent) = (scene.body(next), scene.agent(next));
        if body.mode == Mode::Steered || scene.body(at).is_stopped_by(body) {
            return ChainEnd::Barred;
        }
        if next == index {
            return ChainEnd::Closed { is_best };
        }
        if body.is_walking() {
            if agent.progress.stalled_for(scene.now) < STALLED {
                return ChainEnd::Moving;
            }
            is_best &= agent.own_rank(scene.now) < scene.agent(index).own_rank(scene.now);
        }
        at = next;
    }
    ChainEnd::Stuck
}
