//! A loaded map: its things, its doors and links, and its coordinates.

use crate::{
    error::{Result, invalid},
    input::{expect_keys, field, flag, pixel, point, text},
    output::ToJs,
    things::Things,
};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use waybake::{FloorId, NavMap, ProfileId, Route, internal};

/// Those of all queries, since a game may give one object to several.
const QUERY_OPTIONS: &str = "profile floor goalFloor snap partial range grid weight cellByCell byTile payOnEntering \
                             blocked passOnly keys opensDoors extraCosts distance";

#[wasm_bindgen]
#[derive(Clone)]
pub struct RawMap {
    pub(crate) map: NavMap,
    pub(crate) things: Rc<Things>,
}

#[wasm_bindgen(js_name = loadMap)]
pub fn load_map(bytes: &[u8]) -> Result<RawMap> {
    let map = NavMap::from_bytes(bytes)?;
    Ok(RawMap { things: Rc::new(Things::of(&map)), map })
}

#[wasm_bindgen]
impl RawMap {
    #[wasm_bindgen(js_name = clone)]
    pub fn duplicate(&self) -> RawMap {
        self.clone()
    }

    pub fn description(&self) -> JsValue {
        self.things.describe()
    }

    pub fn profile(&self, name: &JsValue) -> Result<JsValue> {
        Ok(self.things.profile(self.map.profile(&text(name, "name")?)?))
    }

    pub fn floor(&self, name: &JsValue) -> Result<JsValue> {
        Ok(self.things.floor(self.map.floor(&text(name, "name")?)?))
    }

    pub fn door(&self, name: &JsValue) -> Result<JsValue> {
        Ok(self.things.door(self.map.door(&text(name, "name")?)?))
    }

    pub fn link(&self, name: &JsValue) -> Result<JsValue> {
        Ok(self.things.link(self.map.link(&text(name, "name")?)?))
    }

    pub fn zone(&self, name: &JsValue) -> Result<JsValue> {
        Ok(self.things.zone(self.map.zone(&text(name, "name")?)?))
    }

    #[wasm_bindgen(js_name = markerIndex)]
    pub fn marker_index(&self, name: &JsValue) -> Result<usize> {
        let marker = self.map.marker(&text(name, "name")?)?;
        Ok(self.map.markers().iter().take_while(|other| !std::ptr::eq(*other, marker)).count())
    }

    #[wasm_bindgen(js_name = isDoorOpen)]
    pub fn is_door_open(&self, door: &JsValue) -> Result<bool> {
        Ok(self.map.is_door_open(self.things.door_id(&self.map, door)?))
    }

    #[wasm_bindgen(js_name = setDoorOpen)]
    pub fn set_door_open(&mut self, door: &JsValue, open: &JsValue) -> Result<()> {
        Ok(self.map.set_door_open(self.things.door_id(&self.map, door)?, flag(open, "door's state")?)?)
    }

    #[wasm_bindgen(js_name = isLinkOpen)]
    pub fn is_link_open(&self, link: &JsValue) -> Result<bool> {
        Ok(self.map.is_link_open(self.things.link_id(&self.map, link)?))
    }

    #[wasm_bindgen(js_name = setLinkOpen)]
    pub fn set_link_open(&mut self, link: &JsValue, open: &JsValue) -> Result<()> {
        Ok(self.map.set_link_open(self.things.link_id(&self.map, link)?, flag(open, "link's state")?)?)
    }

    pub fn blocks(&self, route: &[f64]) -> Result<bool> {
        Ok(self.map.blocks(&unpack(route)?))
    }

    #[wasm_bindgen(js_name = toGame)]
    pub fn to_game(&self, at: &JsValue) -> Result<JsValue> {
        Ok(self.map.coordinates().to_game(pixel(at, "pixel")?).to_js())
    }

    #[wasm_bindgen(js_name = toPixels)]
    pub fn to_pixels(&self, position: &JsValue) -> Result<JsValue> {
        let [x, y] = self.map.coordinates().to_pixels(point(position, "position")?);
        Ok(object! { x: x, y: y })
    }
}

impl RawMap {
    pub(crate) fn profile_id(&self, profile: &JsValue) -> Result<ProfileId> {
        self.things.profile_id(&self.map, profile)
    }

    pub(crate) fn floor_id(&self, floor: &JsValue) -> Result<Option<FloorId>> {
        self.things.floor_id(&self.map, floor)
    }

    /// The map as it is on a floor, or on the first if none is given.
    pub(crate) fn on(&self, floor: &JsValue) -> Result<NavMap> {
        Ok(self.map.on_floor(self.floor_id(floor)?.unwrap_or_default())?)
    }

    /// The map on the floor that a query's options name, and their profile.
    pub(crate) fn query(&self, options: &JsValue) -> Result<(NavMap, ProfileId)> {
        if options.is_undefined() {
            return Ok((self.map.clone(), ProfileId::default()));
        } else if options.is_string() {
            // A name given in place of the options must not fall back on the first profile.
            return Err(invalid("options", "an object, such as { profile }"));
        }
        expect_keys(options, QUERY_OPTIONS)?;
        Ok((self.on(&field(options, "floor")?)?, self.profile_id(&field(options, "profile")?)?))
    }
}

pub fn unpack(route: &[f64]) -> Result<Route> {
    internal::bindings::unpack_route(route).ok_or_else(|| invalid("route", "one that a map has found"))
}
