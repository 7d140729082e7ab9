//! All that the page shows: the last good bake, what the user has changed on it, and the movers.

use super::{
    art::{Artwork, Gallery},
    bake::{Bake, Trial},
    edited_map::EditedMap,
    movers::{Frame, FrameRequest, MoverAction, Movers, Sheet, Tuning},
    snapshot::Snapshot,
    strokes::Brush,
};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::{
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{SystemTime, UNIX_EPOCH},
};
use waybake::{NavMap, ProfileId};
use waybake_baker::{BakeOptions, Diagnostic, Level};

#[derive(Clone)]
pub struct Shared(Arc<Mutex<Session>>);

impl Shared {
    pub fn new(session: Session) -> Shared {
        Shared(Arc::new(Mutex::new(session)))
    }

    pub fn lock(&self) -> MutexGuard<'_, Session> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The session as one tab sees it, until the lock is let go.
    pub fn seen_from(&self, viewpoint: &Viewpoint) -> MutexGuard<'_, Session> {
        let mut session = self.lock();
        session.profile = session.map().profile(&viewpoint.profile).unwrap_or_default();
        session.edited.go_to_floor(&viewpoint.floor);
        session
    }
}

/// The names of the profile and the floor that a tab shows. It sends them with every request, so that each tab has its
/// own. The map's first stands in for one that it does not have.
pub struct Viewpoint {
    profile: String,
    floor: String,
}

impl Viewpoint {
    pub fn parse(query: &str) -> Viewpoint {
        let value = |key| form_urlencoded::parse(query.as_bytes()).find(|pair| pair.0 == key).map(|pair| pair.1.into());
        Viewpoint { profile: value("profile").unwrap_or_default(), floor: value("floor").unwrap_or_default() }
    }
}

pub struct Session {
    pub name: String,
    /// Differs each time that the command is started.
    pub run: u64,
    /// `None` until the map first bakes.
    pub bake: Option<Arc<Bake>>,
    /// It is empty until then.
    pub edited: EditedMap,
    /// That of the request which is being answered.
    pub profile: ProfileId,
    art: Gallery,
    pub error: Option<Diagnostic>,
    /// What the page has asked to be baked, and what the baker has done about it.
    pub trial: Trial,
    pub tried: Trial,
    pub is_reading: bool,
    pub versions: Versions,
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

impl Versions {
    fn note_new_mesh(&mut self) {
        self.mesh += 1;
        self.world += 1;
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    /// Of the chosen profile. `None` goes back to the config's.
    Radius(Option<f64>),
    /// Bakes a grid from now on. It is never taken away, since another tab may be using it.
    Grid,
    /// Tries lines of config.
    AddRule(String),
    DropRule(String),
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
    Stroke {
        outline: Vec<[f64; 2]>,
        brush: Brush,
    },
    /// Undoes one of the strokes on this floor.
    Erase(usize),
    /// Undoes all edits.
    Restore,
    Movers(MoverAction),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TuningRequest {
    /// Without it, the tuning is the mover's.
    of: Option<Tuning>,
    /// The sheet is for this mover's profile. Without it, or if it is gone, it is for the chosen profile.
    mover: Option<u64>,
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
            run: first,
            bake: None,
            movers: Movers::new(&map, first),
            edited: EditedMap::new(map),
            profile: ProfileId::default(),
            art: Gallery::default(),
            error: None,
            trial: Trial::default(),
            tried: Trial::default(),
            is_reading: false,
            versions: Versions { world: first, art: first, ground: first, mesh: first },
        })
    }

    /// The bake with the user's edits.
    pub fn map(&self) -> &NavMap {
        self.edited.map()
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            map: self.map().clone(),
            profile: self.profile,
            read: self.bake.as_ref().map(|bake| bake.read.clone()),
            dug: self
                .edited
                .strokes()
                .filter(|stroke| stroke.brush == Brush::Dig)
                .map(|stroke| stroke.outline.clone())
                .collect(),
        }
    }

    /// That of the floor which is shown.
    pub fn art(&self) -> &Artwork {
        self.art.of_floors.get(self.edited.floor_name()).unwrap_or(&self.art.main)
    }

    pub fn profile_name(&self) -> &str {
        self.map().profiles().get(self.profile.index()).map_or("", |profile| profile.name())
    }

    pub fn is_baking(&self) -> bool {
        self.is_reading || self.trial != self.tried
    }

    /// With no art given, the old art stays.
    pub fn show(&mut self, bake: Option<Arc<Bake>>, art: Option<Gallery>, error: Option<Diagnostic>) {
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

    /// Keeps the edits and the movers, as far as the new bake allows.
    fn move_to(&mut self, bake: Arc<Bake>) {
        let edited = self.edited.carried_over_to(bake.baked.map().clone());
        self.movers.carry_over(self.edited.map(), edited.map());
        self.edited = edited;
        self.bake = Some(bake);
        self.versions.ground += 1;
        self.versions.mesh += 1;
    }

    /// Answers with the movers that the action has made.
    pub fn act(&mut self, action: Action) -> Result<Vec<u64>> {
        match action {
            Action::Movers(action) => return self.movers.act(self.edited.map(), self.profile, action),
            // The baker sees that the trial has changed, and the versions change when it has baked.
            Action::Radius(radius) => self.try_radius(radius)?,
            Action::Grid => self.trial.has_grid = true,
            Action::AddRule(rule) if self.trial.rules.contains(&rule) => {}
            Action::AddRule(rule) => self.trial.rules.push(rule),
            Action::DropRule(rule) => self.trial.rules.retain(|tried| *tried != rule),
            Action::Door { index, open } => self.edit(|map| map.switch_door(index, open))?,
            Action::Link { index, open } => self.edit(|map| map.switch_link(index, open))?,
            Action::Build(outline) => self.edit(|map| map.build(&outline))?,
            Action::Demolish(index) => self.edit(|map| map.demolish(index))?,
            Action::Stroke { outline, brush } => self.edit(|map| map.stroke(outline, brush))?,
            Action::Erase(index) => self.edit(|map| map.erase(index))?,
            Action::Restore => {
                self.edited.restore();
                self.versions.note_new_mesh();
            }
        }
        Ok(Vec::new())
    }

    /// Lets the movers walk for the time since the last frame.
    pub fn frame(&mut self, request: &FrameRequest) -> Result<Status> {
        let frame = self.movers.frame(self.edited.map(), request)?;
        Ok(Status { version: self.versions.world, is_baking: self.is_baking(), frame })
    }

    pub fn tuning_sheet(&self, request: TuningRequest) -> Result<Sheet> {
        let own = request.mover.and_then(|mover| self.movers.tuning_of(self.edited.map(), mover));
        let profile = own.as_ref().map_or(self.profile, |&(_, profile)| profile);
        let tuning = request.of.or(own.map(|(tuning, _)| tuning)).context("there is no such mover")?;
        Ok(tuning.sheet(self.edited.map(), profile))
    }

    fn edit(&mut self, edit: impl FnOnce(&mut EditedMap) -> Result<()>) -> Result<()> {
        edit(&mut self.edited)?;
        self.versions.note_new_mesh();
        Ok(())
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
}
