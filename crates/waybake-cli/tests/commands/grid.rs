//! `path --grid`, and its pictures.

use crate::support::{Folder, assert_near};

const ACROSS: &str = "path yard.tmx --grid-cell 16 --from 8,8 --to 104,72";

#[test]
fn a_grid_route_steps_through_the_door_or_takes_the_link() {
    let folder = Folder::new();
    let four = folder.record(&format!("{ACROSS} --grid 4"));
    assert_near(&four["length"], 160.0);
    assert_eq!((four["points"].as_array().unwrap().len(), four["doors"][0].as_str()), (11, Some("gate")));
    assert_near(&folder.record(&format!("{ACROSS} --grid 8"))["length"], 16.0 * (4.0 + 3.0 * 2.0_f64.sqrt()));
    assert_eq!(folder.record(&format!("{ACROSS} --grid 4 --close gate"))["links"][0]["name"], "vault");
}

#[test]
fn a_corridor_of_diamonds_is_walked_on_the_tiles_and_an_upright_grid_is_warned_of() {
    let folder = Folder::new();
    let corridor = r#"<map orientation="isometric" width="4" height="1" tilewidth="64" tileheight="32"/>"#;
    folder.write("corridor.tmx", corridor);
    let route = folder.record("path corridor.tmx --grid-cell tile --grid 4 --from 32,16 --to 128,64 --picture a.svg");
    assert_eq!(route["cells"], serde_json::json!([[0, 0], [1, 0], [2, 0], [3, 0]]));
    assert_eq!(folder.record("probe corridor.tmx --grid-cell tile --at 96,40")["cell"], serde_json::json!([2, 0]));
    let warned = folder.run("probe corridor.tmx --grid-cell 32 --at 96,40");
    assert!(String::from_utf8(warned.stderr).unwrap().contains("--grid-cell tile"));
}

#[test]
fn a_grid_route_heeds_units_and_pays_as_it_is_told() {
    let folder = Folder::new();
    assert_eq!(folder.record(&format!("{ACROSS} --grid 4 --blocked 72,40"))["links"][0]["name"], "vault");
    let short = folder.record(&format!("{ACROSS} --grid 4 --pass-only 104,72 --pass-only 72,40 --nearest"));
    assert_eq!((&short["status"], &short["cost"]), (&"partial".into(), &144.0.into()));
    let into_mud = "path yard.tmx --grid-cell 8 --grid 4 --by-tile --from 104,24 --to 120,24";
    assert_near(&folder.record(into_mud)["cost"], 32.0);
    assert_near(&folder.record(&format!("{into_mud} --pay-on-entering"))["cost"], 48.0);
}

#[test]
fn the_benchmark_times_routes_on_the_grid() {
    let folder = Folder::new();
    // The mover does not fit at the second start, but it does at the centre of that cell.
    folder.write("rows.tsv", "x\ty\tgoal_x\tgoal_y\n8\t8\t104\t72\n0.5\t0.5\t8\t8\n");
    let found =
        |flags| folder.record(&format!("bench yard.tmx --radius 4 --queries rows.tsv {flags}"))["found"].clone();
    assert_eq!([found("--passes 1"), found("--grid-cell 16 --grid 8")], [1, 2]);
    assert!(folder.error(1, "bench yard.tmx --queries rows.tsv --grid 4").contains("the map has no grid"));
}

#[test]
fn a_missing_grid_and_bad_flags_are_errors() {
    let folder = Folder::new();
    assert!(folder.error(1, "path yard.tmx --from 8,8 --to 9,9 --grid 8").contains("yard.tmx: the map has no grid"));
    assert!(folder.error(2, &format!("{ACROSS} --grid 5")).contains("use 4 or 8"));
    assert!(folder.error(1, &format!("{ACROSS} --grid 6")).contains("must be 4 or 8"));
    assert!(folder.error(2, &format!("{ACROSS} --grid 8 --weight 2")).contains("from 1 to 1.5"));
}

#[test]
fn a_picture_has_the_scores_of_the_cells_searched() {
    let folder = Folder::new();
    folder.text(&format!("{ACROSS} --grid 4 --picture a.svg"));
    let picture = String::from_utf8(folder.read("a.svg")).unwrap();
    assert!(["G 16", "H 144", "F 160", "expanded"].iter().all(|words| picture.contains(words)));
}
