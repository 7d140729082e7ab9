//! The obstacles and doors that a game has placed, by id and by where they are. A copy shares them with the original.

use crate::{
    base::{DoorId, ObstacleId},
    format::{Outlines, save::SolidData},
    geometry::{Bounds, Point, Quilt, Squares, edges},
    walls::{PlacedWalls, WallOwner},
};
use std::sync::Arc;

/// A run of the list of solids is split in two when it has this many. An edit copies one run.
const LONGEST_RUN: usize = 128;
/// The side of the squares by which solids are found is that of a plot, doubled this many times.
const COARSER: u32 = 2;

#[derive(Clone, Debug)]
pub struct Solid {
    pub owner: WallOwner,
    /// Holds all that it keeps any profile from.
    pub bounds: Bounds,
    pub shape: Arc<SolidData>,
}

#[derive(Clone, Debug)]
pub struct Solids {
    /// In the order of their owners. No run is empty.
    runs: Vec<Arc<Vec<Solid>>>,
    by_place: Quilt<Vec<Solid>>,
    pub walls: PlacedWalls,
}

impl Solid {
    pub fn new(shape: Arc<SolidData>) -> Solid {
        let owner = match shape.is_obstacle {
            true => WallOwner::Obstacle(ObstacleId(shape.id)),
            false => WallOwner::Door(DoorId(shape.id as u32)),
        };
        let bounds = shape.grown.iter().fold(bounds_of(&shape.rings), |whole, grown| whole.union(bounds_of(grown)));
        Solid { owner, bounds, shape }
    }

    pub fn rings(&self) -> impl Iterator<Item = &[Point]> + Clone {
        self.shape.rings.iter().map(|ring| &ring[..])
    }

    fn walls(&self) -> impl Iterator<Item = [Point; 2]> {
        self.rings().flat_map(edges).map(|[from, to]| [to, from])
    }
}

pub fn bounds_of(outlines: &Outlines) -> Bounds {
    Bounds::around(outlines.iter().flat_map(|ring| ring.iter().copied()))
}

impl Solids {
    /// `squares` are those of the plots.
    pub fn new(squares: Squares) -> Solids {
        let by_place = Quilt::new(Squares::over(squares.whole(), squares.shift() + COARSER));
        Solids { runs: Vec::new(), by_place, walls: PlacedWalls::new(squares) }
    }

    /// The doors and then the obstacles, each in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = &Solid> {
        self.runs.iter().flat_map(|run| run.iter())
    }

    /// Those whose bounds meet a box on the map, each once.
    pub fn meeting(&self, bounds: Bounds) -> impl Iterator<Item = &Solid> {
        self.by_place.within(bounds).flat_map(move |(square, solids)| {
            let is_first =
                move |solid: &Solid| self.by_place.squares.nearest(solid.bounds.intersection(bounds).min) == square;
            solids.iter().filter(move |solid| solid.bounds.meets(bounds) && is_first(solid))
        })
    }

    pub fn get(&self, owner: WallOwner) -> Option<&Solid> {
        let [run, index] = cfg!(feature = "full").then(|| self.place_of(owner))?;
        self.runs.get(run)?.get(index).filter(|solid| solid.owner == owner)
    }

    /// The run and the index at which an owner's solid is, or would be.
    fn place_of(&self, owner: WallOwner) -> [usize; 2] {
        let run = self.runs.partition_point(|run| run[0].owner <= owner).saturating_sub(1);
        [run, self.runs.get(run).map_or(0, |run| run.partition_point(|solid| solid.owner < owner))]
    }

    /// Its owner has none yet.
    pub fn add(&mut self, solid: Solid) {
        solid.walls().for_each(|wall| self.walls.add(wall, solid.owner));
        for square in self.by_place.squares.within(solid.bounds) {
            let solids = self.by_place.get_mut(square);
            solids.insert(solids.partition_point(|other| other.owner < solid.owner), solid.clone());
        }
        let [run, index] = self.place_of(solid.owner);
        self.runs.resize(self.runs.len().max(1), Arc::default());
        let solids = Arc::make_mut(&mut self.runs[run]);
        solids.insert(index, solid);
        if solids.len() >= LONGEST_RUN {
            let later = solids.split_off(LONGEST_RUN / 2);
            self.runs.insert(run + 1, Arc::new(later));
        }
    }

    pub fn remove(&mut self, owner: WallOwner) -> Option<Solid> {
        self.get(owner)?;
        let [run, index] = self.place_of(owner);
        let solid = Arc::make_mut(&mut self.runs[run]).remove(index);
        self.runs.retain(|run| !run.is_empty());
        solid.walls().for_each(|wall| self.walls.remove(wall, owner));
        for square in self.by_place.squares.within(solid.bounds) {
            self.by_place.get_mut(square).retain(|other| other.owner != owner);
        }
        Some(solid)
    }

    pub fn heap_bytes(&self) -> usize {
        let of_solid = |Solid { shape, .. }: &Solid| {
            let outlines = shape.grown.iter().chain([&shape.rings]).map(outline_bytes).sum::<usize>();
            size_of::<Solid>() + size_of::<SolidData>() + shape.outline.heap_bytes() + outlines
        };
        let indices = self.by_place.heap_bytes(|solids| size_of_val(&solids[..])) + self.walls.heap_bytes();
        self.iter().map(of_solid).sum::<usize>() + indices
    }
}

pub fn outline_bytes(outlines: &Outlines) -> usize {
    outlines.heap_bytes() + outlines.iter().map(|ring| ring.heap_bytes()).sum::<usize>()
}
