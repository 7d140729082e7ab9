//! DetourCrowd, at two of the qualities of Recast's demo.

use super::{STEP, Scenario, Simulation, scenario::PEER_SCALE};
use crate::peers::detour::Detour;
use anyhow::{Context, Result, ensure};
use std::{ffi::c_void, ptr::NonNull};

unsafe extern "C" {
    fn crowd_new(mesh: NonNull<c_void>, agents: i32, radius: f32, is_careful: bool) -> Option<NonNull<c_void>>;
    fn crowd_free(crowd: NonNull<c_void>);
    fn crowd_add(crowd: NonNull<c_void>, start: &[f32; 3], radius: f32, speed: f32, is_careful: bool) -> bool;
    fn crowd_send(crowd: NonNull<c_void>, agent: i32, goal: &[f32; 3]) -> bool;
    fn crowd_step(crowd: NonNull<c_void>, seconds: f32);
    fn crowd_position(crowd: NonNull<c_void>, agent: i32, position: &mut [f32; 3]);
}

#[derive(Clone, Copy, PartialEq)]
pub enum Care {
    /// Obstacle avoidance at medium quality.
    Medium,
    /// At high quality, and with separation.
    High,
}

fn to_peer([x, y]: [f32; 2]) -> [f32; 3] {
    [x * PEER_SCALE, 0.0, y * PEER_SCALE]
}

pub struct DetourCrowd {
    /// Owned, and valid until this is dropped.
    handle: NonNull<c_void>,
    agents: i32,
    /// The crowd points into it.
    _mesh: Detour,
}

impl DetourCrowd {
    pub fn new(scenario: &Scenario, care: Care) -> Result<DetourCrowd> {
        let (mesh, agents) = (Detour::new(&scenario.eroded())?, scenario.trips.len() as i32);
        // SAFETY: the mesh outlives the crowd.
        let handle = unsafe { crowd_new(mesh.handle(), agents, scenario.widest() * PEER_SCALE, care == Care::High) };
        let mut crowd =
            DetourCrowd { handle: handle.context("the crowd is too large for Detour")?, agents, _mesh: mesh };
        for (mover, trip) in scenario.trips.iter().enumerate() {
            let [radius, speed] = [trip.radius, trip.speed].map(|pixels| pixels * PEER_SCALE);
            // SAFETY: the handle is valid.
            let is_added =
                unsafe { crowd_add(crowd.handle, &to_peer(trip.start()), radius, speed, care == Care::High) };
            ensure!(is_added, "Detour has no room for an agent at {:?}", trip.start());
            crowd.go_to(mover, trip.goal())?;
        }
        Ok(crowd)
    }
}

impl Simulation for DetourCrowd {
    fn step(&mut self) -> Result<()> {
        // SAFETY: the handle is valid.
        unsafe { crowd_step(self.handle, STEP) };
        Ok(())
    }

    fn go_to(&mut self, mover: usize, goal: [f32; 2]) -> Result<()> {
        ensure!(mover < self.agents as usize, "there is no such agent");
        // SAFETY: the handle is valid, and the crowd has that agent.
        ensure!(unsafe { crowd_send(self.handle, mover as i32, &to_peer(goal)) }, "Detour has no route to {goal:?}");
        Ok(())
    }

    fn positions(&mut self) -> Result<Vec<[f32; 2]>> {
        let position = |agent| {
            let mut position = [0.0; 3];
            // SAFETY: the handle is valid, and the crowd has that many agents.
            unsafe { crowd_position(self.handle, agent, &mut position) };
            [position[0] / PEER_SCALE, position[2] / PEER_SCALE]
        };
        Ok((0..self.agents).map(position).collect())
    }
}

impl Drop for DetourCrowd {
    fn drop(&mut self) {
        // SAFETY: the handle is valid, and is not used again.
        unsafe { crowd_free(self.handle) }
    }
}
