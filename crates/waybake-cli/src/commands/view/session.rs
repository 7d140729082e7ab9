//! All that the page shows: the last good bake, what the user has changed on it, and the movers.
//!
//! Changes are kept by name and in pixels, so that they carry over to the next bake.

use super::{
    art::Artwork,
    baker::{Bake, Trial},
    movers::{Frame, FrameRequest, MoverAction, Movers},
    tuning::{Sheet, Tuning},
};
use crate::pixels;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{SystemTime, UNIX_EPOCH},
};
use waybake::{NavMap, ObstacleId, ProfileId};
use waybake_baker::{BakeOptions, Diagnostic, Level, Obstacles, ReadMap, Shape};

#[derive(Clone)]
pub struct Shared(Arc<Mutex<Session>>);

impl Shared {
    pub fn new(session: Session) -> Shared {
        Shared(Arc::new(Mutex::new(session)))
    }

    pub fn lock(&self) -> MutexGuard<'_, Session> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn snapshot(&self) -> Snapshot {
        self.lock().snapshot()
    }
}

pub struct Session {
    pub name: String,
    /// `None` until the map first bakes.
    pub bake: Option<Arc<Bake>>,
    /// The bake with the user's changes, or an empty map.
    pub map: NavMap,
    pub profile: ProfileId,
    pub art: Artwork,
    pub error: Option<Diagnostic>,
    /// What the page has asked to be baked, and what the baker has done about it.
    pub trial: Trial,
    pub tried: Trial,
    pub is_reading: bool,
    pub versions: Versions,
    /// Whether each is open, where that differs from the bake.
    doors: BTreeMap<String, bool>,
    /// The same, by name and by how many links of that name come before it.
    links: BTreeMap<(String, usize), bool>,
    movers: Movers,
}

/// Each changes when the page must fetch that part again.
#[derive(Clone, Copy, Serialize)]
pub struct Versions {
    pub world: u64,
    art: u64,
    /// The floor, the obstacles and the costs.
    ground: u64,
    mesh: u64,
}

/// What a long answer needs, so that it can be worked out without the lock.
pub struct Snapshot {
    pub map: NavMap,
    pub profile: ProfileId,
    read: Option<Arc<ReadMap>>,
}

impl Snapshot {
    /// The map's own walls.
    pub fn obstacles(&self) -> &[Shape] {
        self.read.as_ref().map_or(&[], |read| read.level().walls())
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Profile(String),
    /// Of the chosen profile. `None` goes back to the config's.
    Radius(Option<f64>),
    /// Whether the page needs a grid.
    Grid(bool),
    Door {
        index: usize,
        open: bool,
    },
    Link {
        index: usize,
        open: bool,
    },
    Build(Vec<[f64; 2]>),
    Demolish(usize),
    /// Puts the doors and links back, and takes the buildings away.
    Restore,
    Movers(MoverAction),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum TuningRequest {
    Of(Tuning),
    OfMover(u64),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    version: u64,
    is_baking: bool,
    #[serde(flatten)]
    frame: Frame,
}

impl Session {
    pub fn new(path: &Path) -> Result<Session> {
        let map = waybake_baker::bake(&Level::with_floors([]), &BakeOptions::new())?.into_map();
        // A page that is left open while the command restarts must not take the new numbers for those it has seen.
        let first = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_micros() as u64);
        Ok(Session {
            name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            bake: None,
            movers: Movers::new(&map, first),
            map,
            profile: ProfileId::default(),
            art: Artwork::default(),
            error: None,
            trial: Trial::default(),
            tried: Trial::default(),
            is_reading: false,
            versions: Versions { world: first, art: first, ground: first, mesh: first },
            doors: BTreeMap::new(),
            links: BTreeMap::new(),
        })
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            map: self.map.clone(),
            profile: self.profile,
            read: self.bake.as_ref().map(|bake| bake.read.clone()),
        }
    }

    pub fn profile_name(&self) -> &str {
        self.map.profiles().iter().find(|profile| profile.id() == self.profile).map_or("", |profile| profile.name())
    }

    pub fn is_baking(&self) -> bool {
        self.is_reading || self.trial != self.tried
    }

    pub fn has_changes(&self) -> bool {
        !self.doors.is_empty() || !self.links.is_empty() || self.map.obstacles().next().is_some()
    }

    /// With no art given, the old art stays.
    pub fn show(&mut self, bake: Option<Arc<Bake>>, art: Option<Artwork>, error: Option<Diagnostic>) {
        if let Some(bake) = bake.filter(|bake| self.bake.as_ref().is_none_or(|shown| !Arc::ptr_eq(shown, bake))) {
            self.move_to(bake);
        }
        if let Some(art) = art {
            self.art = art;
            self.versions.art += 1;
        }
        self.error = error;
        self.versions.world += 1;
    }

    /// Keeps each change that still applies to the new bake.
    fn move_to(&mut self, bake: Arc<Bake>) {
        let mut map = bake.baked.map().clone();
        self.doors.retain(|name, open| map.door(name).and_then(|door| map.set_door_open(door, *open)).is_ok());
        self.links.retain(|(name, earlier), open| {
            let link = map.links().iter().filter(|link| link.name() == name).nth(*earlier).map(|link| link.id());
            link.is_some_and(|link| map.set_link_open(link, *open).is_ok())
        });
        for (_, outline) in self.map.obstacles() {
            // A building that cannot be placed any more is left out.
            let _ = build(&mut map, &pixels::points(&self.map, outline));
        }
        self.profile = map.profile(self.profile_name()).unwrap_or_default();
        self.movers.carry_over(&self.map, &map);
        (self.map, self.bake) = (map, Some(bake));
        self.versions.ground += 1;
        self.versions.mesh += 1;
    }

    /// Answers with the movers that the action has made.
    pub fn act(&mut self, action: Action) -> Result<Vec<u64>> {
        match action {
            Action::Movers(action) => return self.movers.act(&self.map, self.profile, action),
            Action::Radius(radius) => return self.try_radius(radius).map(|()| Vec::new()),
            Action::Grid(has_grid) => {
                self.trial.has_grid = has_grid;
                return Ok(Vec::new());
            }
            Action::Profile(name) => {
                self.profile = self.map.profile(&name)?;
                self.versions.ground += 1;
            }
            Action::Door { index, open } => self.switch_door(index, open)?,
            Action::Link { index, open } => self.switch_link(index, open)?,
            Action::Build(outline) => drop(build(&mut self.map, &outline)?),
            Action::Demolish(index) => {
                let (building, _) = self.map.obstacles().nth(index).context("there is no such building")?;
                self.map.remove_obstacle(building)?;
            }
            Action::Restore => {
                (self.doors, self.links) = Default::default();
                self.map = self.bake.as_ref().map_or(&self.map, |bake| bake.baked.map()).clone();
            }
        }
        self.versions.mesh += 1;
        self.versions.world += 1;
        Ok(Vec::new())
    }

    /// Lets the movers walk for the time since the last frame.
    pub fn frame(&mut self, request: &FrameRequest) -> Result<Status> {
        let frame = self.movers.frame(&self.map, request)?;
        Ok(Status { version: self.versions.world, is_baking: self.is_baking(), frame })
    }

    pub fn tuning_sheet(&self, request: TuningRequest) -> Result<Sheet> {
        let (tuning, profile) = match request {
            TuningRequest::Of(tuning) => (tuning, self.profile),
            TuningRequest::OfMover(mover) => self.movers.tuning_of(&self.map, mover)?,
        };
        Ok(tuning.sheet(&self.map, profile))
    }

    fn try_radius(&mut self, radius: Option<f64>) -> Result<()> {
        ensure!(radius.is_none_or(|radius| radius >= 0.0), "the radius must be 0 or more");
        let profile = self.profile_name().to_owned();
        match radius {
            Some(radius) => self.trial.radii.insert(profile, radius),
            None => self.trial.radii.remove(&profile),
        };
        Ok(())
    }

    fn switch_door(&mut self, index: usize, open: bool) -> Result<()> {
        let door = self.map.doors().get(index).context("there is no such door")?;
        let (id, name) = (door.id(), door.name().to_owned());
        let is_as_baked = self.bake.as_ref().is_some_and(|bake| bake.baked.map().is_door_open(id) == open);
        self.map.set_door_open(id, open)?;
        if is_as_baked {
            self.doors.remove(&name)
        } else {
            self.doors.insert(name, open)
        };
        Ok(())
    }

    fn switch_link(&mut self, index: usize, open: bool) -> Result<()> {
        let link = self.map.links().get(index).context("there is no such link")?;
        let earlier = self.map.links()[..index].iter().filter(|other| other.name() == link.name()).count();
        let (id, key) = (link.id(), (link.name().to_owned(), earlier));
        let is_as_baked = self.bake.as_ref().is_some_and(|bake| bake.baked.map().is_link_open(id) == open);
        self.map.set_link_open(id, open)?;
        if is_as_baked {
            self.links.remove(&key)
        } else {
            self.links.insert(key, open)
        };
        Ok(())
    }
}

fn build(map: &mut NavMap, outline: &[[f64; 2]]) -> Result<ObstacleId, waybake::Error> {
    let coordinates = map.coordinates();
    map.place_obstacle(outline.iter().map(|&corner| coordinates.to_game(corner)))
}
