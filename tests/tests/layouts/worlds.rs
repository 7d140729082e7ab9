//! Tiled worlds: several maps as one ground.

use crate::support::*;
use std::path::Path;
use waybake_baker::{Diagnostic, MapSource, ReadMap, internal::Plan};

const WORLD: &str = "maps/land.world";
const LISTED: &str = r#"{"maps": [{"fileName": "west.tmx", "x": -96}, {"fileName": "far\\east.tmx", "x": 0, "y": 0}]}"#;
const PATTERN: &str =
    r#"{"patterns": [{"regexp": "part_(-?\\d+)_(\\d+)", "multiplierX": 96, "multiplierY": 32, "offsetY": 100}]}"#;

/// Six cells by two, with a wall in the first of the second row.
fn part(things: &[String]) -> String {
    let layers = layer("walls", "0,0,0,0,0,0,1,0,0,0,0,0") + &objects("things", things);
    tmx(r#"width="6" height="2""#, &(tileset(&[""]) + &layers))
}

fn land(world: &str) -> Project {
    Project::row("").with(WORLD, world).with("maps/west.tmx", part(&[])).with("maps/far/east.tmx", part(&[]))
}

fn read(project: &Project) -> Result<ReadMap, Diagnostic> {
    MapSource::new(WORLD).read_from(project)
}

#[test]
fn maps_that_touch_are_one_ground_even_for_a_mover_as_wide_as_the_way() {
    let read = read(&land(LISTED).config("radius = 8")).unwrap();
    let map = read.bake().unwrap().into_map();
    assert_eq!(map.bounds(), [[-96.0, 0.0], [96.0, 32.0]]);
    assert_eq!(map.route([-88.0, 8.0], [88.0, 8.0]).unwrap().length(), 176.0);
    assert_eq!(read.matches().iter().map(|found| found.tiles()).collect::<Vec<_>>(), [2]);
    assert_mentions(read.level().walls()[1].label().unwrap(), &["east.tmx, layer \"walls\""]);
}

#[test]
fn a_pattern_places_maps_by_their_names_and_passes_over_other_files() {
    let names = ["part_-1_0.tmx", "part_0_0.tmx", "part_0_1.tmx", "part_5_5.nav", "part_5_5.tmx.bak"];
    let project = names.iter().fold(land(PATTERN), |project, name| project.with(&format!("maps/{name}"), part(&[])));
    let map = read(&project).unwrap().bake().unwrap().into_map();
    assert_eq!(map.bounds(), [[-96.0, 100.0], [96.0, 164.0]]);
    assert!(map.route([-50.0, 108.0], [50.0, 150.0]).is_ok() && !is_walkable(&map, [-50.0, 150.0]));
}

#[test]
fn any_change_to_its_maps_makes_it_stale() {
    let hash = |project: &Project| read(project).unwrap().source_hash();
    let changed = land(LISTED).with("maps/far/east.tmx", part(&[on_cell(1, "", "")]));
    assert_ne!(hash(&land(LISTED)), hash(&changed));
    assert_eq!(hash(&land(LISTED)), hash(&land(LISTED).with("maps/other.tmx", part(&[]))));
    let [here, there] = ["maps/part_0_0.tmx", "maps/part_0_1.tmx"].map(|name| land(PATTERN).with(name, part(&[])));
    assert_ne!(hash(&here), hash(&there));
    assert_ne!(hash(&here), hash(&here.clone().with("maps/part_1_0.tmx", part(&[]))));
    assert!(read(&here).unwrap().files().iter().any(|file| file == Path::new("maps")));
}

#[test]
fn names_that_several_maps_use_are_told_apart() {
    let gate = on_cell(2, r#"name="gate" type="door""#, "");
    let shade = on_cell(3, r#"name="shade" type="zone""#, "");
    let project = land(LISTED)
        .with("maps/west.tmx", part(&[gate.clone(), shade.clone()]))
        .with("maps/far/east.tmx", part(&[gate, shade, on_cell(4, r#"name="well""#, "")]));
    let map = read(&project).unwrap().bake().unwrap().into_map();
    assert_eq!(map.doors().iter().map(|door| door.name()).collect::<Vec<_>>(), ["west/gate", "east/gate"]);
    assert_eq!(map.zones().iter().map(|zone| zone.outlines().count()).collect::<Vec<_>>(), [2]);
    assert_eq!(map.marker("well").unwrap().position(), [72.0, 8.0]);
}

#[test]
fn a_rule_warns_once_and_only_if_no_map_has_a_use_for_it() {
    let project = land(LISTED).with("maps/far/east.tmx", part(&[on_cell(4, r#"name="rock""#, "")]));
    let warnings = |name| read(&project.clone().config(&format!("solid.name = '{name}'"))).unwrap().warnings().len();
    assert_eq!([warnings("rock"), warnings("log")], [0, 1]);
}

#[test]
fn faults_are_named_with_their_place() {
    for (world, parts) in [
        (r#"{"maps": [{"fileName": "west.tmx"}, {"fileName": "gone.tmx"}]}"#, &["land.world: map 2", "gone.tmx"][..]),
        (r#"{"maps": [{"fileName": "land.world"}]}"#, &["map 1", "is a world"]),
        (r#"{"maps": [{"fileName": "west.tmx", "y": "top"}]}"#, &["map 1", "y is not a number"]),
        (r#"{"maps": [{"fileName": "west.tmx", "y": 1e300}]}"#, &["west.tmx", "too far"]),
        (r#"{"maps": [7]}"#, &["map 1", "no fileName"]),
        (r#"{"maps": {}}"#, &["not a list"]),
        (r#"{"patterns": [{"regexp": "("}]}"#, &["pattern 1", "cannot be read"]),
        (r#"{"patterns": [{"regexp": "(\\d+)"}]}"#, &["pattern 1", "two numbers"]),
        (r#"{"patterns": [{"regexp": "(w)(e)"}]}"#, &["pattern 1", "west.tmx"]),
        (PATTERN, &["no maps"]),
        ("[]", &["no maps"]),
        ("{\n\"maps\":", &["land.world", "line 2"]),
    ] {
        assert_mentions(&read(&land(world)).and_then(|read| read.bake()).unwrap_err().to_string(), parts);
    }
    let costly = part(&[on_cell(1, r#"type="terrain""#, "moveCost=slow")]);
    let error = read(&land(LISTED).with("maps/west.tmx", costly)).unwrap_err();
    assert_eq!((error.file(), error.position()), (Some(Path::new("maps/west.tmx")), Some([-80.0, 0.0])));
}

#[test]
fn a_folder_bakes_its_worlds_but_not_those_of_other_programs() {
    let project = land(LISTED).with("maps/robot.world", "<sdf/>");
    let plan = Plan::new(&[MapSource::new("maps")], None, &project);
    let blobs: Vec<_> = plan.jobs.iter().map(|job| job.output.file_name().unwrap()).collect();
    assert_eq!(blobs, ["east.nav", "land.nav", "map.nav", "west.nav"]);
}

#[test]
fn the_art_of_each_map_lies_where_the_map_does() {
    let tiles = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="a.png" width="16" height="16"/></tileset>"#;
    let drawn = tmx(r#"width="1" height="1""#, &(tiles.to_owned() + &layer("ground", "1")));
    let project = land(PATTERN).with("maps/part_0_0.tmx", drawn.clone()).with("maps/part_1_1.tmx", drawn);
    let art = MapSource::new(WORLD).art(&project).unwrap();
    let places: Vec<_> =
        art.sprites.iter().map(|sprite| (sprite.image, sprite.transform[4], sprite.transform[5])).collect();
    assert_eq!((art.images.len(), places), (1, vec![(0, 0.0, 100.0), (0, 96.0, 132.0)]));
}
