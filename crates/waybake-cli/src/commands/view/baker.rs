//! Keeps the session's map up to date with the files, and with the radii that are being tried.
//!
//! The session is not locked during a bake, so the page stays alive on the last good one.

use super::{
    art::Artwork,
    session::{Bake, Shared, Trial},
};
use crate::output::Output;
use std::{
    sync::Arc,
    thread::sleep,
    time::{Duration, Instant},
};
use waybake_baker::{Diagnostic, MapSource, ReadMap, internal::WatchedDisk};

/// Between two looks at the files. A change is also left this long to settle, since an editor may still be writing.
const GLANCE: Duration = Duration::from_millis(60);

pub struct Baker {
    source: MapSource,
    files: WatchedDisk,
    /// The last reading that baked.
    good: Option<Arc<ReadMap>>,
    /// Whether the files as they are now fail to bake.
    is_broken: bool,
}

impl Baker {
    /// Makes the first bake. It fails only if there is nothing to show: no bake, and no art to put the error on.
    pub fn start(source: MapSource, session: &Shared, output: &mut Output) -> Result<Baker, Diagnostic> {
        let mut baker = Baker { source, files: WatchedDisk::default(), good: None, is_broken: false };
        match baker.reload(session, output) {
            Err(error) if session.lock().art.bounds.is_none() && error.position().is_none() => return Err(error),
            Err(error) => output.error(error),
            Ok(()) => {}
        }
        Ok(baker)
    }

    pub fn watch(mut self, session: &Shared, output: &mut Output) -> ! {
        loop {
            sleep(GLANCE);
            let outcome = if self.files.has_changed() {
                session.lock().is_reading = true;
                sleep(GLANCE);
                self.reload(session, output)
            } else {
                self.follow_trial(session)
            };
            outcome.unwrap_or_else(|error| output.error(error));
        }
    }

    fn reload(&mut self, session: &Shared, output: &mut Output) -> Result<(), Diagnostic> {
        self.files = WatchedDisk::default();
        let trial = session.lock().trial.clone();
        let bake = self.source.read_from(&self.files).and_then(|read| bake(Arc::new(read), &trial));
        self.is_broken = bake.is_err();
        // The art stays in step with the bake that is shown.
        let art = (bake.is_ok() || self.good.is_none()).then(|| self.artwork());
        if let Ok(bake) = &bake {
            bake.baked.warnings().iter().for_each(|warning| output.warn(warning));
            self.good = Some(bake.read.clone());
        }

        let mut session = session.lock();
        (session.is_reading, session.tried) = (false, trial);
        art.into_iter().for_each(|art| session.show_art(art));
        session.set_error(bake.as_ref().err().cloned());
        bake.map(|bake| session.show(bake))
    }

    /// Bakes the last good reading again, if the page has asked for something else.
    fn follow_trial(&self, session: &Shared) -> Result<(), Diagnostic> {
        let Some(trial) = session.lock().untried() else { return Ok(()) };
        let bake = self.good.clone().map(|read| bake(read, &trial)).transpose();
        let mut session = session.lock();
        session.tried = trial;
        if !self.is_broken {
            session.set_error(bake.as_ref().err().cloned());
        }
        bake?.into_iter().for_each(|bake| session.show(bake));
        Ok(())
    }

    /// The bake reports what is wrong with the map, so a fault here only means that there is no art.
    fn artwork(&self) -> Artwork {
        Artwork::new(&self.source.art(&self.files).unwrap_or_default(), &self.files)
    }
}

fn bake(read: Arc<ReadMap>, trial: &Trial) -> Result<Bake, Diagnostic> {
    let started = Instant::now();
    let radii = trial.radii.iter();
    let options = radii.fold(read.options().clone(), |options, (profile, &radius)| options.radius_of(profile, radius));
    let baked = read.bake_with(&options)?;
    Ok(Bake { read, baked, time: started.elapsed() })
}
