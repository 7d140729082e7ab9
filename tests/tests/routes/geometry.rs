//! The shapes that people draw.

use crate::{
    levels::*,
    plane::{Point, distance, from_angle, narrow, rectangle, wide},
};
use waybake::{Coordinates, Error, Pathfinder, ProfileId, RouteOptions};
use waybake_baker::{BakeOptions, Level, Shape};

/// Turns a point about the middle of a random level.
fn turned([x, y]: Point, angle: f64) -> Point {
    let ((sine, cosine), middle) = (angle.sin_cos(), SIDE / 2.0);
    [middle + x * cosine - y * sine, middle + x * sine + y * cosine]
}

/// Whether a mover gets past two walls, which are drawn round the origin and then turned.
fn gets_past(walls: [Vec<Point>; 2], angle: f64, radius: f64) -> bool {
    let walls = walls.map(|wall| wall.into_iter().map(|point| turned(point, angle)).collect::<Vec<_>>());
    let route = for_radius(&level_of(&walls), radius)
        .route(narrow(turned([-200.0, 0.0], angle)), narrow(turned([200.0, 0.0], angle)));
    assert!(
        route.as_ref().is_ok_and(|route| route_clearance(&walls, route) > radius - 0.05)
            || route == Err(Error::Unreachable)
    );
    route.is_ok()
}

#[test]
fn a_gap_as_wide_as_the_mover_is_passable_and_a_narrower_one_is_not() {
    let block = |y: f64, height: f64| rectangle(-40.0, y, 80.0, height);
    let spike = |tip: f64, base: f64| {
        let corners = vec![[0.0, tip], [130.0, base], [-70.0, base]];
        if base < tip { corners.into_iter().rev().collect() } else { corners }
    };
    for angle in [0.0, 0.1, 0.5, std::f64::consts::FRAC_PI_4, 2.0] {
        for (radius, lacking) in [(8.0, 0.0), (8.0, 0.15), (3.0, 0.0), (30.0, 0.0), (30.0, 0.15)] {
            let half = radius - lacking / 2.0;
            let corridor = [block(-600.0, 600.0 - half), block(half, 600.0)];
            let tip_to_wall = [spike(-half, -600.0), block(half, 600.0)];
            let tip_to_tip = [spike(-half, -600.0), spike(half, 600.0)];
            for walls in [corridor, tip_to_wall, tip_to_tip] {
                assert_eq!(
                    gets_past(walls.clone(), angle, radius),
                    lacking == 0.0,
                    "{walls:?} at {angle}, radius {radius}"
                );
            }
        }
    }
}

#[test]
fn shapes_that_touch_at_one_point_leave_no_gap_however_they_are_turned() {
    let spike = vec![[3.3, 0.0], [130.0, 600.0], [-70.0, 600.0]];
    for step in 0..60 {
        let angle = f64::from(step) * 0.1;
        assert!(!gets_past([rectangle(-40.0, -600.0, 80.0, 600.0), spike.clone()], angle, 0.0), "at {angle}");
    }
}

#[test]
fn tiles_that_share_a_corner_are_a_wall() {
    let map = for_radius(&drawn(&["..#", ".#.", "#.."]), 0.0);
    assert_eq!(map.route(centre(1, 0), centre(2, 1)), Err(Error::Unreachable));
    // The straight line through the shared corner is not a way, although there is another.
    let map = for_radius(&drawn(&["....", ".#..", "..#.", "...."]), 0.0);
    assert!(map.route(centre(2, 1), centre(1, 2)).unwrap().length() > 50.0);
}

#[test]
fn a_polygon_that_crosses_itself_fills_even_odd() {
    let mut level = Level::new(200.0, 200.0);
    level.add_wall(Shape::polygon(
        (0..5).map(|tip| from_angle([100.0, 100.0], 90.0, f64::from(tip) * 0.8 * std::f64::consts::PI)),
    ));
    let map = for_radius(&level, 0.0);
    assert_eq!(map.route([100.0, 100.0], [5.0, 5.0]), Err(Error::Unreachable));
    assert_eq!(map.route([160.0, 100.0], [5.0, 5.0]), Err(Error::StartOutside));
}

#[test]
fn a_polyline_is_a_wall_of_no_thickness() {
    let mut level = Level::new(200.0, 200.0);
    level.add_wall(Shape::polyline([[100.0, 0.0], [100.0, 90.0], [100.0, 130.0]]));
    assert!((for_radius(&level, 0.0).route([70.0, 90.0], [130.0, 90.0]).unwrap().length() - 100.0).abs() < 0.05);
}

#[test]
fn a_small_wall_far_from_the_origin_is_gone_round() {
    let mut level = Level::new(1_500_000.0, 1_500_000.0);
    level.add_wall(Shape::rectangle(1_000_000.0, 1_000_000.0, 40.0, 80.0));
    let map = for_radius(&level, 0.0);
    assert!((map.route([999_970.0, 1_000_040.0], [1_000_070.0, 1_000_040.0]).unwrap().length() - 140.0).abs() < 0.01);
    assert!(map.route([5.0, 5.0], [1_499_990.0, 1_499_990.0]).is_ok());
}

#[test]
fn every_point_a_radius_from_a_corner_is_inside() {
    let walls = [rectangle(300.0, 300.0, 40.0, 40.0)];
    let map = for_radius(&level_of(&walls), 12.0);
    for angle in (0..=30).map(|step| f64::from(step) * 0.05) {
        let route = map.route(narrow(from_angle([340.0, 340.0], 12.0, angle)), [280.0, 280.0]).unwrap();
        assert!(route_clearance(&walls, &route) > 11.95);
        assert_eq!(
            map.route(narrow(from_angle([340.0, 340.0], 11.85, angle)), [280.0, 280.0]),
            Err(Error::StartOutside)
        );
    }
}

#[test]
fn a_route_to_the_start_has_no_length() {
    let route = for_radius(&drawn(&[".#."]), 3.0).route([8.0, 8.0], [8.0, 8.0]).unwrap();
    assert_eq!((route.points(), route.length(), route.cost()), (&[[8.0, 8.0]; 2][..], 0.0, 0.0));
}

#[test]
fn ends_in_a_wall_snap_only_on_request() {
    let (map, mut pathfinder) = (for_radius(&drawn(&["#...#"]), 4.0), Pathfinder::new());
    assert_eq!(map.route([2.0, 8.0], [40.0, 8.0]), Err(Error::StartOutside));
    assert_eq!(map.route([40.0, 8.0], [1e30, 8.0]), Err(Error::GoalOutside));
    let route = pathfinder.route_with(&map, [2.0, 8.0], [900.0, 8.0], &RouteOptions::new().snap(true)).unwrap();
    assert!(
        distance(wide(route.points()[0]), [20.0, 8.0]) < 0.05 && distance(wide(route.points()[1]), [60.0, 8.0]) < 0.05
    );
    assert!(!route.is_partial());
}

#[test]
fn the_runtime_speaks_the_games_coordinates() {
    let mut level = drawn(&["...", ".#.", ".#."]);
    level.add_marker("spawn", "", [[8.0, 40.0]]);
    let coordinates = Coordinates::default().with_origin([0.0, 48.0]).with_scale(1.0 / 16.0).with_y_up(true);
    let map = baked(&level, &BakeOptions::new().coordinates(coordinates));
    let route = map.route(map.marker("spawn").unwrap().position(), [2.5, 0.5]).unwrap();
    assert_eq!(route.points(), [[0.5, 0.5], [1.0, 2.0], [2.0, 2.0], [2.5, 0.5]]);
    assert!((route.length() - (1.0 + 2.0 * 2.5_f32.sqrt())).abs() < 1e-5);
    assert_eq!(map.bounds(), [[0.0, 0.0], [3.0, 3.0]]);
    assert_eq!(map.is_walkable(ProfileId::default(), [1.5, 2.5]), Ok(true));
}
