//! The plan and the jobs behind `waybake bake`, and the config of `waybake init`, which are those of the native command.

use super::{files::HostFiles, source};
use crate::{
    error::Result,
    input::{is_set, items, optional, text},
    output::array,
};
use std::path::{Path, PathBuf};
use wasm_bindgen::prelude::*;
use waybake_baker::{
    Diagnostic,
    internal::{FirstConfig, Mode, Plan, Status, summary},
};

#[wasm_bindgen]
pub struct RawPlan {
    plan: Plan,
    mode: Mode,
    statuses: Vec<Status>,
}

#[wasm_bindgen(js_name = planBakes)]
pub fn plan_bakes(maps: &JsValue, flags: &JsValue, files: &HostFiles) -> Result<RawPlan> {
    let sources = items(maps, "maps")?.map(|map| source(&map?, flags)).collect::<Result<Vec<_>>>()?;
    let output = optional(flags, "output", text)?;
    let mode = match (is_set(flags, "check")?, is_set(flags, "force")?) {
        (true, _) => Mode::Check,
        (_, true) => Mode::Force,
        _ => Mode::Update,
    };
    Ok(RawPlan { plan: Plan::new(&sources, output.as_deref().map(Path::new), files), mode, statuses: Vec::new() })
}

#[wasm_bindgen]
impl RawPlan {
    pub fn description(&self) -> JsValue {
        object! {
            maps: array(self.plan.jobs.iter().map(|job| job.source.path().to_str())),
            warnings: texts(&self.plan.warnings),
            errors: texts(&self.plan.errors),
        }
    }

    /// Runs the job for the map of that index.
    pub fn run(&mut self, index: usize, files: &HostFiles) -> JsValue {
        let report = self.plan.jobs[index].run(self.mode, files);
        self.statuses.push(report.status);
        object! {
            text: report.to_string().as_str(),
            json: report.json().to_string().as_str(),
            warnings: texts(&report.warnings),
            errors: texts(report.error.as_slice()),
        }
    }

    pub fn summary(&self) -> String {
        summary(&self.statuses)
    }
}

/// Writes the config, unless the flag `print` is set.
#[wasm_bindgen(js_name = initConfig)]
pub fn init_config(maps: &JsValue, flags: &JsValue, files: &HostFiles) -> Result<JsValue> {
    let paths =
        items(maps, "maps")?.map(|map| text(&map?, "map's path").map(PathBuf::from)).collect::<Result<Vec<_>>>()?;
    let config = FirstConfig::new(&paths, optional(flags, "output", text)?.as_deref().map(Path::new), files)?;
    let shown = if is_set(flags, "print")? {
        config.text.trim_end().to_owned()
    } else {
        config.write(files)?;
        config.to_string()
    };
    Ok(object! { text: shown.as_str(), json: config.json().to_string().as_str(), warnings: texts(&config.warnings) })
}

fn texts(diagnostics: &[Diagnostic]) -> JsValue {
    array(diagnostics.iter().map(|diagnostic| JsValue::from(diagnostic.to_string())))
}
