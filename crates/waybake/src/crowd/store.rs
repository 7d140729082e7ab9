//! The movers, in slots that are reused. A slot's generation tells its present mover from earlier ones.

use super::agent::{Agent, body::Body, settings::MoverSettings, state::MoverId};
use crate::{base::Error, geometry::Vec2};

/// The three lists are indexed by [`MoverId::index`].
#[derive(Clone, Debug, Default)]
pub struct Store {
    pub bodies: Vec<Body>,
    pub agents: Vec<Agent>,
    /// In the game's coordinates.
    pub positions: Vec<[f32; 2]>,
    /// The last is used first.
    pub vacant: Vec<u32>,
    /// How many movers have ever been added.
    pub births: u64,
    /// The movers that are locked to tiles, in ascending order.
    pub tile_locked: Vec<usize>,
}

impl Store {
    /// How many movers there are.
    pub fn len(&self) -> usize {
        self.bodies.len() - self.vacant.len()
    }

    /// The slots that hold a mover.
    pub fn indices(&self) -> impl Iterator<Item = usize> {
        (0..self.bodies.len()).filter(|&index| self.bodies[index].is_present())
    }

    pub fn id(&self, index: usize) -> MoverId {
        MoverId { index: index as u32, generation: self.agents[index].generation }
    }

    /// The slot of a mover, unless it has been removed.
    pub fn find(&self, id: MoverId) -> Option<usize> {
        let is_present = self.bodies.get(id.index()).is_some_and(Body::is_present);
        (is_present && self.id(id.index()) == id).then_some(id.index())
    }

    pub fn index(&self, id: MoverId) -> Result<usize, Error> {
        self.find(id).ok_or(Error::UnknownId { kind: "mover" })
    }

    /// Returns the slot of a new mover, whose body has yet to be tuned.
    pub fn insert(&mut self, position: Vec2, settings: MoverSettings) -> usize {
        let index = self.vacant.pop().map_or(self.bodies.len(), |index| index as usize);
        let generation = self.agents.get(index).map_or(0, |former| former.generation);
        let agent = Agent { birth: self.births, ..Agent::new(generation, position, settings) };
        self.births = self.births.saturating_add(1);
        if index < self.bodies.len() {
            self.bodies[index] = Body::standing_at(index, position);
            self.agents[index] = agent;
        } else {
            self.bodies.push(Body::standing_at(index, position));
            self.agents.push(agent);
            self.positions.push([0.0; 2]);
        }
        index
    }

    pub fn remove(&mut self, index: usize) {
        let agent = &mut self.agents[index];
        *agent = Agent::new(agent.generation.wrapping_add(1), Vec2::ZERO, agent.settings);
        self.bodies[index] = Body::default();
        self.positions[index] = [f32::NAN; 2];
        self.vacant.push(index as u32);
        self.note_locking(index);
    }

    /// To be called when a mover may have been locked to tiles, or set free of them.
    pub fn note_locking(&mut self, index: usize) {
        match (self.tile_locked.binary_search(&index), self.bodies[index].is_tile_locked) {
            (Err(place), true) => self.tile_locked.insert(place, index),
            (Ok(place), false) => _ = self.tile_locked.remove(place),
            _ => {}
        }
    }

    /// The body of the mover that this one chases.
    pub fn quarry_of(&self, index: usize) -> Option<&Body> {
        self.agents[index].errand.quarry().map(|quarry| &self.bodies[quarry.index()])
    }

    /// Whether two movers have been sent to the same point or quarry.
    pub fn are_mates(&self, index: usize, other: usize) -> bool {
        let (agent, mate) = (&self.agents[index], &self.agents[other]);
        match (agent.errand.quarry(), agent.errand.stop()) {
            (Some(quarry), _) => mate.errand.quarry() == Some(quarry),
            (None, Some(stop)) => {
                mate.errand.stop() == Some(stop)
                    && mate.errand.group == agent.errand.group
                    && mate.errand.floor() == agent.errand.floor()
            }
            (None, None) => false,
        }
    }

    /// Whether two mates only have to stand near their target, in no shape.
    pub fn are_one_pack(&self, index: usize, other: usize) -> bool {
        self.are_mates(index, other) && self.agents[index].errand.group == 0
    }

    /// Whether two movers can take each other's spots, so that neither ever has to let the other by to get to its own.
    pub fn can_trade(&self, index: usize, other: usize) -> bool {
        self.are_mates(index, other) && !self.agents[index].errand.keeps_spots
    }
}
