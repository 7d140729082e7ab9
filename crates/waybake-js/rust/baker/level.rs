//! A level and its options, read from the plain objects that `Level` and `LevelOptions` describe in TypeScript.

use crate::{
    error::{Result, invalid},
    input::{entries, expect_keys, field, flag, is_set, items, number, optional, pixel, text},
};
use wasm_bindgen::prelude::*;
use waybake::{Coordinates, Properties, PropertyValue, internal::ranges::DEEPEST_PROPERTY, names};
use waybake_baker::{
    BakeOptions, GridOptions, Level, LevelLink, PresetOptions, ProfileOptions, Shape, Terrain, TileLayout,
};

const LEVEL_KEYS: &str = "width height floors tileSize tileLayout walls openings terrain slowGround zones doors links \
                          ledges markers floorName otherFloors ramps";

pub fn read_level(given: &JsValue) -> Result<Level> {
    let mut level = read_floor(given)?;
    for floor in list(given, "otherFloors")? {
        if !list(&floor, "otherFloors")?.is_empty() {
            return Err(invalid("otherFloors", "listed in the level itself, and not in one of them"));
        }
        level.add_floor(required(&floor, "floorName", text)?, read_floor(&floor)?);
    }
    Ok(level)
}

fn read_floor(given: &JsValue) -> Result<Level> {
    expect_keys(given, LEVEL_KEYS)?;
    let mut level = if field(given, "floors")?.is_undefined() {
        Level::new(required(given, "width", number)?, required(given, "height", number)?)
    } else {
        Level::with_floors(list(given, "floors")?.iter().map(shape).collect::<Result<Vec<_>>>()?)
    };
    if let Some([width, height]) = optional(given, "tileSize", size)? {
        level.set_tile_size(width, height);
    }
    if let Some(layout) = optional(given, "tileLayout", tile_layout)? {
        level.set_tile_layout(layout);
    }
    let shape_of = |item: &JsValue| shape(&field(item, "shape")?);
    if let Some(name) = optional(given, "floorName", text)? {
        level.set_floor_name(name);
    }
    for item in list(given, "ramps")? {
        level.add_ramp(shape_of(&item)?, required(&item, "toFloor", text)?);
    }
    for item in list(given, "walls")? {
        level.add_wall(shape(&item)?);
    }
    for item in list(given, "openings")? {
        level.add_opening(shape(&item)?);
    }
    for item in list(given, "terrain")? {
        let terrain = required(&item, "cost", cost)?.map_or(Terrain::blocked(), Terrain::costing);
        level.add_terrain(shape_of(&item)?, optional(&item, "name", text)?.into_iter().fold(terrain, Terrain::named));
    }
    for item in list(given, "slowGround")? {
        level.add_slow_ground(shape_of(&item)?, required(&item, "speed", number)?);
    }
    for item in list(given, "zones")? {
        level.add_zone_with(required(&item, "name", text)?, shape_of(&item)?, properties(&item)?);
    }
    for item in list(given, "doors")? {
        level.add_door_with(required(&item, "name", text)?, shape_of(&item)?, is_open(&item)?, properties(&item)?);
    }
    for item in list(given, "links")? {
        level.add_link(link(&item)?);
    }
    for item in list(given, "ledges")? {
        let ways = required(&item, "ways", |list, what| each(list, what, |way, _| ends(way)))?;
        level.add_ledge(shape_of(&item)?, ways);
    }
    for item in list(given, "markers")? {
        let class = optional(&item, "class", text)?.unwrap_or_default();
        level.add_marker_with(
            required(&item, "name", text)?,
            class,
            required(&item, "points", pixels)?,
            properties(&item)?,
        );
    }
    Ok(level)
}

pub fn read_options(given: &JsValue) -> Result<BakeOptions> {
    expect_keys(given, "radius profiles presets grid coordinates compact memoryLimit openGroundSpacing")?;
    let (radius, profiles) = (optional(given, "radius", number)?.unwrap_or(0.0), list(given, "profiles")?);
    let mut options = if profiles.is_empty() { BakeOptions::for_radius(radius) } else { BakeOptions::new() };
    for item in profiles {
        options = options.profile(profile(&item, radius)?);
    }
    for item in list(given, "presets")? {
        options = options.preset(preset(&item)?);
    }
    options = optional(given, "grid", grid)?.into_iter().fold(options, BakeOptions::grid);
    options = optional(given, "coordinates", coordinates)?.into_iter().fold(options, BakeOptions::coordinates);
    options = optional(given, "memoryLimit", count)?.into_iter().fold(options, BakeOptions::memory_limit);
    options = options.compact(is_set(given, "compact")?);
    Ok(optional(given, "openGroundSpacing", number)?.into_iter().fold(options, BakeOptions::open_ground_spacing))
}

fn shape(given: &JsValue) -> Result<Shape> {
    Ok(if let Some(points) = optional(given, "polygon", pixels)? {
        Shape::polygon(points)
    } else if let Some(points) = optional(given, "polyline", pixels)? {
        Shape::polyline(points)
    } else if let Some(outlines) = optional(given, "outlines", |list, what| each(list, what, pixels))? {
        Shape::outlines(outlines)
    } else if let Some(rows) = optional(given, "cells", |list, what| each(list, what, row))? {
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        let holds = |column: u32, row: u32| rows[row as usize].get(column as usize) == Some(&true);
        Shape::cells(columns as u32, rows.len() as u32, required(given, "cellSize", number)?, holds)
    } else {
        let unknown = |_| invalid("shape", "{ x, y, width, height }, or have a polygon, polyline, outlines or cells");
        let [x, y, width, height] =
            ["x", "y", "width", "height"].map(|name| required(given, name, number).map_err(unknown));
        Shape::rectangle(x?, y?, width?, height?)
    })
}

fn link(given: &JsValue) -> Result<LevelLink> {
    expect_keys(given, "name start end toFloor cost isOneWay isOpen properties")?;
    let [start, end] = ends(given)?;
    let link = LevelLink::new(required(given, "name", text)?, start, end);
    let link = link.one_way(is_set(given, "isOneWay")?).open(is_open(given)?).properties(properties(given)?);
    let link = optional(given, "toFloor", text)?.into_iter().fold(link, LevelLink::to_floor);
    Ok(optional(given, "cost", number)?.into_iter().fold(link, LevelLink::cost))
}

fn ends(given: &JsValue) -> Result<[[f64; 2]; 2]> {
    Ok([required(given, "start", pixel)?, required(given, "end", pixel)?])
}

fn properties(owner: &JsValue) -> Result<Properties> {
    Ok(optional(owner, "properties", |given, _| members(given, 0))?.unwrap_or_default())
}

/// `depth` counts the arrays and objects round them. Its limit also ends a circle of references.
fn members(given: &JsValue, depth: usize) -> Result<Properties> {
    if !given.is_object() {
        return Err(invalid("properties", "an object of booleans, numbers, strings, arrays and objects"));
    }
    let entries = entries(given)?.into_iter().filter(|(_, value)| !value.is_null_or_undefined());
    entries.map(|(name, value)| Ok((name, property(&value, depth)?))).collect()
}

fn property(given: &JsValue, depth: usize) -> Result<PropertyValue> {
    Ok(if let Some(number) = given.as_f64() {
        let whole = number as i64;
        if whole as f64 == number { whole.into() } else { number.into() }
    } else if let Some(plain) = given.as_bool().map(PropertyValue::from).or(given.as_string().map(Into::into)) {
        plain
    } else if depth == DEEPEST_PROPERTY {
        return Err(invalid("properties", "nested less deeply, and not in a circle"));
    } else if given.is_array() {
        items(given, "properties")?.map(|item| property(&item?, depth + 1)).collect::<Result<Vec<_>>>()?.into()
    } else {
        members(given, depth + 1)?.into()
    })
}

fn profile(given: &JsValue, usual_radius: f64) -> Result<ProfileOptions> {
    expect_keys(given, "name radius costs")?;
    let radius = optional(given, "radius", number)?.unwrap_or(usual_radius);
    let mut profile = ProfileOptions::new(required(given, "name", text)?, radius);
    for (terrain, given) in entries(&field(given, "costs")?)? {
        profile = match cost(&given, "cost")? {
            Some(cost) => profile.cost(terrain, cost),
            None => profile.block(terrain),
        };
    }
    Ok(profile)
}

/// A key that is not known goes on as it is, for the bake to name.
fn preset(given: &JsValue) -> Result<PresetOptions> {
    let (mut preset, keys) = (PresetOptions::new(required(given, "name", text)?), names::preset_keys());
    for (key, value) in members(given, 0)?.iter().filter(|&(key, _)| key != "name") {
        let known = keys.iter().copied().find(|known| names::camel_case(known) == key);
        preset = preset.set(known.unwrap_or(key), value.clone());
    }
    Ok(preset)
}

fn grid(given: &JsValue, _: &'static str) -> Result<GridOptions> {
    expect_keys(given, "cell divisions tolerance")?;
    let grid = GridOptions::new().tolerance(optional(given, "tolerance", number)?.unwrap_or(0.0));
    let grid = grid.divisions(optional(given, "divisions", count)?.unwrap_or(1));
    if is_tile(&field(given, "cell")?) {
        return Ok(grid.tiles());
    }
    Ok(optional(given, "cell", size)?.map_or(grid, |[width, height]| grid.cell(width, height)))
}

fn count(value: &JsValue, what: &'static str) -> Result<u32> {
    let whole = value.as_f64().filter(|number| *number >= 1.0 && number.fract() == 0.0);
    whole.map(|number| number as u32).ok_or_else(|| invalid(what, "a whole number above 0"))
}

pub fn is_tile(cell: &JsValue) -> bool {
    cell.as_string().is_some_and(|word| word == "tile")
}

fn tile_layout(given: &JsValue, _: &'static str) -> Result<TileLayout> {
    let (width, height) = (required(given, "width", number)?, required(given, "height", number)?);
    let layout = match &*required(given, "orientation", text)? {
        "isometric" => TileLayout::isometric(width, height, required(given, "top", pixel)?),
        "staggered" => TileLayout::staggered(width, height),
        "hexagonal" => TileLayout::hexagonal(width, height, required(given, "side", number)?),
        _ => return Err(invalid("orientation", r#""isometric", "staggered" or "hexagonal""#)),
    };
    Ok(layout.along_x(is_set(given, "alongX")?).shifts_even(is_set(given, "shiftsEven")?))
}

fn coordinates(given: &JsValue, _: &'static str) -> Result<Coordinates> {
    expect_keys(given, "origin scale stretch yUp")?;
    Ok(Coordinates::default()
        .with_origin(optional(given, "origin", pixel)?.unwrap_or_default())
        .with_scale(optional(given, "scale", number)?.unwrap_or(1.0))
        .with_stretch(optional(given, "stretch", number)?.unwrap_or(1.0))
        .with_y_up(is_set(given, "yUp")?))
}

/// `None` where it is blocked.
fn cost(value: &JsValue, what: &'static str) -> Result<Option<f64>> {
    match value.as_string().as_deref() {
        Some("blocked") => Ok(None),
        _ => value.as_f64().map(Some).ok_or_else(|| invalid(what, r#"a number or "blocked""#)),
    }
}

fn size(value: &JsValue, _: &'static str) -> Result<[f64; 2]> {
    match value.as_f64() {
        Some(side) => Ok([side; 2]),
        None => Ok([required(value, "width", number)?, required(value, "height", number)?]),
    }
}

fn is_open(given: &JsValue) -> Result<bool> {
    Ok(optional(given, "isOpen", flag)?.unwrap_or(true))
}

fn row(cells: &JsValue, what: &'static str) -> Result<Vec<bool>> {
    items(cells, what)?.map(|cell| Ok(cell?.is_truthy())).collect()
}

fn pixels(list: &JsValue, what: &'static str) -> Result<Vec<[f64; 2]>> {
    each(list, what, pixel)
}

type Reader<T> = fn(&JsValue, &'static str) -> Result<T>;

fn each<T>(list: &JsValue, what: &'static str, read: Reader<T>) -> Result<Vec<T>> {
    items(list, what)?.map(|item| read(&item?, what)).collect()
}

fn required<T>(object: &JsValue, name: &'static str, read: Reader<T>) -> Result<T> {
    read(&field(object, name)?, name)
}

/// A list that may be left out.
fn list(object: &JsValue, name: &'static str) -> Result<Vec<JsValue>> {
    Ok(optional(object, name, |list, what| items(list, what)?.collect())?.unwrap_or_default())
}
