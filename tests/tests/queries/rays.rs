//! Ray casts and sliding.

use crate::world::{World, baked, between, distance, drawn, steps};
use waybake::{Coordinates, Error, ProfileId};
use waybake_baker::{BakeOptions, Level, Obstacles, Shape, bake};

#[test]
fn a_ray_stops_where_small_steps_first_meet_a_wall() {
    let mut hits = 0;
    for seed in 0..8 {
        let mut world = World::random(seed);
        for _ in 0..150 {
            let (start, goal) = (world.walkable(), world.anywhere());
            let hit = world.map.raycast(world.profile, start, goal).unwrap();
            let case = format!("seed {seed}, {start:?} to {goal:?}: {hit:?}");
            let stop = hit.map_or(goal, |hit| hit.position());
            assert!(world.clearance_along(start, stop) > world.radius - 0.06, "{case}");
            let Some(hit) = hit else { continue };
            hits += 1;
            assert!(steps(stop, goal, 0.02).any(|point| world.clearance(point) < world.radius + 0.01), "{case}");
            assert!(world.clearance(hit.point()).abs() < 0.02, "{case}");
            assert!((distance(start, stop) - hit.distance()).abs() < 0.01, "{case}");
            let off_the_wall = [0, 1].map(|axis| hit.point()[axis] + hit.normal()[axis] * world.radius);
            assert!(distance(off_the_wall, stop) < 0.02, "{case}");
            assert!((0..2).map(|axis| hit.normal()[axis] * (goal[axis] - start[axis])).sum::<f32>() < 0.0, "{case}");
            assert!(world.map.is_walkable(world.profile, stop).unwrap(), "{case}");
        }
    }
    assert!(hits > 500);
}

#[test]
fn a_ray_along_a_route_hits_nothing() {
    for seed in 0..8 {
        let mut world = World::random(seed);
        for _ in 0..50 {
            for pair in world.route(&Default::default()).points().windows(2) {
                assert_eq!(world.map.raycast(world.profile, pair[0], pair[1]), Ok(None), "seed {seed}, {pair:?}");
            }
        }
    }
}

#[test]
fn a_hit_names_its_door_or_obstacle_in_the_coordinates_of_the_game() {
    let mut level = Level::new(100.0, 200.0);
    level.add_door("gate", Shape::rectangle(0.0, 100.0, 100.0, 4.0), false);
    for radius in [0.0, 8.0] {
        let coordinates = Coordinates::default().with_scale(0.5).with_y_up(true);
        let mut map = bake(&level, &BakeOptions::for_radius(radius).coordinates(coordinates)).unwrap().into_map();
        let (profile, gate) = (ProfileId::default(), map.door("gate").unwrap());
        let hit = map.raycast(profile, [25.0, -10.0], [25.0, -1e30]).unwrap().unwrap();
        assert_eq!(
            (hit.door(), hit.obstacle(), hit.point(), hit.normal()),
            (Some(gate), None, [25.0, -50.0], [0.0, 1.0])
        );
        assert!((hit.distance() - (40.0 - radius as f32 / 2.0)).abs() < 1e-3);

        map.set_door_open(gate, true).unwrap();
        let hut = map.place_obstacle([[20.0, -70.0], [30.0, -70.0], [25.0, -80.0]]).unwrap();
        assert_eq!(map.raycast(profile, [25.0, -10.0], [25.0, -90.0]).unwrap().unwrap().obstacle(), Some(hut));
        assert_eq!(map.raycast(profile, [-5.0, -10.0], [25.0, -10.0]), Err(Error::StartOutside));
        assert!(matches!(map.slide(profile, [25.0, -10.0], [f32::NAN, 0.0]), Err(Error::NotFinite { .. })));
    }
}

#[test]
fn a_slide_ends_where_the_mover_fits_and_could_have_walked() {
    for seed in 0..4 {
        let mut world = World::random(seed);
        let mut at = world.walkable();
        for _ in 0..400 {
            let (target, length) = (world.anywhere(), [0.01, 0.7, 3.0, 40.0, 900.0][world.rng.usize(..5)]);
            for _ in 0..8 {
                let goal = between(at, target, length / distance(at, target).max(1.0));
                let next = world.map.slide(world.profile, at, goal).unwrap();
                let case = format!("seed {seed}, {at:?} to {goal:?}: {next:?}");
                assert!(world.clearance(next) > world.radius - 0.04, "{case}");
                assert!(world.cost(at, next) < 1.02 * length + 0.3 * world.radius + 0.1, "{case}");
                if world.clearance_along(at, goal) > world.radius + 0.1 {
                    assert!(distance(next, goal) < 1e-3, "{case}");
                }
                at = next;
            }
        }
    }
}

#[test]
fn a_slide_keeps_the_part_of_a_move_that_is_along_the_wall() {
    for radius in [0.0, 8.0] {
        let (map, edge) = (baked(&Level::new(200.0, 100.0), radius), radius as f32);
        let slide = |start, goal| map.slide(ProfileId::default(), start, goal).unwrap();
        assert!(distance(slide([20.0, 50.0], [120.0, 150.0]), [120.0, 100.0 - edge]) < 0.05);
        assert!(distance(slide([20.0, 50.0], [320.0, 250.0]), [200.0 - edge, 100.0 - edge]) < 0.05);
    }
}

#[test]
fn a_mover_follows_a_slanted_wall_for_thousands_of_frames() {
    let mut level = Level::new(9000.0, 4000.0);
    level.add_wall(Shape::polygon([[0.0, 100.0], [9000.0, 3433.0], [0.0, 4000.0]]));
    for radius in [0.0, 8.0] {
        let (map, mut at) = (baked(&level, radius), [20.0, 90.0]);
        for _ in 0..5000 {
            at = map.slide(ProfileId::default(), at, [at[0] + 1.0, at[1] + 1.0]).unwrap();
        }
        // That is where the whole move, made at once, would be pushed out of the wall.
        assert!((at[0] - (6039.7 + 0.347 * radius as f32)).abs() < 1.0, "radius {radius}: {at:?}");
    }
}

#[test]
fn a_slide_passes_a_gap_as_wide_as_the_mover_and_none_narrower() {
    let level = drawn(&["...##...", "........", "...##..."]);
    for (radius, passes) in [(8.0, true), (8.1, false)] {
        let map = baked(&level, radius);
        for (y, step) in [(24.0, 1.0), (24.3, 0.5), (21.0, 2.0), (28.0, 5.0), (26.0, 200.0)] {
            let mut at = [10.0, y];
            for _ in 0..(200.0 / step) as usize {
                at = map.slide(ProfileId::default(), at, [at[0] + step, at[1]]).unwrap();
            }
            assert_eq!(at[0] > 100.0, passes, "radius {radius}, from {y} by {step}: {at:?}");
        }
    }
}

#[test]
fn a_point_does_not_slide_between_walls_that_touch_at_a_corner() {
    let map = baked(&drawn(&[".#", "#."]), 0.0);
    for (start, step) in [(8.0, 8.0), (24.0, -8.0)] {
        let mut at = [start; 2];
        for _ in 0..4 {
            at = map.slide(ProfileId::default(), at, at.map(|value| value + step)).unwrap();
        }
        assert!(map.route([start; 2], at).is_ok() && distance(at, [16.0; 2]) < 0.1, "{at:?}");
    }
}
