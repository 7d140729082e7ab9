//! Bad input to the bake and to queries, and the warnings about what is probably a mistake.

use crate::levels::*;
use waybake::{Error, ProfileId};
use waybake_baker::{BakeOptions, Level, LevelLink, ProfileOptions, Shape, Terrain, bake};

fn refusal(options: &BakeOptions, draw: impl Fn(&mut Level) -> &mut Level) -> String {
    bake(draw(&mut Level::new(100.0, 100.0)), options).unwrap_err().to_string()
}

fn warnings(level: &Level, options: &BakeOptions) -> Vec<String> {
    bake(level, options)
        .unwrap()
        .warnings()
        .iter()
        .map(|warning| warning.to_string().lines().next().unwrap().to_owned())
        .collect()
}

#[test]
fn a_cost_that_is_not_above_zero_is_refused_with_its_place() {
    for cost in [0.0, -2.0, f64::NAN, f64::INFINITY] {
        let swamp = Shape::rectangle(10.0, 20.0, 5.0, 5.0).labelled("the swamp");
        let expected = format!("the cost is {cost}, which is out of range");
        let in_level = refusal(&BakeOptions::new(), |level| level.add_terrain(swamp.clone(), Terrain::costing(cost)));
        assert!(in_level.starts_with(&format!("the swamp: {expected} (at 10, 20)")), "{in_level}");
        let in_profile =
            refusal(&BakeOptions::new().profile(ProfileOptions::new("boat", 1.0).cost("water", cost)), |level| level);
        assert!(in_profile.starts_with(&format!(r#"profile "boat", terrain "water": {expected}"#)), "{in_profile}");
        let in_link =
            refusal(&BakeOptions::new(), |level| level.add_link(LevelLink::new("jump", [1.0; 2], [9.0; 2]).cost(cost)));
        assert!(in_link.starts_with(&format!(r#"link "jump": {expected}"#)), "{in_link}");
    }
}

#[test]
fn points_and_radii_out_of_range_are_refused() {
    let wall = |x: f64| Shape::rectangle(x, 0.0, 1.0, 1.0).labelled("wall");
    assert!(
        refusal(&BakeOptions::new(), |level| level.add_wall(wall(f64::NAN)))
            .starts_with("wall: the point NaN, 0 is not finite")
    );
    assert!(refusal(&BakeOptions::new(), |level| level.add_wall(wall(3e6))).contains("within 2000000 px"));
    for radius in [-1.0, f64::NAN, 1e5] {
        assert!(refusal(&BakeOptions::for_radius(radius), |level| level).contains("the radius is"));
    }
    let twice = BakeOptions::for_radius(1.0).profile(ProfileOptions::new("default", 2.0));
    assert!(refusal(&twice, |level| level).contains("two profiles have this name"));
}

#[test]
fn a_query_refuses_a_point_that_is_not_finite_and_a_profile_of_another_map() {
    let map = for_radius(&drawn(&[".."]), 0.0);
    assert_eq!(map.route([f32::NAN, 0.0], [1.0, 1.0]).unwrap_err().to_string(), "the start is not finite");
    assert_eq!(map.route([1.0, 1.0], [0.0, f32::INFINITY]).unwrap_err().to_string(), "the goal is not finite");
    let other = baked(&drawn(&[".."]), &BakeOptions::for_radius(0.0).profile(ProfileOptions::new("big", 4.0)));
    assert!(matches!(map.is_walkable(other.profile("big").unwrap(), [1.0, 1.0]), Err(Error::UnknownId { .. })));
}

#[test]
fn a_level_with_nothing_walkable_bakes_with_a_warning() {
    for (level, radius) in [(drawn(&["##"]), 0.0), (drawn(&[".."]), 9.0), (Level::with_floors([]), 0.0)] {
        assert_eq!(warnings(&level, &BakeOptions::for_radius(radius)), [r#"profile "default": nothing is walkable"#]);
        let map = for_radius(&level, radius);
        assert_eq!(map.route([8.0, 8.0], [9.0, 9.0]), Err(Error::StartOutside));
        assert_eq!(map.nearest_walkable(ProfileId::default(), [8.0, 8.0]), Err(Error::Unreachable));
    }
}

#[test]
fn a_region_that_the_radius_cuts_off_is_a_warning() {
    let level = drawn(&[".....#...", ".........", ".....#..."]);
    assert_eq!(warnings(&level, &BakeOptions::for_radius(8.0)), [""; 0]);
    let found = warnings(&level, &BakeOptions::for_radius(9.0));
    assert!(
        found.len() == 1 && found[0].starts_with(r#"profile "default": the radius cuts a region off (at 11"#),
        "{found:?}"
    );
}

#[test]
fn a_level_that_needs_more_memory_than_the_limit_is_refused_with_the_cure() {
    let chequers = Shape::cells(48, 48, 16.0, |x, y| (x + y) % 2 == 0);
    let (mut rough, mut walled) = (Level::new(768.0, 768.0), Level::new(768.0, 768.0));
    rough.add_terrain(chequers.clone(), Terrain::costing(2.0));
    walled.add_wall(chequers);
    for (level, cure) in [(rough, "the same cost"), (walled, "merge scattered obstacles")] {
        let error = bake(&level, &BakeOptions::new().memory_limit(2)).unwrap_err().to_string();
        assert!(["the limit is 2 MB", cure, "memory_limit"].iter().all(|part| error.contains(part)), "{error}");
        assert!(bake(&level, &BakeOptions::new().memory_limit(4)).is_ok());
    }
}
