//! A random world that makes random edits, and keeps its own account of them, from which it can be baked afresh.

use crate::{
    levels::*,
    plane::{Point, narrow, rectangle, wide},
};
use fastrand::Rng;
use waybake::{DoorId, LinkId, NavMap, ObstacleId};
use waybake_baker::{
    Added, BakeOptions, GridOptions, Level, LevelLink, MapEdit, NewLink, Paint, ProfileOptions, Shape, Terrain,
};

pub const RADII: [f64; 3] = [0.0, 4.5, 8.0];
/// The last profile wades through water.
const TERRAINS: [(&str, f64); 4] = [("road", 0.8), ("mud", 1.5), ("swamp", 3.0), ("water", f64::INFINITY)];
const WADING: f64 = 2.0;
const LINK_COST: f64 = 60.0;

type Convex = Vec<Point>;

#[derive(Default)]
pub struct World {
    walls: Vec<Convex>,
    digs: Vec<Convex>,
    /// Each with an index into `TERRAINS`.
    baked_terrain: Vec<(Convex, usize)>,
    /// From the bottom up. `None` is plain ground.
    paint: Vec<(Convex, Option<usize>)>,
    /// Each with whether it adds to the zone.
    pub fire: Vec<(Convex, bool)>,
    obstacles: Vec<(Convex, Option<ObstacleId>)>,
    /// By index, each with whether it is open. `None` once it has been removed.
    doors: Vec<Option<(Convex, bool)>>,
    links: Vec<Option<[Point; 2]>>,
}

impl World {
    pub fn random(rng: &mut Rng, has_terrain: bool) -> World {
        let walls = random_walls(rng, 40);
        let patches = random_walls(rng, if has_terrain { 14 } else { 0 });
        World {
            baked_terrain: patches.into_iter().map(|shape| (shape, rng.usize(..TERRAINS.len()))).collect(),
            doors: random_walls(rng, 4).into_iter().map(|shape| Some((shape, rng.bool()))).collect(),
            links: (0..2).map(|_| Some(link_ends(rng, &walls))).collect(),
            walls,
            ..World::default()
        }
    }

    /// The world as it is now, for movers that are this much wider.
    pub fn bake(&self, extra_radius: f64) -> Vec<u8> {
        let mut level = level_of(&self.walls);
        for dig in self.digs.iter().map(|dig| clip(dig, &rectangle(0.0, 0.0, SIDE, SIDE))).filter(|dig| dig.len() > 2) {
            level.add_opening(Shape::polygon(dig));
        }
        let baked = self.baked_terrain.iter().map(|(shape, terrain)| (shape, Some(*terrain)));
        for (shape, index) in baked.chain(self.paint.iter().map(|(shape, terrain)| (shape, *terrain))) {
            level.add_terrain(Shape::polygon(shape.clone()), terrain(index));
        }
        // An opening would take away a wall, but leaves terrain.
        for (shape, _) in &self.obstacles {
            level.add_terrain(Shape::polygon(shape.clone()), Terrain::blocked());
        }
        self.add_fixtures(&mut level);
        let mut options = BakeOptions::new().grid(GridOptions::new());
        for (index, radius) in RADII.into_iter().enumerate() {
            let profile = ProfileOptions::new(index.to_string(), radius + extra_radius);
            options = options.profile(if index == RADII.len() - 1 { profile.cost("water", WADING) } else { profile });
        }
        waybake_baker::bake(&level, &options).unwrap().to_bytes()
    }

    fn add_fixtures(&self, level: &mut Level) {
        for (index, (shape, is_open)) in self.doors.iter().flatten().enumerate() {
            level.add_door(index.to_string(), Shape::polygon(shape.clone()), *is_open);
        }
        for &[start, end] in self.links.iter().flatten() {
            level.add_link(LevelLink::new("", start, end).cost(LINK_COST));
        }
    }

    pub fn is_under_obstacle(&self, point: Point) -> bool {
        self.obstacles.iter().any(|(shape, _)| crate::plane::gap(shape, point, point) < 0.1)
    }

    /// Chooses a door to switch.
    pub fn switch(&mut self, map: &NavMap, rng: &mut Rng) -> Option<(DoorId, bool)> {
        let index = rng.usize(..self.doors.len());
        let (_, is_open) = self.doors[index].as_mut()?;
        *is_open ^= true;
        Some((map.doors().get(index)?.id(), *is_open))
    }

    /// Lists some changes. Call [`World::note`] once they have been made.
    pub fn edit(&mut self, map: &NavMap, rng: &mut Rng, count: usize, may_paint: bool) -> MapEdit {
        let mut edit = MapEdit::new();
        for _ in 0..count {
            let polygon: Vec<[f32; 2]> = random_walls(rng, 1)[0].iter().copied().map(narrow).collect();
            let shape: Convex = polygon.iter().copied().map(wide).collect();
            match rng.u32(0..16) {
                0..4 => {
                    edit.dig(polygon);
                    self.digs.push(shape);
                }
                4..7 => {
                    let index = if may_paint { rng.usize(..TERRAINS.len()) } else { continue };
                    let (name, cost) = TERRAINS[index];
                    let paint = Paint::costing(cost as f32).named(name);
                    let wader = map.profiles()[RADII.len() - 1].id();
                    edit.paint(polygon, &if cost.is_finite() { paint } else { paint.cost_for(wader, WADING as f32) });
                    self.paint.push((shape, Some(index)));
                }
                7 => {
                    edit.clear_paint(polygon);
                    self.paint.push((shape.clone(), None));
                    let shown = self.baked_terrain.iter().map(|(baked, terrain)| (clip(baked, &shape), Some(*terrain)));
                    self.paint.extend(shown.filter(|(part, _)| part.len() > 2));
                }
                8 => {
                    let is_lit = self.fire.is_empty() || rng.bool();
                    _ = if is_lit { edit.paint_zone("fire", polygon) } else { edit.clear_zone("fire", polygon) };
                    self.fire.push((shape, is_lit));
                }
                9..12 => {
                    edit.place_obstacle(polygon);
                    self.obstacles.push((shape, None));
                }
                12 => {
                    edit.add_door("added", polygon, self.doors.len().is_multiple_of(2));
                    self.doors.push(Some((shape, self.doors.len().is_multiple_of(2))));
                }
                13 => {
                    let ends = link_ends(rng, &self.walls);
                    edit.add_link(NewLink::new("added", narrow(ends[0]), narrow(ends[1])).cost(LINK_COST as f32));
                    self.links.push(Some(ends));
                }
                _ => self.remove_something(map, rng, &mut edit),
            }
        }
        edit
    }

    fn remove_something(&mut self, map: &NavMap, rng: &mut Rng, edit: &mut MapEdit) {
        let door: DoorId = map.doors()[rng.usize(..map.doors().len())].id();
        let link: LinkId = map.links()[rng.usize(..map.links().len())].id();
        let obstacle = rng.usize(..=self.obstacles.len());
        match (rng.u32(0..4), self.obstacles.get(obstacle)) {
            (0, _) if self.doors[door.index()].take().is_some() => _ = edit.remove_door(door),
            (1, _) if self.links[link.index()].take().is_some() => _ = edit.remove_link(link),
            (_, Some(&(_, Some(id)))) => {
                edit.remove_obstacle(id);
                self.obstacles.remove(obstacle);
            }
            _ => {}
        }
    }

    pub fn note(&mut self, added: &Added) {
        let unnamed: Vec<_> = self.obstacles.iter_mut().filter(|obstacle| obstacle.1.is_none()).collect();
        assert_eq!(unnamed.len(), added.obstacles().len());
        unnamed.into_iter().zip(added.obstacles()).for_each(|(obstacle, &id)| obstacle.1 = Some(id));
    }
}

fn link_ends(rng: &mut Rng, walls: &[Convex]) -> [Point; 2] {
    [(); 2].map(|()| wide(random_point(rng, walls, 14.0)).map(|value| value + 0.25))
}

fn terrain(index: Option<usize>) -> Terrain {
    match index.map(|index| TERRAINS[index]) {
        None => Terrain::costing(1.0),
        Some((name, cost)) if cost.is_finite() => Terrain::costing(cost).named(name),
        Some((name, _)) => Terrain::blocked().named(name),
    }
}

/// The part of one convex shape that is in another.
fn clip(shape: &[Point], by: &[Point]) -> Convex {
    let side = |a: Point, b: Point, c: Point| (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    let turn = side(by[0], by[1], by[2]).signum();
    (0..by.len()).fold(shape.to_vec(), |shape, index| {
        let height = |point: Point| turn * side(by[index], by[(index + 1) % by.len()], point);
        let mut kept = Vec::new();
        for (&from, &to) in shape.iter().zip(shape.iter().cycle().skip(1)) {
            kept.extend((height(from) >= 0.0).then_some(from));
            if height(from) * height(to) < 0.0 {
                let share = height(from) / (height(from) - height(to));
                kept.push([0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis])));
            }
        }
        kept
    })
}
