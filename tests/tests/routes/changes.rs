//! Doors, links and obstacles changing at run time, against a fresh bake of the same world.

use crate::{
    levels::*,
    plane::{Point, narrow, rectangle, wide},
};
use fastrand::Rng;
use waybake::{Error, NavMap, ObstacleId, Pathfinder, ProfileId, Route, internal::inspect::validate};
use waybake_baker::{BakeOptions, Level, LevelLink, Obstacles, Shape, Terrain};
use waybake_tests::seeds;

/// A slanted gap beside a placed obstacle may need this much more radius to spare than a baked one, in pixels.
const PLACED_BULGE: f64 = 0.5;

struct World {
    walls: Vec<Vec<Point>>,
    terrain: Vec<(Vec<Point>, f64)>,
    /// Each with whether it is open.
    doors: Vec<(Vec<Point>, bool)>,
    links: Vec<([Point; 2], bool)>,
    obstacles: Vec<(Vec<Point>, ObstacleId)>,
}

impl World {
    fn random(rng: &mut Rng, has_terrain: bool) -> World {
        let walls = random_walls(rng, 30);
        let patches = random_walls(rng, if has_terrain { 12 } else { 0 });
        World {
            terrain: patches.into_iter().map(|shape| (shape, [0.8, 1.5, 3.0][rng.usize(0..3)])).collect(),
            doors: random_walls(rng, 8).into_iter().map(|shape| (shape, rng.bool())).collect(),
            links: (0..3).map(|_| ([(); 2].map(|()| wide(random_point(rng, &walls, 14.0))), true)).collect(),
            obstacles: Vec::new(),
            walls,
        }
    }

    fn solid(&self) -> Vec<Vec<Point>> {
        let closed = self.doors.iter().filter(|door| !door.1).map(|door| &door.0);
        self.walls.iter().chain(closed).chain(self.obstacles.iter().map(|obstacle| &obstacle.0)).cloned().collect()
    }

    fn level(&self, walls: &[Vec<Point>], has_link: impl Fn(usize) -> bool) -> Level {
        let mut level = level_of(walls);
        for (shape, cost) in &self.terrain {
            level.add_terrain(Shape::polygon(shape.clone()), Terrain::costing(*cost));
        }
        for (index, ([start, end], _)) in self.links.iter().enumerate().filter(|(index, _)| has_link(*index)) {
            level.add_link(LevelLink::new(index.to_string(), *start, *end).cost(60.0).one_way(index == 0));
        }
        level
    }

    fn changeable(&self, options: &BakeOptions) -> NavMap {
        let mut level = self.level(&self.walls, |_| true);
        for (index, (shape, is_open)) in self.doors.iter().enumerate() {
            level.add_door(index.to_string(), Shape::polygon(shape.clone()), *is_open);
        }
        baked(&level, options)
    }

    /// The links are those whose ends have at least `room`.
    fn fresh(&self, radius: f64, room: f64) -> NavMap {
        let solid = self.solid();
        let has_link = |index: usize| {
            self.links[index].1 && self.links[index].0.iter().all(|&end| clearance(&solid, end, end) >= room)
        };
        for_radius(&self.level(&solid, has_link), radius)
    }

    fn change(&mut self, map: &mut NavMap, rng: &mut Rng) {
        match rng.u32(0..8) {
            0 | 1 => {
                let index = rng.usize(0..self.doors.len());
                self.doors[index].1 ^= true;
                map.set_door_open(map.door(&index.to_string()).unwrap(), self.doors[index].1).unwrap();
            }
            2 => {
                let index = rng.usize(0..self.links.len());
                self.links[index].1 ^= true;
                map.set_link_open(map.link(&index.to_string()).unwrap(), self.links[index].1).unwrap();
            }
            3 | 4 if !self.obstacles.is_empty() => {
                map.remove_obstacle(self.obstacles.swap_remove(rng.usize(0..self.obstacles.len())).1).unwrap();
            }
            _ => {
                let shape: Vec<_> = random_walls(rng, 1)[0].iter().copied().map(narrow).collect();
                self.obstacles.push((shape.iter().copied().map(wide).collect(), map.place_obstacle(shape).unwrap()));
            }
        }
    }
}

fn cost(route: Result<&Route, Error>) -> f64 {
    route.map_or(f64::INFINITY, |route| route.cost().into())
}

fn assert_changes_match_fresh_bakes(has_terrain: bool, allowed: f64) {
    let (mut pathfinder, mut found, mut broken) = (Pathfinder::new(), 0, 0);
    for seed in seeds(6) {
        let (mut rng, radius) = (Rng::with_seed(seed), [0.0, 4.5, 8.0][seed as usize % 3]);
        let mut world = World::random(&mut rng, has_terrain);
        let options = BakeOptions::for_radius(radius);
        let mut map = world.changeable(&if seed % 4 == 3 { options.open_ground_spacing(100.0) } else { options });
        let mut held: Vec<Route> = Vec::new();
        for step in 0..14 {
            world.change(&mut map, &mut rng);
            assert_eq!(validate(&map), Ok(()), "seed {seed}, step {step}");
            let solid = world.solid();
            for route in held.drain(..) {
                let has_links = route.links().iter().all(|taken| map.is_link_open(taken.link()));
                let spare = route_clearance(&solid, &route) - radius;
                assert!(map.blocks(&route) || (has_links && spare > -0.1), "seed {seed}, step {step}: {route:?}");
                assert!(!map.blocks(&route) || !has_links || spare < 0.02, "seed {seed}, step {step}: {route:?}");
                broken += usize::from(map.blocks(&route));
            }
            let fresh = world.fresh(radius, 0.0);
            let wider = if radius > 0.0 { world.fresh(radius + PLACED_BULGE, radius) } else { fresh.clone() };
            for _ in 0..12 {
                let [start, goal] = [(); 2].map(|()| random_point(&mut rng, &solid, radius + PLACED_BULGE));
                let case = format!("seed {seed}, step {step}, {start:?} to {goal:?}");
                let [least, most] = [&fresh, &wider].map(|map| cost(pathfinder.route(map, start, goal)));
                let route = pathfinder.route(&map, start, goal);
                let paid = cost(route.clone());
                assert!(
                    paid >= least / allowed - 0.3 && paid <= most * allowed + 0.3,
                    "{case}: {paid}, not {least} to {most}: {route:?}, not {:?}",
                    fresh.route(start, goal)
                );
                if let Ok(route) = route {
                    assert!(route_clearance(&solid, route) > radius - 0.05, "{case}: {route:?}");
                    held.push(route.clone());
                    found += 1;
                }
            }
        }
    }
    assert!(found > 300 && broken > 10, "{found} routes, of which {broken} were broken");
}

#[test]
fn changes_on_plain_ground_give_the_routes_of_a_fresh_bake() {
    assert_changes_match_fresh_bakes(false, 1.02);
}

#[test]
fn changes_on_terrain_give_the_routes_of_a_fresh_bake() {
    assert_changes_match_fresh_bakes(true, 1.04);
}

#[test]
fn removing_every_obstacle_restores_the_baked_mesh() {
    let triangles = |map: &NavMap| format!("{:?}", waybake::internal::inspect::mesh(map, ProfileId::default()));
    for seed in seeds(6) {
        let mut rng = Rng::with_seed(seed);
        let baked = for_radius(&level_of(&random_walls(&mut rng, 40)), [0.0, 5.0][seed as usize % 2]);
        let mut map = baked.clone();
        let shapes = random_walls(&mut rng, 12);
        let mut placed: Vec<_> =
            shapes.into_iter().map(|shape| map.place_obstacle(shape.into_iter().map(narrow)).unwrap()).collect();
        assert_ne!(triangles(&map), triangles(&baked));
        rng.shuffle(&mut placed);
        placed.into_iter().for_each(|obstacle| map.remove_obstacle(obstacle).unwrap());
        assert!(triangles(&map) == triangles(&baked), "seed {seed}");
    }
}

const TWO_DOORS: [&str; 5] = ["...#...", "...a...", "...#...", "...#...", "...b..."];

fn two_doors(radius: f64) -> NavMap {
    let mut level = drawn(&TWO_DOORS);
    level.add_door("a", cells(&TWO_DOORS, 'a'), true).add_door("b", cells(&TWO_DOORS, 'b'), true);
    for_radius(&level, radius)
}

#[test]
fn a_route_lists_its_doors_and_goes_round_a_closed_one() {
    for radius in [0.0, 8.0] {
        let mut map = two_doors(radius);
        let [a, b] = ["a", "b"].map(|name| map.door(name).unwrap());
        let direct = map.route(centre(0, 1), centre(6, 1)).unwrap();
        assert_eq!((direct.doors(), direct.length()), (&[a][..], 96.0));
        map.set_door_open(a, false).unwrap();
        let round = map.route(centre(0, 1), centre(6, 1)).unwrap();
        assert_eq!(round.doors(), [b]);
        assert!(map.blocks(&direct) && !map.blocks(&round));
        map.set_door_open(b, false).unwrap();
        assert!(map.blocks(&round), "a route that hugs the door post is blocked too");
        assert_eq!(map.route(centre(0, 1), centre(6, 1)), Err(Error::Unreachable));
    }
}

#[test]
fn a_clone_keeps_its_own_doors() {
    let ours = two_doors(4.0);
    let mut theirs = ours.clone();
    ours.doors().iter().for_each(|door| theirs.set_door_open(door.id(), false).unwrap());
    assert!(ours.route(centre(0, 1), centre(6, 1)).is_ok());
    assert!(theirs.route(centre(0, 1), centre(6, 1)).is_err());
}

#[test]
fn a_game_can_ask_whether_a_building_would_cut_the_way() {
    let mut map = two_doors(4.0);
    let [over_a, over_b] =
        [16.0, 64.0].map(|y| rectangle(48.0, y, 16.0, 16.0).into_iter().map(narrow).collect::<Vec<_>>());
    let separates = |map: &NavMap| map.would_separate(over_a.clone(), ProfileId::default(), centre(0, 1), centre(6, 1));
    assert_eq!(separates(&map), Ok(false));
    map.place_obstacle(over_b).unwrap();
    assert_eq!(separates(&map), Ok(true));
    assert_eq!(map.obstacles().count(), 1);
}

#[test]
fn a_failed_change_leaves_the_map_as_it_was() {
    let mut map = two_doors(4.0);
    let gone = map.place_obstacle([[1.0, 1.0], [9.0, 1.0], [9.0, 9.0]]).unwrap();
    map.remove_obstacle(gone).unwrap();
    let route = map.route(centre(0, 1), centre(6, 1));
    let message = |result: Result<ObstacleId, Error>| result.unwrap_err().to_string();
    assert_eq!(
        message(map.place_obstacle([[0.0, 0.0], [f32::NAN, 0.0], [9.0, 9.0]])),
        "the obstacle's outline is not finite"
    );
    assert_eq!(message(map.place_obstacle([[0.0, 0.0], [9.0, 9.0]])), "the obstacle must be a polygon with some area");
    assert!(message(map.place_obstacle([[0.0, 0.0], [1e9, 0.0], [9.0, 9.0]])).contains("within 2,000,000 pixels"));
    assert!(matches!(map.remove_obstacle(gone), Err(Error::UnknownId { kind: "obstacle", .. })));
    assert_eq!(map.door("c").unwrap_err().to_string(), r#"no door is named "c": the map has ["a", "b"]"#);
    assert_eq!(map.route(centre(0, 1), centre(6, 1)), route);
}

#[test]
fn an_obstacle_can_cover_the_whole_map_and_go_again() {
    let mut map = two_doors(4.0);
    let route = map.route(centre(0, 1), centre(6, 1)).unwrap();
    let flood = map.place_obstacle(rectangle(-50.0, -50.0, 300.0, 300.0).into_iter().map(narrow)).unwrap();
    assert!(map.blocks(&route));
    assert_eq!(map.route(centre(0, 1), centre(6, 1)), Err(Error::StartOutside));
    map.remove_obstacle(flood).unwrap();
    assert_eq!(map.route(centre(0, 1), centre(6, 1)).unwrap().points(), route.points());
}

#[test]
fn a_game_can_ask_what_area_has_changed() {
    let mut map = two_doors(0.0);
    let (loaded, door) = (map.revision(), map.door("a").unwrap());
    assert_eq!(map.changed_since(loaded).count(), 0);
    map.place_obstacle([[1.0, 1.0], [9.0, 1.0], [9.0, 9.0]]).unwrap();
    let placed = map.revision();
    map.set_door_open(door, false).unwrap();
    let rounded = |map: &NavMap, revision| -> Vec<_> {
        map.changed_since(revision).map(|area| area.map(|corner| corner.map(f32::round))).collect()
    };
    assert_eq!(rounded(&map, loaded), [[[1.0, 1.0], [9.0, 9.0]], [[48.0, 16.0], [64.0, 32.0]]]);
    assert_eq!(rounded(&map, placed), [[[48.0, 16.0], [64.0, 32.0]]]);
    (0..300).for_each(|turn| map.set_door_open(door, turn % 2 == 0).unwrap());
    assert_eq!(rounded(&map, placed), [map.bounds()]);
}
