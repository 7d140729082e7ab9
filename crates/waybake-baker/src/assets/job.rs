//! One map into one blob, and the report of it.

use crate::{
    diagnostic::Diagnostic,
    read::{Files, MapSource, RuleMatch},
};
use serde_json::{Value, json};
use std::{fmt, path::PathBuf};
use waybake::LoadError;

#[derive(Clone, Debug, PartialEq)]
pub struct Job {
    pub source: MapSource,
    pub output: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Bakes unless the blob is up to date.
    Update,
    /// Bakes even then.
    Force,
    /// Writes nothing.
    Check,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Baked,
    UpToDate,
    /// Under [`Mode::Check`]: the blob is missing, damaged or made from something else.
    Stale,
    Failed,
}

impl Status {
    fn name(self) -> &'static str {
        match self {
            Status::Baked => "baked",
            Status::UpToDate => "up-to-date",
            Status::Stale => "stale",
            Status::Failed => "failed",
        }
    }
}

/// Prints as the lines for standard output. Warnings and the error are not among them.
#[derive(Clone, Debug)]
pub struct Report {
    pub map: PathBuf,
    pub output: PathBuf,
    pub status: Status,
    /// The size of the blob, if it is now up to date.
    pub bytes: Option<usize>,
    pub matches: Vec<RuleMatch>,
    pub warnings: Vec<Diagnostic>,
    /// There is one if the job failed or the blob is stale.
    pub error: Option<Diagnostic>,
    /// Those that were read, if the map could be.
    pub files: Vec<PathBuf>,
}

impl Job {
    /// A failure leaves the old blob as it was.
    pub fn run(&self, mode: Mode, files: &dyn Files) -> Report {
        let mut report = Report {
            map: self.source.path().to_owned(),
            output: self.output.clone(),
            status: Status::Failed,
            bytes: None,
            matches: Vec::new(),
            warnings: Vec::new(),
            error: None,
            files: Vec::new(),
        };
        report.error = self.try_to_run(mode, files, &mut report).err();
        report
    }

    fn try_to_run(&self, mode: Mode, files: &dyn Files, report: &mut Report) -> Result<(), Diagnostic> {
        let map = self.source.read_from(files)?;
        report.matches = map.matches().into();
        report.warnings = map.warnings().into();
        report.files = map.files().into();
        let old = files.read_blob(&self.output).ok();
        if mode != Mode::Force && old.as_ref().is_some_and(|blob| map.is_source_of(blob)) {
            report.status = Status::UpToDate;
            report.bytes = old.map(|blob| blob.len());
            return Ok(());
        }
        if mode == Mode::Check {
            report.status = Status::Stale;
            return Err(self.why_stale(old.as_deref()));
        }
        if let Some(old) = old {
            self.check_replaceable(&old)?;
        }

        let baked = map.bake()?;
        report.warnings = baked.warnings().into();
        let blob = baked.to_bytes();
        let unwritten = |error| Diagnostic::new(format!("cannot write the blob: {error}")).in_file(&self.output);
        files.write(&self.output, &blob).map_err(unwritten)?;
        report.status = Status::Baked;
        report.bytes = Some(blob.len());
        Ok(())
    }

    fn why_stale(&self, blob: Option<&[u8]>) -> Diagnostic {
        let map = self.source.path().display();
        let reason = match blob.map(waybake::internal::format::source_hash) {
            None => format!("{map} has not been baked"),
            Some(Err(error)) => error.to_string(),
            Some(Ok(_)) => {
                format!("{map}, its tilesets, its templates, its project, the config, the flags or the baker changed")
            }
        };
        Diagnostic::new(format!("the blob is stale: {reason}")).with_help("bake it again").in_file(&self.output)
    }

    /// A slip such as `-o town.tmx` must not cost the user a file.
    fn check_replaceable(&self, old: &[u8]) -> Result<(), Diagnostic> {
        let is_named_as_blob = self.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("nav"));
        let is_foreign =
            !old.is_empty() && matches!(waybake::internal::format::source_hash(old), Err(LoadError::NotABlob));
        if is_foreign && (!is_named_as_blob || self.output == self.source.path()) {
            let error = Diagnostic::new("this file is not a blob, so it is not replaced");
            return Err(error.with_help("choose another output, or remove the file").in_file(&self.output));
        }
        Ok(())
    }
}

impl Report {
    /// The object that `--json` prints.
    pub fn json(&self) -> Value {
        let found = |found: &RuleMatch| {
            let RuleMatch { meaning, rule, layer, tiles, objects } = found;
            json!({ "meaning": meaning, "rule": rule, "layer": layer, "tiles": tiles, "objects": objects })
        };
        json!({
            "map": self.map.to_string_lossy(),
            "output": self.output.to_string_lossy(),
            "status": self.status.name(),
            "bytes": self.bytes,
            "matches": self.matches.iter().map(found).collect::<Value>(),
            "warnings": self.warnings.iter().map(diagnostic_json).collect::<Value>(),
            "error": self.error.as_ref().map(diagnostic_json),
        })
    }
}

fn diagnostic_json(diagnostic: &Diagnostic) -> Value {
    json!({
        "file": diagnostic.file().map(|path| path.to_string_lossy()),
        "place": diagnostic.place(),
        "message": diagnostic.message(),
        "help": diagnostic.help(),
        "position": diagnostic.position(),
    })
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.status.name(), self.map.display())?;
        if self.status == Status::Baked {
            let kilobytes = self.bytes.unwrap_or(0) as f64 / 1000.0;
            write!(f, " -> {} ({kilobytes:.1} kB)", self.output.display())?;
            self.matches.iter().try_for_each(|found| write!(f, "\n  {found}"))?;
        }
        Ok(())
    }
}

/// Such as `3 baked, 1 up-to-date, 1 failed`.
pub fn summary(statuses: &[Status]) -> String {
    let counted = [Status::Baked, Status::UpToDate, Status::Stale, Status::Failed].into_iter().filter_map(|status| {
        let count = statuses.iter().filter(|&&other| other == status).count();
        (count > 0).then(|| format!("{count} {}", status.name()))
    });
    counted.collect::<Vec<_>>().join(", ")
}
