//! The movers that the user has put on the map. Each has a number, which outlives a bake and the crowd's own ids.

mod clock;
mod frame;
mod log;
mod mission;
mod spawning;
mod tuning;

pub use frame::{Frame, FrameRequest};
pub use mission::formation_names;
pub use tuning::{Sheet, Slider, Tuning, preset_names};

use crate::pixels;
use anyhow::{Context, Result, ensure};
use clock::{Clock, STEP};
use frame::{FrameWriter, is_resting};
use log::Log;
use mission::Mission;
use serde::Deserialize;
use std::{collections::BTreeMap, time::Instant};
use waybake::{Crowd, EventKind, MoverId, MoverSettings, NavMap, ProfileId, internal::profiles};

/// Each is sent to the page in every frame.
const MOST_MOVERS: usize = 2000;

pub struct Movers {
    crowd: Crowd,
    spawned: BTreeMap<u64, Spawned>,
    next_number: u64,
    /// Those given so far, each with the movers that have had no other since.
    missions: Vec<Mission>,
    clock: Clock,
    log: Log,
}

/// All that it takes to put a mover on the next bake again.
struct Spawned {
    id: MoverId,
    profile: String,
    tuning: Tuning,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum MoverAction {
    Spawn {
        at: [f64; 2],
        count: usize,
        tuning: Tuning,
    },
    Send(Mission),
    Tune {
        movers: Vec<u64>,
        tuning: Tuning,
    },
    Remove(Vec<u64>),
    Pause(bool),
    /// Pauses, and takes one step.
    Step,
}

impl Movers {
    pub fn new(map: &NavMap, first_event: u64) -> Movers {
        Movers {
            crowd: Crowd::new(map),
            spawned: BTreeMap::new(),
            next_number: 1,
            missions: Vec::new(),
            clock: Clock::new(),
            log: Log::new(first_event),
        }
    }

    /// Answers with the movers that the action has made. Numbers of movers that are gone are passed over.
    pub fn act(&mut self, map: &NavMap, profile: ProfileId, action: MoverAction) -> Result<Vec<u64>> {
        match action {
            MoverAction::Spawn { at, count, tuning } => return self.spawn(map, profile, at, count, &tuning),
            MoverAction::Send(mission) => self.send(map, mission)?,
            MoverAction::Tune { movers, tuning } => self.tune(map, &movers, &tuning)?,
            MoverAction::Remove(movers) => self.remove(&movers)?,
            MoverAction::Pause(is_paused) => self.clock.set_paused(is_paused),
            MoverAction::Step => {
                self.clock.set_paused(true);
                self.step(map)?;
            }
        }
        Ok(Vec::new())
    }

    /// Takes the steps that are due, and says where everyone is.
    pub fn frame(&mut self, map: &NavMap, request: &FrameRequest) -> Result<Frame> {
        let now = Instant::now();
        while !self.crowd.is_empty() && self.clock.claim_step(now) {
            self.step(map)?;
        }
        let writer = FrameWriter { map, crowd: &self.crowd, request, lag: self.clock.lag(now) };
        let views = self.spawned.iter().map(|(&number, mover)| writer.view(number, mover.id));
        Ok(Frame {
            is_paused: self.clock.is_paused(),
            seconds: self.clock.seconds(),
            movers: views.collect::<Result<_, _>>()?,
            events: self.log.after(request.last_event),
        })
    }

    pub fn tuning_of(&self, map: &NavMap, number: u64) -> Option<(Tuning, ProfileId)> {
        self.spawned.get(&number).map(|mover| (mover.tuning.clone(), mover.profile_on(map)))
    }

    /// Puts everyone on a new bake, where they stood or beside it, and sends on those that were under way.
    pub fn carry_over(&mut self, before: &NavMap, map: &NavMap) {
        let old = std::mem::replace(&mut self.crowd, Crowd::new(map));
        let is_under_way = |number: &u64| {
            let state = self.spawned.get(number).and_then(|mover| old.state(mover.id).ok());
            state.is_some_and(|state| !is_resting(state.status()))
        };
        self.missions.retain(|mission| mission.quarry.is_some() || mission.movers.iter().any(is_under_way));
        self.spawned.retain(|&number, mover| {
            let moved = mover.move_over(before, &old, map, &mut self.crowd);
            moved.map_err(|why| self.log.add_removal(self.clock.seconds(), number, &why.to_string())).is_ok()
        });
        for mission in std::mem::take(&mut self.missions) {
            // Those that cannot be sent on just stand.
            let _ = self.send(map, mission);
        }
    }

    fn spawn(
        &mut self,
        map: &NavMap,
        profile: ProfileId,
        at: [f64; 2],
        count: usize,
        tuning: &Tuning,
    ) -> Result<Vec<u64>> {
        ensure!(count <= MOST_MOVERS - self.spawned.len(), "the viewer holds {MOST_MOVERS} movers at most");
        let name = map.profiles().get(profile.index()).map_or("", |known| known.name());
        let first = self.next_number;
        let settings = tuning.settings(map, profile);
        for position in spawning::places(map, profile_of(map, &settings), at, tuning.spacing(map, profile), count)? {
            let id = self.crowd.add(map, position, settings)?;
            self.spawned.insert(self.next_number, Spawned { id, profile: name.into(), tuning: tuning.clone() });
            self.next_number += 1;
        }
        Ok((first..self.next_number).collect())
    }

    fn tune(&mut self, map: &NavMap, numbers: &[u64], tuning: &Tuning) -> Result<()> {
        for (_, mover) in self.spawned.iter_mut().filter(|(number, _)| numbers.contains(number)) {
            self.crowd.set_settings(map, mover.id, tuning.settings(map, mover.profile_on(map)))?;
            mover.tuning = tuning.clone();
        }
        Ok(())
    }

    fn remove(&mut self, numbers: &[u64]) -> Result<()> {
        for number in numbers {
            if let Some(mover) = self.spawned.remove(number) {
                self.crowd.remove(mover.id)?;
            }
        }
        Ok(())
    }

    fn send(&mut self, map: &NavMap, mission: Mission) -> Result<()> {
        let sent = || mission.movers.iter().filter_map(|number| self.spawned.get(number));
        let spacing = sent().map(|mover| mover.tuning.spacing(map, mover.profile_on(map))).fold(0.0, f64::max);
        let quarry =
            mission.quarry.map(|number| self.spawned.get(&number).context("there is no such mover")).transpose()?;
        let ids: Vec<_> = sent().map(|mover| mover.id).collect();
        mission.give(&mut self.crowd, map, &ids, quarry.map(|quarry| quarry.id), spacing)?;
        self.missions.retain_mut(|earlier| {
            earlier.movers.retain(|number| !mission.movers.contains(number));
            !earlier.movers.is_empty()
        });
        self.missions.push(mission);
        Ok(())
    }

    fn step(&mut self, map: &NavMap) -> Result<()> {
        self.crowd.step(map, STEP.as_secs_f32())?;
        self.clock.count_step();
        for event in self.crowd.events().to_vec() {
            let number_of = |id| self.spawned.iter().find(|(_, mover)| mover.id == id).map_or(0, |(&number, _)| number);
            self.log.add(self.clock.seconds(), &event, map, &number_of);
            if matches!(event.kind(), EventKind::LinkReached { .. }) {
                // There is no game here to play the jump.
                self.crowd.finish_link(map, event.mover())?;
            }
        }
        Ok(())
    }
}

impl Spawned {
    /// The first profile stands in for one that the config no longer has.
    fn profile_on(&self, map: &NavMap) -> ProfileId {
        map.profile(&self.profile).unwrap_or_default()
    }

    /// Joins a new crowd on a new map, where it stood in the old ones.
    fn move_over(&mut self, old_map: &NavMap, old: &Crowd, map: &NavMap, crowd: &mut Crowd) -> Result<()> {
        let state = old.state(self.id)?;
        let position = map.coordinates().to_game(pixels::point(old_map, state.position()));
        let map = &map.on_floor(map.floor(old_map.floors()[state.floor().index()].name()).unwrap_or_default())?;
        let settings = self.tuning.settings(map, self.profile_on(map));
        let position = map
            .nearest_walkable(profile_of(map, &settings), position)
            .ok()
            .context("it fits nowhere on the new bake")?;
        self.id = crowd.add(map, position, settings)?;
        Ok(crowd.set_facing(self.id, state.facing())?)
    }
}

/// The profile that a mover with these settings walks on.
fn profile_of(map: &NavMap, settings: &MoverSettings) -> ProfileId {
    settings.profile().or_else(|| profiles::default_profile(map, settings.radius())).unwrap_or_default()
}
