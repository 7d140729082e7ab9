//! A crowd to bytes and back.
//!
//! What lasts is written as records (`record`), from which any release can make a crowd that carries on (`revive`). The
//! release that wrote them then lays its working state over that (`working`), and so goes on bit for bit.

mod checksum;
mod orders;
mod record;
mod revive;
mod settings;
mod working;

pub use checksum::checksum;

use crate::crowd::{simulation::Simulation, validate};
use crate::format::RestoreError;
use crate::format::save::crowd::{CrowdData, LASTING, Things, WORKING};
use crate::format::save::{Kind, SaveReader, SaveWriter};
use crate::map::MapState;

/// What is wrong with a save whose checksums hold.
type Fault = &'static str;

pub fn save(crowd: &Simulation, map: &MapState, things: Things, kind: Kind) -> Vec<u8> {
    let mut writer = SaveWriter::new(kind, map.bake);
    writer.add_compact(LASTING, &record::crowd(crowd, things));
    writer.add_bytes(WORKING, |bytes| working::pack(crowd, bytes));
    writer.finish()
}

pub fn restore(map: &MapState, things: Things, bytes: &[u8], kind: Kind) -> Result<Simulation, RestoreError> {
    let reader = SaveReader::open(bytes, kind)?;
    reader.check_level(map.bake)?;
    let record: CrowdData = reader.required_compact(LASTING)?;
    if record.things.doors > things.doors || record.things.links > things.links || record.things.zones > things.zones {
        return Err(RestoreError::OtherMap { cause: "it had more doors, links or zones: restore the map first" });
    }
    let mut crowd = revive::crowd(map, record).map_err(RestoreError::damaged)?;
    if let Some(packed) = reader.bytes(WORKING).and_then(working::of_this_release) {
        working::unpack(&mut crowd, map, things, packed).map_err(RestoreError::damaged)?;
    }
    match validate::broken_rule(&crowd, map) {
        Some(broken) => Err(RestoreError::damaged(broken.to_string())),
        None => Ok(crowd),
    }
}
