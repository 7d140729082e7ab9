//! The crowd libraries that are measured, behind one trait, and what they are given to do.

#[cfg(detour)]
pub mod colonists;
mod detour;
mod landmass;
mod ours;
mod scenario;
mod situations;

pub use ours::Waybake;
pub use scenario::Scenario;
pub use situations::{Situation, Task};

use crate::{Options, peers::Peer};
use anyhow::Result;

/// In seconds.
pub const STEP: f32 = 1.0 / 60.0;

/// A crowd whose first routes have been planned.
pub trait Simulation {
    fn step(&mut self) -> Result<()>;

    /// Gives another goal to the mover of a trip.
    fn go_to(&mut self, mover: usize, goal: [f32; 2]) -> Result<()>;

    /// In the scenario's pixels, in the order of its trips.
    fn positions(&mut self) -> Result<Vec<[f32; 2]>>;
}

pub type Maker = fn(&Scenario) -> Result<Box<dyn Simulation>>;

/// The peers that take part, by name.
pub fn peers(options: &Options) -> Vec<(&'static str, Maker)> {
    let mut peers: Vec<(&str, Maker)> = Vec::new();
    if options.peers().contains(&Peer::Detour) {
        #[cfg(detour)]
        {
            use detour::{Care, DetourCrowd};
            peers.push(("DetourCrowd", |scenario| Ok(Box::new(DetourCrowd::new(scenario, Care::Medium)?))));
            peers.push(("DetourCrowd, high", |scenario| Ok(Box::new(DetourCrowd::new(scenario, Care::High)?))));
        }
    }
    if !options.alone {
        peers.push(("landmass", |scenario| Ok(Box::new(landmass::Landmass::new(scenario)?))));
    }
    peers
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::Parser;

    /// A peer that is wired up wrongly could be fast for the wrong reason.
    #[test]
    fn every_library_gets_a_few_movers_across_a_town_and_back() {
        let scenario = Scenario::town(12);
        let ours: (&str, Maker) = ("waybake", |scenario| Ok(Box::new(Waybake::new(scenario)?)));
        for (name, make) in peers(&Options::parse_from(["waybake-bench"])).into_iter().chain([ours]) {
            let mut crowd = make(&scenario).unwrap();
            (0..1200).for_each(|_| crowd.step().unwrap());
            assert_eq!(scenario.arrived(&crowd.positions().unwrap()), 12, "{name}");
            (0..).zip(&scenario.trips).for_each(|(mover, trip)| crowd.go_to(mover, trip.start()).unwrap());
            (0..1200).for_each(|_| crowd.step().unwrap());
            // Some starts are on neighbouring tiles, and DetourCrowd stops short beside a mover that stands.
            for (trip, at) in scenario.trips.iter().zip(crowd.positions().unwrap()) {
                assert!(scenario::distance(at, trip.start()) < scenario::TILE, "{name} ends at {at:?}");
            }
        }
    }
}
