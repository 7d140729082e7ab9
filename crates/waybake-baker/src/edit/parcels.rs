//! Choosing the pieces of a mesh that an edit has to make again, so that none of them is ever large.
//!
//! The map is halved again and again into *districts*, each of which holds few baked vertices. While little has changed
//! in a district, its baked leaves are carved as they are. Once something is dug there, or much is built, it is cut out
//! of them, and halved further into *parcels* that each hold few vertices of any kind.

use super::site::{MARGIN, Site, touches};
use std::collections::BTreeMap;
use waybake::internal::{
    edit::{ClusterId, ParcelKey, Place},
    geometry::{Bounds, Point},
};

/// The most baked vertices in a district, unless it is one plot.
const DISTRICT_VERTICES: usize = 48;
/// A district is parcelled out when changes have brought more vertices than this.
const CARVED_VERTICES: usize = 48;
/// The most vertices in a parcel, unless it is one plot. Two become one again at half of that.
const PARCEL_VERTICES: usize = 64;

/// A box of whole plots.
#[derive(Clone, Copy)]
struct Lot {
    key: ParcelKey,
    bounds: Bounds,
}

pub struct Plan<'a> {
    site: Site<'a>,
    /// The parcels as they are to be, in ascending order.
    parcels: Vec<Place>,
    pub removed: Vec<Place>,
    /// The pieces to make, each with its box or the bounds of its baked leaf.
    pub stale: BTreeMap<Place, Bounds>,
}

impl<'a> Plan<'a> {
    pub fn new(site: Site<'a>) -> Plan<'a> {
        let parcels = site.mesh.places().filter(|place| place.is_parcel()).collect();
        Plan { site, parcels, removed: Vec::new(), stale: BTreeMap::new() }
    }

    /// Marks all the pieces that come near some areas.
    pub fn touch(&mut self, areas: impl Iterator<Item = Bounds>) {
        let areas: Vec<Bounds> = areas.map(|area| area.grown(MARGIN)).collect();
        self.touch_districts(self.whole(), &areas);
    }

    /// Visits boxes that together cover some bounds, each with whether it is a parcelled district.
    pub fn districts_in(&self, bounds: Bounds, visit: &mut dyn FnMut(Bounds, bool)) {
        let mut lots = vec![self.whole()];
        while let Some(lot) = lots.pop() {
            match (self.parcels_in(lot).first(), self.halves(lot)) {
                _ if !lot.bounds.meets(bounds) => {}
                (Some(parcel), Some(halves)) if parcel.district != lot.key => lots.extend(halves),
                (parcel, _) => visit(lot.bounds, parcel.is_some()),
            }
        }
    }

    fn touch_districts(&mut self, lot: Lot, areas: &[Bounds]) {
        let areas = within(lot, areas);
        if areas.is_empty() {
            return;
        }
        let is_divided = match self.parcels_in(lot).first() {
            Some(parcel) => parcel.district != lot.key,
            None => self.site.baked_vertices(lot.bounds, DISTRICT_VERTICES) > DISTRICT_VERTICES,
        };
        match self.halves(lot).filter(|_| is_divided) {
            Some(halves) => halves.into_iter().for_each(|half| self.touch_districts(half, &areas)),
            None => self.touch_district(lot, &areas),
        }
    }

    fn touch_district(&mut self, lot: Lot, areas: &[Bounds]) {
        let host = self.parcels_in(lot).first().map(|parcel| parcel.slot);
        // A district that has been parcelled out stays so for as long as anything is left on it.
        let most = if host.is_some() { 0 } else { CARVED_VERTICES };
        let is_parcelled = self.site.added_vertices(lot.bounds, most) > most || self.site.has_moved_walls(lot.bounds);
        let whole = [lot.bounds];
        let areas = if is_parcelled == host.is_some() { areas } else { &whole };
        if !is_parcelled || host.is_none() {
            self.remove_parcels(lot);
            areas.iter().for_each(|&area| self.touch_slots(area));
        }
        if is_parcelled {
            let slot = host.unwrap_or_else(|| self.site.host(lot.bounds));
            self.touch_parcels(lot, areas, Place { parcel: lot.key, slot, district: lot.key });
        }
    }

    fn touch_slots(&mut self, area: Bounds) {
        self.site.mesh.slots_in(area.grown(MARGIN), &mut |slot: ClusterId, patch| {
            if !self.stale.contains_key(&Place::own(slot)) && touches(patch, area) {
                self.stale.insert(Place::own(slot), patch.bounds());
            }
            true
        });
    }

    /// `district` is the place that the whole district would have as one parcel.
    fn touch_parcels(&mut self, lot: Lot, areas: &[Bounds], district: Place) {
        let areas = within(lot, areas);
        if areas.is_empty() {
            return;
        }
        let place = Place { parcel: lot.key, ..district };
        let is_parcel = self.parcels_in(lot) == [place];
        let is_halved = self.parcels_in(lot).first().is_some_and(|parcel| parcel.parcel != lot.key);
        let most = if is_halved { PARCEL_VERTICES / 2 } else { PARCEL_VERTICES };
        let vertices = self.site.added_vertices(lot.bounds, most);
        let is_full = vertices > most || vertices + self.site.baked_vertices(lot.bounds, most) > most;
        match self.halves(lot).filter(|_| is_full) {
            Some(halves) if is_halved => halves.into_iter().for_each(|half| self.touch_parcels(half, &areas, district)),
            Some(halves) => {
                self.remove_parcels(lot);
                halves.into_iter().for_each(|half| self.touch_parcels(half, &[lot.bounds], district));
            }
            None => {
                if !is_parcel {
                    self.remove_parcels(lot);
                    self.parcels.insert(self.parcels.partition_point(|parcel| *parcel < place), place);
                }
                self.stale.insert(place, lot.bounds);
            }
        }
    }

    fn remove_parcels(&mut self, lot: Lot) {
        for place in self.parcels.drain(indices_in(&self.parcels, lot)) {
            self.stale.remove(&place);
            self.removed.push(place);
        }
    }

    fn parcels_in(&self, lot: Lot) -> &[Place] {
        &self.parcels[indices_in(&self.parcels, lot)]
    }

    fn whole(&self) -> Lot {
        Lot { key: ParcelKey::WHOLE, bounds: self.site.squares().whole() }
    }

    /// Cuts across the longer side. `None` for one plot.
    fn halves(&self, Lot { key, bounds: Bounds { min, max } }: Lot) -> Option<[Lot; 2]> {
        let shift = self.site.squares().shift();
        let [columns, rows] = [max.x - min.x, max.y - min.y].map(|side| side >> shift);
        let (end, start) = if columns >= rows {
            let x = min.x + ((columns / 2) << shift);
            (Point { x, ..max }, Point { x, ..min })
        } else {
            let y = min.y + ((rows / 2) << shift);
            (Point { y, ..max }, Point { y, ..min })
        };
        let [first, second] = key.halves();
        let halves = [
            Lot { key: first, bounds: Bounds { min, max: end } },
            Lot { key: second, bounds: Bounds { min: start, max } },
        ];
        (columns.max(rows) > 1).then_some(halves)
    }
}

fn indices_in(parcels: &[Place], lot: Lot) -> std::ops::Range<usize> {
    let keys = lot.key.range();
    parcels.partition_point(|place| place.parcel < *keys.start())
        ..parcels.partition_point(|place| place.parcel <= *keys.end())
}

/// The parts of some areas that are in a lot.
fn within(lot: Lot, areas: &[Bounds]) -> Vec<Bounds> {
    areas.iter().map(|area| area.intersection(lot.bounds)).filter(|part| !part.is_empty()).collect()
}
