//! Routes over ground of several costs.

use crate::{
    exact::cheapest_from,
    levels::*,
    plane::{Point, between, distance, holds, narrow, rectangle, wide},
};
use fastrand::Rng;
use waybake::{Error, Pathfinder, ProfileId, RouteOptions};
use waybake_baker::{BakeOptions, Level, ProfileOptions, Shape, Terrain};
use waybake_tests::seeds;

struct Land {
    walls: Vec<Vec<Point>>,
    terrain: Vec<(Vec<Point>, f64)>,
}

impl Land {
    fn cost_at(&self, point: Point) -> f64 {
        self.terrain.iter().rev().find(|(shape, _)| holds(shape, point)).map_or(1.0, |terrain| terrain.1)
    }

    /// By short steps. Along a border, the cheaper side counts.
    fn cost_along(&self, from: Point, to: Point, step: f64) -> f64 {
        let length = distance(from, to).max(1e-9);
        let (steps, beside) =
            ((length / step).ceil(), [(from[1] - to[1]) / length * 0.01, (to[0] - from[0]) / length * 0.01]);
        let cost = |index: u32| {
            let [x, y] = between(from, to, (f64::from(index) + 0.5) / steps);
            self.cost_at([x + beside[0], y + beside[1]]).min(self.cost_at([x - beside[0], y - beside[1]]))
        };
        (0..steps as u32).map(cost).sum::<f64>() * length / steps
    }

    /// Ways between the corners of the tiles, in 32 directions. Each is a real way, so none is cheaper than the best.
    fn lattice(&self, radius: f64) -> Vec<Vec<(usize, f64)>> {
        let is_new = |x: i32, y: i32| (2..=3).all(|factor| x % factor != 0 || y % factor != 0);
        let steps: Vec<_> = (-3..=3)
            .flat_map(|x| (0..=3).map(move |y| (x, y)))
            .filter(|&(x, y)| (y > 0 || x > 0) && is_new(x, y))
            .collect();
        let mut ways = vec![Vec::new(); 41 * 41];
        for node in 0..41 * 41 {
            for (x, y) in steps.iter().map(|step| (node as i32 % 41 + step.0, node as i32 / 41 + step.1)) {
                let (from, to) = (corner(node), [x, y].map(|tiles| f64::from(tiles) * TILE));
                if clearance(&self.walls, from, to) >= radius.max(0.05) {
                    let (other, cost) = ((41 * y + x) as usize, self.cost_along(from, to, 1.0));
                    ways[node].push((other, cost));
                    ways[other].push((node, cost));
                }
            }
        }
        ways
    }
}

fn corner(node: usize) -> Point {
    [node % 41, node / 41].map(|tiles| tiles as f64 * TILE)
}

#[test]
fn routes_over_random_terrain_are_cheap_and_state_their_cost() {
    let (mut pathfinder, mut ratios) = (Pathfinder::new(), Vec::new());
    for seed in seeds(4) {
        let (mut rng, radius) = (Rng::with_seed(seed), [0.0, 5.0][seed as usize % 2]);
        let (walls, patches) = (random_walls(&mut rng, 15), random_walls(&mut rng, 30));
        let land = Land {
            walls,
            terrain: patches.into_iter().map(|shape| (shape, [0.5, 0.8, 1.5, 3.0, 5.0][rng.usize(0..5)])).collect(),
        };
        let mut level = level_of(&land.walls);
        for (shape, cost) in &land.terrain {
            level.add_terrain(Shape::polygon(shape.clone()), Terrain::costing(*cost));
        }
        let (map, lattice) = (for_radius(&level, radius), land.lattice(radius));
        let open: Vec<usize> = (0..lattice.len()).filter(|&node| !lattice[node].is_empty()).collect();
        for start in (0..6).map(|_| open[rng.usize(0..open.len())]).collect::<Vec<_>>() {
            let known = cheapest_from(start, lattice.len(), |node| lattice[node].clone());
            let near = open.iter().copied().filter(|&node| distance(corner(node), corner(start)) < 4.0 * TILE);
            for goal in near
                .chain((0..25).map(|_| open[rng.usize(0..open.len())]))
                .filter(|&goal| goal != start && known[goal].is_finite())
            {
                let case = format!("seed {seed}, {:?} to {:?}", corner(start), corner(goal));
                let route = pathfinder.route(&map, narrow(corner(start)), narrow(corner(goal))).expect(&case);
                assert!(route_clearance(&land.walls, route) > radius - 0.05, "{case}");
                let paid: f64 =
                    route.points().windows(2).map(|ends| land.cost_along(wide(ends[0]), wide(ends[1]), 0.1)).sum();
                assert!((paid - f64::from(route.cost())).abs() < 0.005 * paid + 0.5, "{case}: {paid}, {route:?}");
                assert!(
                    paid < known[goal] * 1.04 + 0.5,
                    "{case}: {paid}, where {} is possible: {route:?}",
                    known[goal]
                );
                ratios.push(paid / known[goal]);
            }
        }
    }
    assert!(ratios.len() > 500 && ratios.iter().sum::<f64>() < ratios.len() as f64);
}

#[test]
fn a_route_refracts_at_a_border() {
    let mut level = Level::new(400.0, 400.0);
    level.add_terrain(Shape::rectangle(200.0, 0.0, 200.0, 400.0), Terrain::costing(3.0));
    let route = for_radius(&level, 0.0).route([50.0, 50.0], [350.0, 350.0]).unwrap();
    let by = |y: f64| distance([50.0, 50.0], [200.0, y]) + 3.0 * distance([200.0, y], [350.0, 350.0]);
    let cheapest = (0..4000).map(|tenths| by(f64::from(tenths) / 10.0)).fold(f64::MAX, f64::min);
    assert_eq!(route.points().len(), 3);
    assert!((f64::from(route.cost()) - cheapest).abs() < 0.05, "{route:?}, not {cheapest}");
}

#[test]
fn boats_and_walkers_share_a_map() {
    let mut level = Level::new(300.0, 300.0);
    level.add_terrain(Shape::rectangle(100.0, 0.0, 100.0, 300.0), Terrain::blocked().named("water"));
    level.add_terrain(Shape::rectangle(100.0, 250.0, 100.0, 30.0), Terrain::costing(1.0).named("bridge"));
    let boat = ProfileOptions::new("boat", 10.0).cost("Water", 2.0).block(ProfileOptions::PLAIN_GROUND).block("bridge");
    let map = baked(&level, &BakeOptions::for_radius(5.0).profile(boat));
    assert!(map.route([50.0, 50.0], [250.0, 50.0]).unwrap().points().iter().any(|point| point[1] > 254.0));
    assert_eq!(map.route([96.0, 50.0], [50.0, 50.0]), Err(Error::StartOutside), "water is a wall, radius and all");

    let (mut pathfinder, by_boat) = (Pathfinder::new(), RouteOptions::new().profile(map.profile("boat").unwrap()));
    assert!(
        (pathfinder.route_with(&map, [150.0, 20.0], [150.0, 220.0], &by_boat).unwrap().cost() - 400.0).abs() < 0.01
    );
    assert_eq!(pathfinder.route_with(&map, [150.0, 20.0], [50.0, 20.0], &by_boat), Err(Error::GoalOutside));
    assert_eq!(
        map.profile("ship").unwrap_err().to_string(),
        r#"no profile is named "ship": the map has ["default", "boat"]"#
    );
}

#[test]
fn the_ground_tells_its_terrain_speed_and_zones() {
    let mut level = Level::new(100.0, 100.0);
    let square = |at: f64| Shape::polygon(rectangle(at, at, 40.0, 40.0));
    level
        .add_terrain(square(10.0), Terrain::costing(3.0).named("swamp"))
        .add_terrain(square(30.0), Terrain::costing(0.8));
    level
        .add_slow_ground(square(0.0), 0.5)
        .add_zone("cover", square(5.0))
        .add_zone("trap", square(15.0))
        .add_zone("cover", square(60.0));
    let map = for_radius(&level, 0.0);
    let at = |both: f32| {
        let ground = map.ground_at(ProfileId::default(), [both; 2]).unwrap();
        (ground.terrain(), ground.cost(), ground.speed(), ground.zones().to_vec())
    };
    let [cover, trap] = ["cover", "trap"].map(|name| map.zone(name).unwrap());
    assert_eq!(at(20.0), (Some("swamp"), 3.0, 0.5, vec![cover, trap]));
    assert_eq!(at(48.0), (None, 0.8, 1.0, vec![trap]));
    assert_eq!(at(90.0), (None, 1.0, 1.0, vec![cover]));
}
