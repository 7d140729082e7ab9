//! Saving a map and restoring it, and telling whether and where it has changed.

use crate::{
    error::{Result, invalid},
    map::RawMap,
    output::{ToJs, array},
};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl RawMap {
    pub fn save(&self) -> Vec<u8> {
        self.map.save()
    }

    pub fn restore(&mut self, save: &[u8]) -> Result<()> {
        self.map.restore(save)?;
        self.things = Rc::new(self.things.restored(&self.map));
        Ok(())
    }

    pub fn checksum(&self) -> JsValue {
        self.map.checksum().to_js()
    }

    pub fn revision(&self) -> JsValue {
        self.map.revision().to_js()
    }

    #[wasm_bindgen(js_name = changedSince)]
    pub fn changed_since(&self, high: u32, low: u32, options: &JsValue) -> Result<JsValue> {
        let revision = u64::from(high) << 32 | u64::from(low);
        Ok(array(self.query(options)?.0.changed_since(revision).map(|[min, max]| object! { min: min, max: max })))
    }

    #[wasm_bindgen(js_name = isRemoved)]
    pub fn is_removed(&self, thing: &JsValue) -> Result<bool> {
        if thing.is_string() {
            return Err(invalid("door or link", "given as its object, since a name finds none that has been removed"));
        }
        let of_door = self.things.door_id(&self.map, thing).map(|door| self.map.doors()[door.index()].is_removed());
        of_door.or_else(|_| Ok(self.map.links()[self.things.link_id(&self.map, thing)?.index()].is_removed()))
    }
}
