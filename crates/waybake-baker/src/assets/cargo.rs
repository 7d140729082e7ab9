//! Baking from a game's `build.rs`.

use super::{job::Mode, plan::Plan};
use crate::{
    diagnostic::Diagnostic,
    read::{Disk, MapSource},
};
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::{Mutex, Once, PoisonError},
};

/// The folder in `OUT_DIR` where `waybake::include_map!` looks.
const FOLDER: &str = "waybake";
/// Where the blobs of the script's last run wait.
const SET_ASIDE: &str = "waybake-last-run";

impl MapSource {
    /// In a `build.rs`, bakes the map into `OUT_DIR`, for `waybake::include_map!` to embed. The path may also be a
    /// folder, which stands for every map in it and below it.
    ///
    /// Cargo is told of every file that was read, and runs the script again when one changes. Warnings become Cargo's
    /// warnings, and an error fails the build. The blob of a map that is gone can no longer be embedded.
    ///
    /// ```no_run
    /// // In build.rs. The game then calls `waybake::include_map!("town")`.
    /// waybake_baker::MapSource::new("assets/town.tmx").bake_for_cargo();
    /// ```
    ///
    /// Cargo does not optimise build scripts. To bake at full speed, add this to the workspace's `Cargo.toml`:
    ///
    /// ```toml
    /// [profile.dev.build-override]
    /// opt-level = 3
    /// ```
    ///
    /// # Panics
    ///
    /// Outside a build script, where `OUT_DIR` is not set.
    pub fn bake_for_cargo(&self) {
        let out_dir = std::env::var_os("OUT_DIR").expect("bake_for_cargo is for build.rs, where Cargo sets OUT_DIR");
        let blobs = Blobs::in_folder(Path::new(&out_dir));
        let plan = Plan::into_folder(std::slice::from_ref(self), Some(&blobs.current), &Disk);
        watch(self.path());
        plan.warnings.iter().for_each(|warning| tell("warning", warning));
        plan.errors.iter().for_each(|error| tell("error", error));
        for job in &plan.jobs {
            if let Err(clash) = claim(&job.output, &job.source) {
                tell("error", &clash);
                continue;
            }
            blobs.take_back(&job.output);
            let report = job.run(Mode::Update, &Disk);
            report.files.iter().filter(|&file| file != self.path()).for_each(|file| watch(file));
            report.warnings.iter().for_each(|warning| tell("warning", warning));
            report.error.iter().for_each(|error| tell("error", error));
        }
    }
}

/// A script may make several calls, and none knows whether it is the last. So the first sets all blobs aside, and each
/// takes back those of its own maps. What is left is of maps that are gone, and no longer builds into the game.
struct Blobs {
    current: PathBuf,
    set_aside: PathBuf,
}

impl Blobs {
    fn in_folder(out_dir: &Path) -> Blobs {
        static SETTING_ASIDE: Once = Once::new();
        let blobs = Blobs { current: out_dir.join(FOLDER), set_aside: out_dir.join(SET_ASIDE) };
        // Neither folder exists in a first run.
        SETTING_ASIDE.call_once(|| {
            let _ = fs::remove_dir_all(&blobs.set_aside);
            let _ = fs::rename(&blobs.current, &blobs.set_aside);
        });
        blobs
    }

    /// If this fails, the map is simply baked again.
    fn take_back(&self, blob: &Path) {
        if let (Ok(name), Some(folder)) = (blob.strip_prefix(&self.current), blob.parent()) {
            let _ = fs::create_dir_all(folder).and_then(|()| fs::rename(self.set_aside.join(name), blob));
        }
    }
}

/// Two calls in one script must not write the same blob.
fn claim(blob: &Path, source: &MapSource) -> Result<(), Diagnostic> {
    static CLAIMS: Mutex<BTreeMap<PathBuf, MapSource>> = Mutex::new(BTreeMap::new());
    let mut claims = CLAIMS.lock().unwrap_or_else(PoisonError::into_inner);
    let first = claims.entry(blob.to_owned()).or_insert_with(|| source.clone());
    if first == source {
        return Ok(());
    }
    let clash = Diagnostic::new(format!("its blob would have the same name as that of {}", first.path().display()));
    Err(clash
        .with_help("bake the folder that holds both, so that the names include their folders")
        .in_file(source.path()))
}

/// Cargo reads a line at a time, so a line break in a name must not start an instruction.
fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.to_string_lossy().replace('\n', " "));
}

fn tell(kind: &str, diagnostic: &Diagnostic) {
    diagnostic.to_string().lines().for_each(|line| println!("cargo::{kind}={line}"));
}
