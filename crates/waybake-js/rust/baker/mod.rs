//! What `waybake/baker` adds: baking, and the work of the `bake` command.

mod command;
mod files;
mod level;

use crate::{
    error::{Result, Thrown},
    input::{expect_keys, number, optional, text},
    output::array,
};
use files::HostFiles;
use wasm_bindgen::prelude::*;
use waybake_baker::{Baked, Diagnostic, MapSource};

#[wasm_bindgen(js_name = bakeMap)]
pub fn bake_map(path: &JsValue, options: &JsValue, files: &HostFiles) -> Result<JsValue> {
    expect_keys(options, "files config radius gridCell")?;
    Ok(result(&source(path, options)?.read_from(files)?.bake()?))
}

#[wasm_bindgen(js_name = bakeLevel)]
pub fn bake_level(level: &JsValue, options: &JsValue) -> Result<JsValue> {
    Ok(result(&waybake_baker::bake(&level::read_level(level)?, &level::read_options(options)?)?))
}

fn source(path: &JsValue, options: &JsValue) -> Result<MapSource> {
    let mut source = MapSource::new(text(path, "map's path")?);
    source = optional(options, "config", text)?.into_iter().fold(source, MapSource::config);
    source = optional(options, "radius", number)?.into_iter().fold(source, MapSource::radius);
    if optional(options, "gridCell", |value, _| Ok(level::is_tile(value)))? == Some(true) {
        return Ok(source.grid_of_tiles());
    }
    Ok(optional(options, "gridCell", number)?.into_iter().fold(source, MapSource::grid_cell))
}

fn result(baked: &Baked) -> JsValue {
    object! { bytes: JsValue::from(baked.to_bytes()), warnings: array(baked.warnings().iter().map(describe)) }
}

fn describe(diagnostic: &Diagnostic) -> JsValue {
    object! {
        text: diagnostic.to_string().as_str(),
        message: diagnostic.message(),
        file: diagnostic.file().and_then(|file| file.to_str()),
        place: diagnostic.place(),
        help: diagnostic.help(),
        position: diagnostic.position().map(|[x, y]| object! { x: x, y: y }),
    }
}

impl From<Diagnostic> for Thrown {
    fn from(error: Diagnostic) -> Thrown {
        Thrown::new("bake_failed", &error, object! { diagnostic: describe(&error) })
    }
}
