//! Keeps the session's map up to date with the files, and with the options that are being tried.
//!
//! The session is not locked during a bake, so the page stays alive on the last good one.

use super::{
    art::{Artwork, Gallery},
    bake::{Bake, Trial},
    session::Shared,
};
use crate::output::Output;
use std::{
    sync::Arc,
    thread::sleep,
    time::{Duration, Instant},
};
use waybake_baker::{Diagnostic, MapSource, internal::WatchedDisk};

/// Between two looks at the files. A change is also left this long to settle, since an editor may still be writing.
const POLL_INTERVAL: Duration = Duration::from_millis(60);

pub struct Baker {
    source: MapSource,
    files: WatchedDisk,
    /// The last bake of the files that succeeded, with nothing tried on it.
    good: Option<Arc<Bake>>,
    /// Why the files as they are now do not bake.
    error: Option<Diagnostic>,
}

impl Baker {
    /// Makes the first bake. It fails only if there is nothing to show: no bake, no art and no place for the error.
    pub fn start(source: MapSource, session: &Shared, output: &mut Output) -> Result<Baker, Diagnostic> {
        let mut baker = Baker { source, files: WatchedDisk::default(), good: None, error: None };
        let art = baker.reload();
        let has_art = art.as_ref().is_some_and(|art| art.main.bounds.is_some());
        if let Some(error) = baker.error.take_if(|error| !has_art && error.position().is_none()) {
            return Err(error);
        }
        baker.print(output);
        baker.publish(art, session);
        Ok(baker)
    }

    pub fn watch(mut self, session: &Shared, output: &mut Output) -> ! {
        loop {
            sleep(POLL_INTERVAL);
            if self.files.has_changed() {
                session.lock().is_reading = true;
                sleep(POLL_INTERVAL);
                let art = self.reload();
                self.print(output);
                self.publish(art, session);
            } else if session.lock().is_baking() {
                self.publish(None, session);
            }
        }
    }

    /// Gives no art after a broken save, so that the art stays in step with the bake that is shown.
    fn reload(&mut self) -> Option<Gallery> {
        self.files = WatchedDisk::default();
        let started = Instant::now();
        let read = self.source.read_from(&self.files).map(Arc::new);
        let bake = read.and_then(|read| Bake::new(&read, read.options(), started));
        match bake {
            Ok(bake) => {
                self.good = Some(bake);
                self.error = None;
            }
            Err(error) => self.error = Some(error),
        }
        (self.error.is_none() || self.good.is_none()).then(|| self.gallery())
    }

    /// The bake reports what is wrong with the map, so a fault here only means that there is no art.
    fn gallery(&self) -> Gallery {
        let floors = self.good.iter().flat_map(|bake| bake.baked.map().floors().iter().skip(1));
        let of_floors = floors.filter_map(|floor| {
            let art = self.source.art_of_floor(&self.files, floor.name()).ok()??;
            Some((floor.name().to_owned(), Artwork::new(&art, &self.files)))
        });
        let main = Artwork::new(&self.source.art(&self.files).unwrap_or_default(), &self.files);
        Gallery { main, of_floors: of_floors.collect() }
    }

    fn print(&self, output: &mut Output) {
        match &self.error {
            Some(error) => output.error(error),
            None => self.good.iter().flat_map(|bake| bake.baked.warnings()).for_each(|warning| output.warn(warning)),
        }
    }

    fn try_on(&self, good: &Arc<Bake>, trial: &Trial) -> Result<Arc<Bake>, Diagnostic> {
        if trial.rules.is_empty() {
            return trial.apply_to(good);
        }
        let started = Instant::now();
        let read = Arc::new(self.source.read_with_rules(&self.files, &trial.rules.join("\n"))?);
        trial.apply_to(&Bake::new(&read, read.options(), started)?)
    }

    /// Shows the last good bake with what is being tried on it, or without that if it does not bake.
    fn publish(&self, art: Option<Gallery>, session: &Shared) {
        let trial = session.lock().trial.clone();
        let (bake, trial_error) = match self.good.as_ref().map(|good| self.try_on(good, &trial)).transpose() {
            Ok(bake) => (bake, None),
            Err(error) => (self.good.clone(), Some(error)),
        };
        let mut session = session.lock();
        session.is_reading = false;
        session.tried = trial;
        session.show(bake, art, self.error.clone().or(trial_error));
    }
}
