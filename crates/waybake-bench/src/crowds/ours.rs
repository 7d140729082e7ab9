//! waybake's crowd, with every default.

use super::{STEP, Scenario, Simulation, scenario::TILE};
use crate::maps::BLOCKED;
use anyhow::Result;
use rayon::prelude::*;
use waybake::{Crowd, Job, MoverId, MoverSettings, NavMap};
use waybake_baker::{BakeOptions, Level, bake};

#[derive(Clone)]
pub struct Waybake {
    map: NavMap,
    crowd: Crowd,
    /// In the order of the trips.
    movers: Vec<MoverId>,
}

impl Waybake {
    pub fn new(scenario: &Scenario) -> Result<Waybake> {
        let mut level = Level::with_floors([scenario.tiles.shape(TILE.into(), |price| price != BLOCKED)]);
        level.set_tile_size(TILE.into(), TILE.into());
        let mut radii: Vec<f32> = scenario.trips.iter().map(|trip| trip.radius).collect();
        radii.sort_by(f32::total_cmp);
        let options = radii
            .iter()
            .fold(BakeOptions::new(), |options, &radius| options.radius_of(&radius.to_string(), radius.into()));
        let map = bake(&level, &options)?.into_map();
        let mut crowd = Crowd::new(&map);
        for trip in &scenario.trips {
            let mover = crowd.add(&map, trip.start(), MoverSettings::new(trip.radius, trip.speed))?;
            crowd.go_to(mover, trip.goal())?;
        }
        crowd.plan_all(&map)?;
        let movers = crowd.movers().map(|(mover, _)| mover).collect();
        Ok(Waybake { map, crowd, movers })
    }

    /// Sends every mover back to where it started.
    pub fn turn_back(&mut self, scenario: &Scenario) -> Result<()> {
        scenario.trips.iter().enumerate().try_for_each(|(mover, trip)| self.go_to(mover, trip.start()))
    }

    /// A step on the threads of rayon's present pool.
    pub fn step_on_pool(&mut self) -> Result<()> {
        Ok(self.crowd.step_on(&self.map, STEP, |jobs| jobs.par_iter_mut().for_each(Job::run))?)
    }
}

impl Simulation for Waybake {
    fn step(&mut self) -> Result<()> {
        Ok(self.crowd.step(&self.map, STEP)?)
    }

    fn go_to(&mut self, mover: usize, goal: [f32; 2]) -> Result<()> {
        Ok(self.crowd.go_to(self.movers[mover], goal)?)
    }

    fn positions(&mut self) -> Result<Vec<[f32; 2]>> {
        Ok(self.crowd.positions().to_vec())
    }
}
