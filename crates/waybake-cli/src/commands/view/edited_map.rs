//! The baked map with what the user has changed on it: doors, links, buildings, digging and paint.
//!
//! Changes are remembered by name and in pixels, not by id, so that they carry over to the next bake.

use super::strokes::{Brush, Stroke};
use crate::pixels;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use waybake::{NavMap, ObstacleId};
use waybake_baker::Obstacles;

pub struct EditedMap {
    baked: NavMap,
    edited: NavMap,
    /// Whether each door is open, by its name, where that differs from the bake.
    doors: BTreeMap<String, bool>,
    /// The same for links.
    links: BTreeMap<LinkName, bool>,
    /// In the order in which they were made.
    strokes: Vec<Stroke>,
}

/// Several links may have one name.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct LinkName {
    name: String,
    /// How many links of that name come before it.
    earlier: usize,
}

impl EditedMap {
    pub fn new(baked: NavMap) -> EditedMap {
        EditedMap { edited: baked.clone(), baked, doors: BTreeMap::new(), links: BTreeMap::new(), strokes: Vec::new() }
    }

    pub fn map(&self) -> &NavMap {
        &self.edited
    }

    pub fn has_edits(&self) -> bool {
        !self.doors.is_empty()
            || !self.links.is_empty()
            || !self.strokes.is_empty()
            || self.edited.obstacles().next().is_some()
    }

    /// Undoes all edits.
    pub fn restore(&mut self) {
        *self = EditedMap::new(self.baked.clone());
    }

    /// Chooses the floor that is shown, and that edits are on. Says whether there is one of that name: if not, it is the
    /// first.
    pub fn go_to_floor(&mut self, name: &str) -> bool {
        let floor = self.edited.floor(name).ok();
        self.edited.set_floor(floor.unwrap_or_default()).is_ok() && floor.is_some()
    }

    pub fn floor_name(&self) -> &str {
        self.edited.floors()[self.edited.present_floor().index()].name()
    }

    /// Makes the same edits on another bake. Those that no longer apply are left out.
    pub fn carried_over_to(&self, baked: NavMap) -> EditedMap {
        let mut next = EditedMap::new(baked);
        for (name, &open) in &self.doors {
            if next.edited.door(name).and_then(|door| next.edited.set_door_open(door, open)).is_ok() {
                next.doors.insert(name.clone(), open);
            }
        }
        for (key, &open) in &self.links {
            let link = next.baked.links().iter().filter(|link| link.name() == key.name).nth(key.earlier);
            if link.is_some_and(|link| next.edited.set_link_open(link.id(), open).is_ok()) {
                next.links.insert(key.clone(), open);
            }
        }
        for (id, outline) in self.edited.obstacles() {
            let floor = self.edited.obstacle_floor(id).unwrap_or_default();
            if next.go_to_floor(self.edited.floors()[floor.index()].name()) {
                let _ = next.build(&pixels::points(&self.edited, outline));
            }
        }
        for Stroke { outline, brush, floor } in self.strokes.iter().cloned() {
            if next.go_to_floor(&floor) {
                let _ = next.stroke(outline, brush);
            }
        }
        next
    }

    pub fn switch_door(&mut self, index: usize, open: bool) -> Result<()> {
        let door = self.baked.doors().get(index).context("there is no such door")?;
        self.edited.set_door_open(door.id(), open)?;
        remember(&mut self.doors, door.name().to_owned(), open, self.baked.is_door_open(door.id()));
        Ok(())
    }

    pub fn switch_link(&mut self, index: usize, open: bool) -> Result<()> {
        let links = self.baked.links();
        let link = links.get(index).context("there is no such link")?;
        self.edited.set_link_open(link.id(), open)?;
        let earlier = links[..index].iter().filter(|other| other.name() == link.name()).count();
        let key = LinkName { name: link.name().to_owned(), earlier };
        remember(&mut self.links, key, open, self.baked.is_link_open(link.id()));
        Ok(())
    }

    pub fn build(&mut self, outline: &[[f64; 2]]) -> Result<()> {
        let coordinates = self.edited.coordinates();
        self.edited.place_obstacle(outline.iter().map(|&corner| coordinates.to_game(corner)))?;
        Ok(())
    }

    /// Those on the floor that is shown.
    pub fn buildings(&self) -> impl Iterator<Item = (ObstacleId, &[[f32; 2]])> {
        self.edited.obstacles().filter(|&(id, _)| self.edited.obstacle_floor(id) == Ok(self.edited.present_floor()))
    }

    pub fn demolish(&mut self, index: usize) -> Result<()> {
        let (building, _) = self.buildings().nth(index).context("there is no such building")?;
        Ok(self.edited.remove_obstacle(building)?)
    }

    pub fn stroke(&mut self, outline: Vec<[f64; 2]>, brush: Brush) -> Result<()> {
        let stroke = Stroke { outline, brush, floor: self.floor_name().into() };
        stroke.make(&mut self.edited)?;
        self.strokes.push(stroke);
        Ok(())
    }

    /// Those on the floor that is shown.
    pub fn strokes(&self) -> impl Iterator<Item = &Stroke> {
        self.strokes.iter().filter(|stroke| stroke.floor == self.floor_name())
    }

    /// Nothing fills a hole again, so all other edits are made afresh.
    pub fn erase(&mut self, index: usize) -> Result<()> {
        let mut places = (0..self.strokes.len()).filter(|&place| self.strokes[place].floor == self.floor_name());
        let place = places.nth(index).context("there is no such stroke")?;
        self.strokes.remove(place);
        *self = self.carried_over_to(self.baked.clone());
        Ok(())
    }
}

/// Keeps a door's or a link's state only while it differs from the bake's.
fn remember<Name: Ord>(states: &mut BTreeMap<Name, bool>, name: Name, is_open: bool, is_baked_open: bool) {
    if is_open == is_baked_open {
        states.remove(&name);
    } else {
        states.insert(name, is_open);
    }
}
