//! The records of the section `PRES`.

use super::{list::Text, properties::StoredProperties};
use bincode::{Decode, Encode};

#[derive(Clone, Debug, Encode, Decode)]
pub struct PresetData {
    pub name: Text,
    /// Only what the game has set, by the names of the settings, and in pixels.
    pub values: StoredProperties,
}
