//! Floors, ramps, stairs and exits as a map and its config give them.

use crate::support::*;
use std::path::PathBuf;
use waybake::{Error, NavMap, Pathfinder, RouteOptions};
use waybake_baker::{MapSource, internal::FirstConfig};

const DECK: &str = "[floors.street]\n[floors.bridge]\nlayer = 'deck*'\n";
const CELLAR: &str = "[floors.street]\n[floors.cellar]\nmap = 'maps/cellar.tmx'\n";

/// A wall in the middle of the row, and a deck over it that has these objects.
fn street(things: &[String]) -> Project {
    let layers = layer("walls", "0,0,1,1,0,0") + &layer("deck", "0,1,1,1,1,0") + &objects("deck things", things);
    Project::row(&(tileset(&[""]) + &layers))
}

fn ramps(to: &str) -> [String; 2] {
    [1, 4].map(|column| on_cell(column, r#"type="ramp""#, &format!("to={to}")))
}

/// A street and a cellar, each with a wall at its end and these objects.
fn house(above: &[String], below: &[String]) -> Project {
    let body = |things| tileset(&[""]) + &layer("walls", "0,0,0,0,0,1") + &objects("things", things);
    Project::row(&body(above)).with("maps/cellar.tmx", tmx(r#"width="6" height="1""#, &body(below)))
}

fn points(map: &NavMap, floor: &str, goal: [f32; 2]) -> Result<Vec<[f32; 2]>, Error> {
    let options = RouteOptions::new().goal_floor(map.floor(floor)?);
    Ok(Pathfinder::new().route_with(map, [8.0, 8.0], goal, &options)?.points().to_vec())
}

fn bake_warnings(project: &Project) -> String {
    project.read().bake().unwrap().warnings().iter().map(ToString::to_string).collect()
}

#[test]
fn a_floor_is_walkable_where_its_layers_have_tiles_and_ramps_count_only_with_floors() {
    let project = street(&ramps("street"));
    assert_eq!(project.bake().route([8.0, 8.0], [88.0, 8.0]), Err(Error::Unreachable));
    assert_eq!((project.bake().markers().len(), project.bake().floors()[0].name()), (2, "ground"));
    let project = project.config(DECK);
    let map = project.bake();
    assert_eq!((map.route([8.0, 8.0], [88.0, 8.0]).unwrap().length(), bake_warnings(&project)), (80.0, String::new()));
    let bridge = map.on_floor(map.floor("bridge").unwrap()).unwrap();
    assert_eq!(
        middles().map(|point| is_walkable(&bridge, point)).collect::<Vec<_>>(),
        [false, true, true, true, true, false]
    );
    assert_eq!(project.walls(), "..##..");
}

#[test]
fn a_storey_may_be_only_its_collision_layer() {
    let project =
        Project::row(&(tileset(&[""]) + &layer("collision 1", "1,0,0,0,0,0") + &layer("collision 2", "0,1,0,0,0,0")));
    let map = project.config("[floors.one]\n[floors.two]\nlayer = '* 2'\nwhole_map = true").bake();
    let open = |floor: usize| {
        let map = map.on_floor(map.floors()[floor].id()).unwrap();
        middles().take(3).map(|point| is_walkable(&map, point)).collect::<Vec<_>>()
    };
    assert_eq!([open(0), open(1)], [[false, true, true], [true, false, true]]);
}

#[test]
fn a_link_ends_on_the_floor_that_it_names_or_refers_to() {
    let stairs = on_cell(1, r#"type="link""#, "to=street");
    assert_eq!(points(&street(&[stairs]).config(DECK).bake(), "bridge", [56.0, 8.0]).unwrap()[1..3], [[24.0, 8.0]; 2]);
    let ladder = r#"<object id="9" type="link" x="8" y="8"><point/><properties><property name="to" type="object" value="4"/></properties></object>"#;
    let layers = layer("deck", "0,1,1,1,1,0")
        + &objects("deck things", &[on_cell(3, "", "")])
        + &objects("things", &[ladder.into()]);
    let map = Project::row(&(tileset(&[""]) + &layers)).config(DECK).bake();
    assert_eq!((map.links()[0].end(), map.links()[0].floors()[1]), ([56.0, 8.0], map.floor("bridge").unwrap()));
}

#[test]
fn exits_become_links_to_a_marker_a_pixel_or_a_tile() {
    let below = [on_cell(3, r#"name="foot""#, ""), on_cell(4, r#"name="up""#, "url=map#door")];
    for (pairs, rule) in [
        ("map=cellar.tmx at=foot", "map_property = 'map', place_property = 'at'"),
        ("map=../maps/Cellar#foot", "map_property = 'map'"),
        ("map=cellar x=56 y=8", "map_property = 'map', x_property = 'x', y_property = 'y'"),
        ("map=cellar x=3 y=0", "map_property = 'map', x_property = 'x', y_property = 'y', in_tiles = true"),
    ] {
        let rules = format!("exit = [{{ name = 'down', {rule} }}, {{ name = 'up', map_property = 'url' }}]\n");
        let project = house(&[on_cell(1, r#"name="down""#, pairs), on_cell(2, r#"name="door""#, "")], &below)
            .config(&(rules + CELLAR));
        let map = project.bake();
        assert_eq!(points(&map, "cellar", [8.0, 8.0]).unwrap(), [8.0, 24.0, 56.0, 8.0].map(|x| [x, 8.0]), "{pairs}");
        assert_eq!((map.links()[1].end(), bake_warnings(&project)), ([40.0, 8.0], String::new()));
        let alone = MapSource::new("maps/cellar.tmx").read_from(&project).unwrap().bake().unwrap();
        assert_eq!((alone.map().floors().len(), alone.map().links().len()), (1, 0));
    }
}

#[test]
fn a_change_to_the_map_of_a_floor_makes_the_blob_stale() {
    let hash = |below: &[String]| house(&[], below).config(CELLAR).read().source_hash();
    assert_ne!(hash(&[]), hash(&[on_cell(1, "", "")]));
}

#[test]
fn a_first_config_offers_storeys_and_exits() {
    let turned_on = |project: &Project| {
        let text = FirstConfig::new(&[PathBuf::from(MAP)], None, project).unwrap().text;
        let paragraphs = text.split("\n\n").filter(|paragraph| paragraph.contains("floors"));
        project.clone().with(
            "maps/waybake.toml",
            paragraphs.map(|paragraph| paragraph.replace("\n# ", "\n") + "\n").collect::<String>(),
        )
    };
    let map = turned_on(&house(&[on_cell(1, "", "dest_map=cellar dest_x=3 dest_y=0")], &[])).bake();
    assert_eq!(points(&map, "cellar", [8.0, 8.0]).unwrap()[2], [56.0, 8.0]);
    let bridged = turned_on(&street(&ramps("ground"))).bake();
    assert_eq!(bridged.route([8.0, 8.0], [88.0, 8.0]).map(|route| route.length()), Ok(80.0));
    let upstairs =
        Project::row(&(tileset(&[""]) + &layer("Floor 1", "1,1,1,1,1,1") + &layer("Floor 2", "1,1,0,0,0,0")));
    assert_eq!(
        turned_on(&upstairs).bake().floors().iter().map(|floor| floor.name()).collect::<Vec<_>>(),
        ["ground", "Floor 2"]
    );
}

#[test]
fn faults_are_named_with_their_place() {
    let error = street(&ramps("road")).config(DECK).read().bake().unwrap_err().to_string();
    assert_mentions(&error, &["layer \"deck things\", object 2", "\"road\"", "[\"street\", \"bridge\"]"]);
    assert_mentions(&bake_warnings(&street(&ramps("")).config(DECK)), &["object 2", "joins nothing", "(at 16, 0)"]);
    assert_mentions(&bake_warnings(&house(&[], &[]).config(DECK)), &["line 2", "floor matches nothing", "\"walls\""]);
    assert_mentions(&street(&[]).config(CELLAR).error(), &["waybake.toml: line 2", "no map maps/cellar.tmx"]);
    for (config, part) in [
        ("[floors.a]\nlayer = 'x'", "first floor"),
        ("[floors.a]\n[floors.b]", "either"),
        ("[floors.a]\n[floors.b]\nlayer = 'x'\nmap = 'y'", "either"),
        ("floors = 2", "table of its own"),
        ("exit.class = 'warp'", "where the exits lead"),
    ] {
        assert_mentions(&street(&[]).config(config).error(), &["waybake.toml: line", part]);
    }
    for (pairs, part) in [
        ("to=attic#foot", "no map \"attic\""),
        ("to=cellar#well", "no marker \"well\""),
        ("to=cellar", "no place"),
        ("to=cellar#nook", "in a wall"),
    ] {
        let project = house(&[on_cell(1, r#"name="down""#, pairs)], &[on_cell(5, r#"name="nook""#, "")]);
        let warnings =
            bake_warnings(&project.config(&format!("exit = {{ name = 'down', map_property = 'to' }}\n{CELLAR}")));
        assert_mentions(&warnings, &["map.tmx", "object 2 \"down\"", part, "(at "]);
    }
}
