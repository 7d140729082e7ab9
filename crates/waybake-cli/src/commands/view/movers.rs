//! The movers that the user has put on the map. Each has a number, which outlives a bake and the crowd's own ids.

use super::{
    log::{Entry, Log},
    mission::Mission,
    tuning::Tuning,
};
use crate::pixels;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};
use waybake::{Crowd, EventKind, MoverId, NavMap, ProfileId, Status, names::status_name};

const STEP: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// After a longer gap between frames, such as in a hidden tab, the movers do not catch up.
const LONGEST_FRAME: Duration = Duration::from_millis(100);
/// Each is sent to the page in every frame.
const MOST_MOVERS: usize = 2000;
/// In radians. It spreads points evenly round a centre, as in a sunflower.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

pub struct Movers {
    crowd: Crowd,
    recruits: BTreeMap<u64, Recruit>,
    next_number: u64,
    /// Those given so far, each with the movers that have had no other since.
    missions: Vec<Mission>,
    is_paused: bool,
    steps: u64,
    /// The moment up to which the crowd has walked.
    walked_until: Instant,
    log: Log,
}

struct Recruit {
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

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FrameRequest {
    /// The number of the last event that the page has.
    last_event: u64,
    /// The movers whose routes it wants.
    traced: Vec<u64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    is_paused: bool,
    seconds: f64,
    movers: Vec<Sighting>,
    events: Vec<Entry>,
}

#[derive(Serialize)]
struct Sighting {
    number: u64,
    position: [f64; 2],
    facing: [f32; 2],
    radius: f64,
    status: &'static str,
    ahead: Vec<[f64; 2]>,
}

impl Movers {
    pub fn new(map: &NavMap, first_event: u64) -> Movers {
        Movers {
            crowd: Crowd::new(map),
            recruits: BTreeMap::new(),
            next_number: 1,
            missions: Vec::new(),
            is_paused: false,
            steps: 0,
            walked_until: Instant::now(),
            log: Log::new(first_event),
        }
    }

    /// Answers with the movers that the action has made. Numbers of movers that are gone are passed over.
    pub fn act(&mut self, map: &NavMap, profile: ProfileId, action: MoverAction) -> Result<Vec<u64>> {
        match action {
            MoverAction::Spawn { at, count, tuning } => return self.spawn(map, profile, at, count, &tuning),
            MoverAction::Send(mission) => self.send(map, mission)?,
            MoverAction::Tune { movers, tuning } => {
                for (_, recruit) in self.recruits.iter_mut().filter(|(number, _)| movers.contains(number)) {
                    self.crowd.set_settings(map, recruit.id, tuning.settings(map, recruit.profile_on(map)))?;
                    recruit.tuning = tuning.clone();
                }
            }
            MoverAction::Remove(movers) => {
                let mut gone = movers.iter().filter_map(|number| self.recruits.remove(number));
                gone.try_for_each(|recruit| self.crowd.remove(recruit.id))?;
            }
            MoverAction::Pause(is_paused) => (self.is_paused, self.walked_until) = (is_paused, Instant::now()),
            MoverAction::Step => {
                self.is_paused = true;
                self.step(map)?;
            }
        }
        Ok(Vec::new())
    }

    /// Time is the clock's and not the page's, so movers walk at one speed however many pages ask.
    pub fn frame(&mut self, map: &NavMap, request: &FrameRequest) -> Result<Frame> {
        let now = Instant::now();
        self.walked_until = self.walked_until.max(now.checked_sub(LONGEST_FRAME).unwrap_or(now));
        while !self.is_paused && !self.crowd.is_empty() && self.walked_until + STEP / 2 <= now {
            self.walked_until += STEP;
            self.step(map)?;
        }
        // Frames fall between steps, so each mover is shown as far on as it would be by now.
        let lag = (now + STEP).duration_since(self.walked_until).as_secs_f32() - STEP.as_secs_f32();
        let lag = if self.is_paused { 0.0 } else { lag };
        let sightings = self
            .recruits
            .iter()
            .map(|(&number, recruit)| self.sight(map, number, recruit.id, lag, request.traced.contains(&number)));
        Ok(Frame {
            is_paused: self.is_paused,
            seconds: self.seconds(),
            movers: sightings.collect::<Result<_>>()?,
            events: self.log.after(request.last_event),
        })
    }

    pub fn tuning_of(&self, map: &NavMap, number: u64) -> Result<(Tuning, ProfileId)> {
        let recruit = self.recruits.get(&number).context("there is no such mover")?;
        Ok((recruit.tuning.clone(), recruit.profile_on(map)))
    }

    /// Puts everyone on a new bake, where they stood or beside it, and sends on those that were under way.
    pub fn carry_over(&mut self, before: &NavMap, map: &NavMap) {
        let old = std::mem::replace(&mut self.crowd, Crowd::new(map));
        let is_under_way = |number: &u64| {
            let state = self.recruits.get(number).and_then(|recruit| old.state(recruit.id).ok());
            state.is_some_and(|state| !matches!(state.status(), Status::Idle | Status::Arrived))
        };
        self.missions.retain(|mission| mission.movers.iter().any(is_under_way));
        self.recruits.retain(|_, recruit| {
            let moved = old.state(recruit.id).and_then(|state| {
                let at = pixels::point(before, state.position());
                let id = add(&mut self.crowd, map, recruit.profile_on(map), at, &recruit.tuning)?;
                self.crowd.set_facing(id, state.facing()).map(|()| id)
            });
            moved.map(|id| recruit.id = id).is_ok()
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
        ensure!(count <= MOST_MOVERS - self.recruits.len(), "the viewer holds {MOST_MOVERS} movers at most");
        let name = map.profiles().iter().find(|known| known.id() == profile).map_or("", |known| known.name());
        let (first, spacing) = (self.next_number, tuning.spacing(map, profile));
        for turn in (0..count).map(|turn| turn as f64) {
            let (distance, (sine, cosine)) = (0.55 * spacing * turn.sqrt(), (turn * GOLDEN_ANGLE).sin_cos());
            let id = add(&mut self.crowd, map, profile, [at[0] + distance * cosine, at[1] + distance * sine], tuning)?;
            self.recruits.insert(self.next_number, Recruit { id, profile: name.into(), tuning: tuning.clone() });
            self.next_number += 1;
        }
        Ok((first..self.next_number).collect())
    }

    fn send(&mut self, map: &NavMap, mission: Mission) -> Result<()> {
        let sent = || mission.movers.iter().filter_map(|number| self.recruits.get(number));
        let spacing = sent().map(|recruit| recruit.tuning.spacing(map, recruit.profile_on(map))).fold(0.0, f64::max);
        mission.give(&mut self.crowd, map, sent().map(|recruit| recruit.id).collect(), spacing)?;
        self.missions.retain_mut(|earlier| {
            earlier.movers.retain(|number| !mission.movers.contains(number));
            !earlier.movers.is_empty()
        });
        self.missions.push(mission);
        Ok(())
    }

    fn step(&mut self, map: &NavMap) -> Result<()> {
        self.crowd.step(map, STEP.as_secs_f32())?;
        self.steps += 1;
        for event in self.crowd.events().to_vec() {
            let number_of =
                |id| self.recruits.iter().find(|(_, recruit)| recruit.id == id).map_or(0, |(&number, _)| number);
            self.log.add(self.seconds(), &event, map, &number_of);
            if matches!(event.kind(), EventKind::LinkReached { .. }) {
                // There is no game here to play the jump.
                self.crowd.finish_link(map, event.mover())?;
            }
        }
        Ok(())
    }

    fn seconds(&self) -> f64 {
        self.steps as f64 * STEP.as_secs_f64()
    }

    fn sight(&self, map: &NavMap, number: u64, id: MoverId, lag: f32, is_traced: bool) -> Result<Sighting> {
        let (state, coordinates) = (self.crowd.state(id)?, map.coordinates());
        let [tail, tip] = [[0.0; 2], state.facing()].map(|point| coordinates.to_pixels(point));
        let ahead = is_traced.then(|| self.crowd.points_ahead(id)).transpose()?;
        Ok(Sighting {
            number,
            position: pixels::point(map, [0, 1].map(|axis| state.position()[axis] + lag * state.velocity()[axis])),
            facing: [0, 1].map(|axis| ((tip[axis] - tail[axis]) * coordinates.scale()) as f32),
            radius: pixels::length(map, self.crowd.settings(id)?.radius()),
            status: match state.status() {
                Status::Idle | Status::Arrived => "resting",
                status @ (Status::Yielding | Status::Unreachable) => status_name(status),
                _ => status_name(Status::Moving),
            },
            ahead: ahead.into_iter().flatten().map(|point| pixels::point(map, point)).collect(),
        })
    }
}

impl Recruit {
    /// The first profile stands in for one that the config no longer has.
    fn profile_on(&self, map: &NavMap) -> ProfileId {
        map.profile(&self.profile).unwrap_or_default()
    }
}

/// Adds a mover at the nearest place where it fits.
fn add(
    crowd: &mut Crowd,
    map: &NavMap,
    profile: ProfileId,
    at: [f64; 2],
    tuning: &Tuning,
) -> Result<MoverId, waybake::Error> {
    let position = map.coordinates().to_game(at);
    crowd.add(map, map.nearest_walkable(profile, position).unwrap_or(position), tuning.settings(map, profile))
}
