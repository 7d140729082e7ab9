//! Once a pathfinder has grown, its queries allocate nothing.

use crate::world::World;
use waybake::{GridSteps, Pathfinder, RouteOptions};

#[test]
fn repeated_queries_allocate_nothing() {
    for seed in [0, 15] {
        let mut world = World::random(seed);
        let points = [(); 6].map(|()| world.walkable());
        let (map, mut pathfinder, snapped) =
            (&world.map, Pathfinder::new(), RouteOptions::new().snap(true).partial(true));
        let mut ask = || {
            for options in [snapped, snapped.range(30.0), snapped.grid(GridSteps::Eight)] {
                for (&start, &goal) in points.iter().zip(&points[1..]) {
                    pathfinder.route_with(map, start, goal, &options).unwrap();
                    pathfinder.is_reachable(map, start, goal, &options).unwrap();
                    pathfinder.cost(map, start, goal, &options).unwrap();
                    pathfinder.route_to_nearest(map, start, [goal, points[0]], &options).unwrap();
                    pathfinder.random_point(map, start, 60.0, 1, &options).unwrap();
                    map.raycast(world.profile, start, goal).unwrap();
                    map.slide(world.profile, start, goal).unwrap();
                }
                pathfinder.route_through(map, points, &options).unwrap();
                pathfinder.area_within(map, points[0], 60.0, &options).unwrap();
            }
        };
        ask();
        ask();
        assert_eq!(allocation_counter::measure(ask).count_total, 0, "seed {seed}");
    }
}
