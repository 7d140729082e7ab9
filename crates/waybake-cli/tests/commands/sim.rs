//! `waybake sim`.

use crate::support::Folder;

/// Two movers of different sizes that have to take turns at the gate.
const MOVERS: &str = "x,y,goal_x,goal_y,radius,speed\n20,40,140,60,6,60\n140,40,20,20,4,80\n";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("movers.csv", MOVERS);
    folder
}

#[test]
fn it_counts_arrivals_and_traces_every_mover_at_every_step() {
    let folder = folder();
    let summary = folder.record("sim yard.tmx --movers movers.csv --seconds 8 --trace trace.tsv");
    assert_eq!([&summary["movers"], &summary["arrived"], &summary["events"]["arrived"]], [2; 3]);
    let trace = String::from_utf8(folder.read("trace.tsv")).unwrap();
    assert!(trace.starts_with("step\tmover\tx\ty\n0\t0\t20\t40\n0\t1\t140\t40\n1\t0\t"));
    assert_eq!(trace.lines().count(), 1 + 2 * 481);
    assert_eq!(folder.record("sim yard.tmx --movers movers.csv --seconds 0.5")["arrived"], 0);
}

#[test]
fn it_takes_links_when_the_gate_is_closed() {
    let summary = folder().record("sim yard.tmx --movers movers.csv --seconds 10 --close gate");
    assert_eq!([&summary["arrived"], &summary["events"]["link_reached"]], [2; 2]);
}

#[test]
fn the_animation_ends_when_all_have_come_to_rest() {
    let folder = folder();
    let summary = folder.record("sim yard.tmx --movers movers.csv --seconds 60 --picture run.gif --scale 1");
    let frames = gif::Decoder::new(&folder.read("run.gif")[..]).unwrap().into_iter().map(Result::unwrap).count();
    let expected = summary["last_arrival_s"].as_f64().unwrap() * 20.0;
    assert!((frames as f64 - expected).abs() < 4.0, "{frames} frames, not {expected}");
}

#[test]
fn a_bad_mover_is_named_by_its_line() {
    let folder = folder();
    for (row, cause) in
        [("66,16,9,9,4,50", "where it fits is 60.0"), ("20,20,9,9,4,0", "speed"), ("20,20,9,9,-1,5", "radius")]
    {
        folder.write("bad.csv", format!("{MOVERS}{row}\n"));
        let error = folder.error(1, "sim yard.tmx --movers bad.csv --seconds 1");
        assert!(error.contains("bad.csv: line 4") && error.contains(cause), "{error}");
    }
    folder.text("bake yard.tmx --radius 4");
    assert!(folder.error(1, "sim yard.nav --movers movers.csv --seconds 1").contains("no profile for a radius of 6"));
}

#[test]
fn a_preset_is_built_in_or_the_maps_own() {
    let folder = folder();
    folder.write(
        "waybake.toml",
        "radius = 6\n[coordinates]\nscale = 0.5\n[presets.snail]\nspeed = 70\nacceleration = 1\n",
    );
    let sim = |preset: &str| format!("sim yard.tmx --movers movers.csv --seconds 8 --preset {preset}");
    assert_eq!(["HERO", "snail"].map(|preset| folder.record(&sim(preset))["arrived"].clone()), [2, 0]);
    assert!(folder.error(1, &sim("orc")).contains(r#"no preset is named "orc": the map has ["snail"]"#));
    assert!(folder.text("inspect yard.tmx").contains("presets\n  snail  radius 6, speed 70, profile default\n"));
}
