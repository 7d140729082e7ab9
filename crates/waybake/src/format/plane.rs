//! The record of the section `PLAN`: how the map lies in the plane that all other sections speak of, and which links
//! are part of the ground.

use super::{List, Outlines, Text};
use crate::{
    base::{FloorId, ranges::MAX_COORDINATE, require},
    geometry::{Bounds, FloorRow, Vec2},
};
use bincode::{
    Decode, Encode,
    de::Decoder,
    enc::Encoder,
    error::{DecodeError, EncodeError},
    impl_borrow_decode,
};

/// A blob without the section has the default, in which the plane is the map's own pixels.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct PlaneData {
    /// The factor on y.
    pub stretch: f64,
    /// One for each link. Those past its end are jumps.
    pub link_kinds: List<LinkKindData>,
    pub floors: FloorsData,
    pub ramps: List<RampData>,
}

/// The fields but the first are those of a [`FloorRow`], and count only if there are several floors.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct FloorsData {
    /// Empty for one floor that has the usual name.
    pub floors: List<FloorData>,
    pub left: f64,
    pub pitch: [f64; 2],
    pub gap: f64,
    pub nudge: [f64; 2],
}

/// Its points are given as if it were the first.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct FloorData {
    pub name: Text,
    pub bounds: Bounds,
    pub is_nudged: bool,
    /// From the first floor's tile 0, 0 to its own, if the grid is one of tiles.
    pub tile_shift: [f64; 2],
}

/// Its points are given as if it were on the first floor.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct RampData {
    pub outlines: Outlines,
    /// The one that it was drawn on, and the one that it leads to.
    pub floors: [u32; 2],
}

impl FloorsData {
    /// That of a floor which nobody has named.
    pub const USUAL_NAME: &str = "ground";

    pub fn row(&self) -> FloorRow {
        let FloorsData { ref floors, left, pitch, gap, nudge } = *self;
        if floors.len() > 1 {
            let nudged = floors.iter().zip(0..u128::BITS).map(|(floor, bit)| u128::from(floor.is_nudged) << bit).sum();
            FloorRow { count: floors.len() as u32, left, pitch: pitch.into(), gap, nudge: nudge.into(), nudged }
        } else {
            FloorRow::SINGLE
        }
    }

    /// From the first floor's tile 0, 0 to that of another, both as if on the first floor.
    pub(crate) fn tile_shift(&self, floor: FloorId) -> Vec2 {
        self.floors.get(floor.index()).map_or(Vec2::ZERO, |floor| floor.tile_shift.into())
    }

    fn is_sound(&self) -> bool {
        let FloorRow { count, left, pitch, gap, nudge, nudged } = self.row();
        let is_floor_sound = |FloorData { bounds, tile_shift, .. }: &FloorData| {
            bounds.min.is_in_range()
                && bounds.max.is_in_range()
                && Vec2::from(*tile_shift).length() <= 8.0 * MAX_COORDINATE
        };
        let is_nudge_small = nudge.length() <= FloorRow::LONGEST_NUDGE * gap && nudged & 1 == 0;
        let reach = [left, pitch.x * f64::from(count - 1), pitch.y * f64::from(count - 1)];
        let is_in_order =
            gap > 0.0 && gap <= pitch.x && reach.iter().all(|length| length.abs() <= 4.0 * MAX_COORDINATE);
        (count == 1 || (is_in_order && is_nudge_small)) && self.floors.iter().all(is_floor_sound)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub enum LinkKindData {
    Jump,
    /// It stands for a strip of one-way ground that is this wide, in pixels.
    Ledge {
        width: f64,
    },
    /// It joins the same place on two floors, in the ramp with this index.
    Ramp {
        ramp: u32,
    },
}

impl PlaneData {
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        let is_fit = |kind: &LinkKindData| match *kind {
            LinkKindData::Jump => true,
            LinkKindData::Ledge { width } => width > 0.0 && width.is_finite(),
            LinkKindData::Ramp { ramp } => (ramp as usize) < self.ramps.len(),
        };
        let is_ramp = |RampData { outlines, floors: [own, other] }: &RampData| {
            let mut points = outlines.iter().flat_map(|ring| ring.iter());
            let has_floors = own != other && (*own.max(other) as usize) < self.floors.floors.len();
            has_floors && points.clone().count() >= 3 && points.all(|point| point.is_in_range())
        };
        require(self.floors.is_sound(), "its floors are out of range")?;
        require(self.ramps.iter().all(is_ramp), "a ramp is out of range")?;
        require(self.link_kinds.iter().all(is_fit), "a kind of link is out of range")
    }

    pub(crate) fn link_kind(&self, link: usize) -> LinkKindData {
        self.link_kinds.get(link).filter(|_| cfg!(feature = "full")).copied().unwrap_or(LinkKindData::Jump)
    }
}

impl Default for PlaneData {
    fn default() -> PlaneData {
        PlaneData { stretch: 1.0, link_kinds: List::default(), floors: FloorsData::default(), ramps: List::default() }
    }
}

/// The plane as a field of the level. It takes no bytes there, since it has a section of its own.
#[derive(Clone, Debug, Default)]
pub struct Apart(pub PlaneData);

impl Encode for Apart {
    fn encode<E: Encoder>(&self, _: &mut E) -> Result<(), EncodeError> {
        Ok(())
    }
}

impl<Context> Decode<Context> for Apart {
    fn decode<D: Decoder<Context = Context>>(_: &mut D) -> Result<Apart, DecodeError> {
        Ok(Apart::default())
    }
}

impl_borrow_decode!(Apart);
