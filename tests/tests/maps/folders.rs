//! Which files in a folder are maps, and what becomes of the blobs of maps that are gone.

use crate::support::*;
use std::{env, fs, path::Path, process::Command};
use waybake_baker::{MapSource, internal::Plan};

#[test]
fn a_folder_stands_for_its_maps_alone() {
    let rules = tmx(
        r#"width="6" height="1""#,
        &(layer("input_ground", "0,0,0,0,0,0") + &layer("output2_walls", "0,0,0,0,0,0")),
    );
    let project = Project::row(&layer("input_hints", "0,0,0,0,0,0"))
        .with("maps/rules/auto.tmx", rules)
        .with("maps/game.js.map", r#"{ "version": 3, "names": ["layers", "tilewidth"] }"#)
        .with(
            "maps/tiles.json",
            r#"{ "type": "tileset", "tilewidth": 8, "properties": [{ "name": "layers", "value": 2 }] }"#,
        )
        .with("maps/wrapped.json", r#"{ "text": "<map version=\"1\" tilewidth=\"8\"></map>" }"#)
        .with("maps/cut.json", r#"{ "tilewidth": 8, "layers": ["#)
        .with("maps/empty.tmx", "");
    let plan = Plan::new(&[MapSource::new("maps")], None, &project);
    assert_eq!(
        plan.jobs.iter().map(|job| job.source.path()).collect::<Vec<_>>(),
        ["maps/cut.json", "maps/empty.tmx", MAP].map(Path::new)
    );
}

/// Each run of a build script is a process, so the test runs itself as one.
#[test]
fn a_build_script_keeps_the_blobs_of_its_maps_and_no_others() {
    const FOLDER: &str = "WAYBAKE_TEST_MAPS";
    if let Some(folder) = env::var_os(FOLDER) {
        MapSource::new(Path::new(&folder).join("levels")).bake_for_cargo();
        return MapSource::new(Path::new(&folder).join("town.tmx")).bake_for_cargo();
    }
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir_all(path("levels/caves")).unwrap();
    for name in ["town.tmx", "levels/a.tmx", "levels/caves/b.tmx"] {
        fs::write(path(name), tmx(r#"width="6" height="1""#, "")).unwrap();
    }
    let run = || {
        let mut script = Command::new(env::current_exe().unwrap());
        script.arg("a_build_script_keeps").env(FOLDER, folder.path()).env("OUT_DIR", path("out"));
        assert!(script.output().unwrap().status.success());
        ["town", "a", "caves/b"].map(|name| {
            fs::metadata(path(&format!("out/waybake/{name}.nav"))).ok().map(|blob| blob.modified().unwrap())
        })
    };
    let [town, a, b] = run();
    assert!(town.is_some() && a.is_some() && b.is_some());
    fs::remove_file(path("levels/caves/b.tmx")).unwrap();
    assert_eq!(run(), [town, a, None]);
}
