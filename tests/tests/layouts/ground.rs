//! Distances on the ground of a map that is drawn aslant. Its twin is the same level drawn flat.

use crate::support::*;
use std::path::PathBuf;
use waybake::{Coordinates, Crowd, Formation, Mover, MoverSettings, NavMap, Order, Pathfinder, RouteOptions, Status};
use waybake_baker::{BakeOptions, Level, LevelLink, Obstacles, Shape, bake, internal::FirstConfig};

const GROUND: &str = "[coordinates]\nmetric = \"ground\"";

fn diamonds(orientation: &str) -> Project {
    let walls = layer("walls", &["0"; 256].join(",").replacen('0', "1", 1));
    let size = r#"width="16" height="16" tilewidth="64" tileheight="32""#;
    Project::of_file(format!(r#"<map orientation="{orientation}" {size}>{}{walls}</map>"#, tileset(&[""])))
}

/// A yard of 400 by 400 on the ground, with y drawn this many times shorter. It has been through a blob.
fn yard(stretch: f64) -> NavMap {
    let drawn = |[x, y]: [f64; 2]| [x, y / stretch];
    let mut level = Level::new(400.0, 400.0 / stretch);
    level
        .set_tile_size(16.0, 16.0 / stretch)
        .add_wall(Shape::polygon([[200.0, 80.0], [320.0, 200.0], [200.0, 320.0], [80.0, 200.0]]).transformed(drawn))
        .add_link(LevelLink::new("rope", drawn([200.0, 40.0]), drawn([200.0, 360.0])))
        .add_marker("well", "", [drawn([40.0, 360.0])]);
    let options = BakeOptions::for_radius(8.0).coordinates(Coordinates::default().with_stretch(stretch));
    NavMap::from_bytes(&bake(&level, &options).unwrap().to_bytes()).unwrap()
}

fn squashed([x, y]: [f32; 2]) -> [f32; 2] {
    [x, y / 2.0]
}

fn all_squashed(points: &[[f32; 2]]) -> Vec<[f32; 2]> {
    points.iter().copied().map(squashed).collect()
}

#[test]
fn queries_give_what_they_give_on_the_flat_twin() {
    let [mut flat, mut aslant] = [1.0, 2.0].map(yard);
    let hut = [[20.0, 180.0], [50.0, 180.0], [50.0, 220.0], [20.0, 220.0]];
    flat.place_obstacle(hut).unwrap();
    aslant.place_obstacle(hut.map(squashed)).unwrap();
    assert_eq!(aslant.marker("well").unwrap().position(), [40.0, 180.0]);
    assert_eq!(aslant.links()[0].cost(), 320.0);
    assert_eq!(aslant.bounds(), [[0.0, 0.0], [400.0, 200.0]]);

    let mut random = fastrand::Rng::with_seed(1);
    let (mut pathfinder, options) = (Pathfinder::new(), RouteOptions::new().snap(true).range(20.0));
    for _ in 0..50 {
        let [start, goal] = [(); 2].map(|()| [(); 2].map(|()| random.u16(0..400).into()));
        let Ok(expected) = pathfinder.route_with(&flat, start, goal, &options).cloned() else { continue };
        let route = pathfinder.route_with(&aslant, squashed(start), squashed(goal), &options).unwrap();
        assert_eq!((route.points(), route.length()), (&all_squashed(expected.points())[..], expected.length()));
        assert_eq!(route.point_at(30.0), squashed(expected.point_at(30.0)));
        let rounded = all_squashed(expected.rounded(&flat, 12.0).unwrap().points());
        assert_eq!(route.rounded(&aslant, 12.0).unwrap().points(), rounded);
    }
}

#[test]
fn a_normal_is_at_a_right_angle_to_the_wall_as_it_is_drawn() {
    let map = yard(2.0);
    let hit = map.raycast(first_profile(&map), [20.0, 70.0], [300.0, 70.0]).unwrap().unwrap();
    let [x, y] = hit.normal();
    assert!((120.0 * x - 60.0 * y).abs() < 1e-3 && (x.hypot(y) - 1.0).abs() < 1e-6, "{x}, {y}");
}

#[test]
fn a_squad_marches_as_it_does_on_the_flat_twin() {
    let march = |map: &NavMap, drawn: fn([f32; 2]) -> [f32; 2]| {
        let mut crowd = Crowd::new(map);
        let add = |x| crowd.add(map, drawn([x, 20.0]), MoverSettings::new(8.0, 90.0)).unwrap();
        let squad = [20.0, 40.0, 60.0, 80.0].map(add);
        crowd.order_group(&squad, Order::go_to(drawn([60.0, 340.0])), Some(&Formation::square(24.0))).unwrap();
        (0..400).for_each(|_| crowd.step(map, 1.0 / 60.0).unwrap());
        assert!(crowd.movers().all(|(_, state)| state.status() == Status::Arrived));
        crowd.positions().to_vec()
    };
    assert_eq!(march(&yard(2.0), squashed), all_squashed(&march(&yard(1.0), |point| point)));
}

#[test]
fn a_steered_mover_goes_the_way_that_is_drawn_at_its_speed_on_the_ground() {
    let map = yard(2.0);
    let mut hero = Mover::new(&map, [20.0, 10.0], MoverSettings::hero(8.0, 50.0)).unwrap();
    hero.steer([300.0, 200.0]).unwrap();
    (0..60).for_each(|_| hero.step(&map, 1.0 / 60.0).unwrap());
    let ([x, y], [across, down]) = (hero.state().velocity(), hero.state().facing());
    assert!((x - 30.0).abs() < 0.1 && (y - 20.0).abs() < 0.1, "{x}, {y}");
    assert!((across.hypot(down) - 1.0).abs() < 1e-5 && (across / down - 1.5).abs() < 0.05, "{across}, {down}");
}

#[test]
fn the_same_tiles_are_as_far_down_the_screen_as_across_it() {
    let map = diamonds("isometric").config(GROUND).bake();
    assert_eq!(map.route([512.0, 48.0], [512.0, 496.0]).unwrap().length(), 14.0 * 64.0);
    assert_eq!(map.route([64.0, 256.0], [960.0, 256.0]).unwrap().length(), 14.0 * 64.0);
}

#[test]
fn diamonds_warn_until_the_config_says_where_to_measure() {
    for (orientation, stretch) in [("isometric", 2.0), ("staggered", 2.0), ("orthogonal", 1.0), ("hexagonal", 1.0)] {
        let project = diamonds(orientation);
        assert_eq!(project.warnings().concat().contains("metric = \"ground\""), stretch != 1.0, "{orientation}");
        let first = FirstConfig::new(&[PathBuf::from(MAP)], None, &project).unwrap().text;
        for (config, stretch) in [(GROUND, stretch), (&first, stretch), ("coordinates.metric = \"screen\"", 1.0)] {
            let configured = project.clone().config(config);
            assert_eq!(configured.warnings(), [""; 0]);
            assert_eq!(configured.bake().coordinates().stretch(), stretch);
        }
    }
    assert_mentions(&diamonds("isometric").config("coordinates.metric = 2").error(), &["line 1", "\"ground\""]);
}

#[test]
fn errors_name_the_pixel_that_is_drawn() {
    let stretched = |stretch| BakeOptions::new().coordinates(Coordinates::default().with_stretch(stretch));
    let mut level = Level::new(100.0, 50.0);
    level.add_link(LevelLink::new("rope", [10.0, 10.0], [10.0, 60.0]));
    assert_eq!(bake(&level, &stretched(2.0)).unwrap_err().position(), Some([10.0, 60.0]));
    for stretch in [0.0, -1.0, f64::NAN, 1e9] {
        assert_mentions(bake(&level, &stretched(stretch)).unwrap_err().message(), &["stretch"]);
    }
}
