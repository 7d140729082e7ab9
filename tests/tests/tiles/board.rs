//! A crowd on tiles, which checks at every step that no two share a tile, swap, or leave the lines between centres.

use std::collections::{BTreeMap, BTreeSet};
use waybake::internal::inspect::validate_crowd;
use waybake::{Crowd, Event, FloorId, GridSteps, MoverId, MoverSettings, NavMap, Order, Status};
use waybake_baker::{BakeOptions, GridOptions, Level, Shape, bake};

pub const TILE: f32 = 32.0;
pub const TICK: f32 = 1.0 / 60.0;

pub type Tile = [i32; 2];

pub fn stepper() -> MoverSettings {
    MoverSettings::new(12.0, 128.0).with_grid_steps(Some(GridSteps::Four))
}

pub fn centre(tile: Tile) -> [f32; 2] {
    tile.map(|index| (index as f32 + 0.5) * TILE)
}

/// `#` is a wall.
pub fn level(picture: &str) -> Level {
    let rows: Vec<_> = picture.split_whitespace().map(str::as_bytes).collect();
    let is_open = |column: u32, row: u32| rows[row as usize][column as usize] != b'#';
    let mut level = Level::with_floors([Shape::cells(rows[0].len() as u32, rows.len() as u32, TILE.into(), is_open)]);
    level.set_tile_size(TILE.into(), TILE.into());
    level
}

pub fn square(tile: Tile) -> Shape {
    let [x, y] = tile.map(|index| f64::from(index) * f64::from(TILE));
    Shape::rectangle(x, y, TILE.into(), TILE.into())
}

pub struct Board {
    pub map: NavMap,
    pub crowd: Crowd,
    pub events: Vec<Event>,
    pub seconds: f32,
    tiles: BTreeMap<MoverId, (FloorId, Tile)>,
}

impl Board {
    pub fn new(level: &Level) -> Board {
        let map = bake(level, &BakeOptions::for_radius(12.0).grid(GridOptions::new().tiles())).unwrap().into_map();
        Board { crowd: Crowd::new(&map), map, events: Vec::new(), seconds: 0.0, tiles: BTreeMap::new() }
    }

    pub fn add(&mut self, tile: Tile, settings: MoverSettings) -> MoverId {
        self.crowd.add(&self.map, self.map.grid().unwrap().position(tile), settings).unwrap()
    }

    pub fn send(&mut self, from: Tile, to: Tile, settings: MoverSettings) -> MoverId {
        let mover = self.add(from, settings);
        self.order(mover, Order::go_to(self.map.grid().unwrap().position(to)));
        mover
    }

    pub fn order(&mut self, mover: MoverId, order: Order) {
        self.crowd.order(mover, order).unwrap();
    }

    pub fn tile(&self, mover: MoverId) -> Tile {
        self.map.grid().unwrap().cell_at(self.crowd.state(mover).unwrap().position()).unwrap()
    }

    pub fn status(&self, mover: MoverId) -> Status {
        self.crowd.state(mover).unwrap().status()
    }

    pub fn told(&self, mover: MoverId) -> Vec<&'static str> {
        self.events.iter().filter(|event| event.mover() == mover).map(|event| event.kind().name()).collect()
    }

    #[track_caller]
    pub fn step(&mut self, seconds: f32) {
        self.crowd.step(&self.map, seconds).unwrap();
        self.seconds += seconds;
        validate_crowd(&self.crowd, &self.map).unwrap();
        self.events.extend_from_slice(self.crowd.events());
        let is_locked = |mover| {
            self.crowd.settings(mover).is_ok_and(|own| own.grid_steps().is_some() && own.push_through_after().is_none())
        };
        let locked = self.crowd.movers().filter(|&(mover, _)| is_locked(mover));
        let tiles: BTreeMap<_, _> = locked.map(|(mover, state)| (mover, (state.floor(), self.tile(mover)))).collect();
        assert_eq!(tiles.values().collect::<BTreeSet<_>>().len(), tiles.len(), "two share a tile: {tiles:?}");
        let moves = tiles.iter().filter_map(|(mover, to)| Some([self.tiles.get(mover)?, to]));
        let moves: BTreeSet<_> = moves.filter(|[from, to]| from != to).collect();
        assert!(!moves.iter().any(|&[from, to]| moves.contains(&[to, from])), "two have swapped: {moves:?}");
        self.tiles = tiles;
    }

    #[track_caller]
    pub fn run(&mut self, seconds: f32) {
        (0..(seconds / TICK).round() as usize).for_each(|_| self.step(TICK));
    }

    /// Runs until each has arrived on the centre of its tile, all at once. Returns whether they have within the time.
    #[track_caller]
    pub fn gets_all_to(&mut self, goals: &[(MoverId, Tile)], limit: f32) -> bool {
        let end = self.seconds + limit;
        while self.seconds < end && !goals.iter().all(|&(mover, goal)| self.has_arrived(mover, goal)) {
            self.step(2.0 * TICK);
        }
        self.seconds < end
    }

    pub fn has_arrived(&self, mover: MoverId, goal: Tile) -> bool {
        let state = self.crowd.state(mover).unwrap();
        let [at, centre] = [state.position(), self.map.grid().unwrap().position(goal)];
        state.status() == Status::Arrived
            && state.velocity() == [0.0; 2]
            && (at[0] - centre[0]).hypot(at[1] - centre[1]) < 0.01
    }

    #[track_caller]
    pub fn assert_at_rest(&mut self) {
        let before = self.crowd.positions().to_vec();
        self.run(2.0);
        assert_eq!(self.crowd.positions(), before);
    }
}
