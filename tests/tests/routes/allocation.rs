//! Repeated queries allocate nothing.

use crate::{levels::*, plane::wide};
use fastrand::Rng;
use waybake::{Pathfinder, RouteOptions};
use waybake_baker::{LevelLink, Shape, Terrain};

#[test]
fn repeated_queries_allocate_nothing() {
    for has_terrain in [false, true] {
        let mut rng = Rng::with_seed(5);
        let walls = random_walls(&mut rng, 50);
        let mut level = level_of(&walls);
        for (index, shape) in random_walls(&mut rng, 8).into_iter().map(Shape::polygon).enumerate() {
            level.add_link(LevelLink::new(
                "",
                wide(random_point(&mut rng, &walls, 5.0)),
                wide(random_point(&mut rng, &walls, 5.0)),
            ));
            match has_terrain {
                true => level.add_terrain(shape, Terrain::costing(2.0)),
                false => level.add_door(index.to_string(), shape, true),
            };
        }
        let (map, mut pathfinder) = (for_radius(&level, 4.0), Pathfinder::new());
        let queries: Vec<_> = (0..200).map(|_| [(); 2].map(|()| [rng.f32() * 640.0, rng.f32() * 640.0])).collect();
        let options = RouteOptions::new().snap(true).partial(true);
        let mut ask = || {
            queries
                .iter()
                .for_each(|&[start, goal]| assert!(pathfinder.route_with(&map, start, goal, &options).is_ok()))
        };
        assert!(allocation_counter::measure(&mut ask).count_total > 0);
        assert_eq!(allocation_counter::measure(&mut ask).count_total, 0);
    }
}
