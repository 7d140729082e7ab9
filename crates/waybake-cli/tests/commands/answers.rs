//! What `path`, `probe`, `inspect`, `bench` and `completions` answer.

use crate::support::{Folder, assert_near};
use serde_json::{Value, json};

const ACROSS: &str = "path yard.tmx --from 8,40 --to 152,40";

#[test]
fn a_route_gives_its_points_length_and_doors() {
    let expected = json!({
        "status": "found", "length": 144.0, "cost": 144.0,
        "points": [[8.0, 40.0], [152.0, 40.0]], "doors": ["gate"], "links": [],
    });
    let folder = Folder::new();
    assert_eq!(folder.record(ACROSS), expected);
    assert_eq!(folder.record("path yard.tmx --from home --to 152,40"), expected);
    assert!(folder.text(ACROSS).starts_with("8,40 to 152,40: found, length 144.0, cost 144.0, 2 points"));
}

#[test]
fn a_blob_answers_as_its_map_does() {
    let folder = Folder::new();
    folder.text("bake yard.tmx --radius 4");
    let of_the_map = folder.record("path yard.tmx --radius 4 --from 8,8 --to 152,8");
    assert_eq!(folder.record("path yard.nav --from 8,8 --to 152,8"), of_the_map);
}

#[test]
fn a_closed_door_sends_the_route_by_the_link() {
    let route = Folder::new().record(&format!("{ACROSS} --close gate"));
    assert_eq!(route["links"], json!([{ "name": "vault", "point": 1 }]));
    assert_near(&route["cost"], 48.0 + 500.0 + 48.0);
}

#[test]
fn no_route_exits_with_1_unless_the_nearest_will_do() {
    let (folder, shut) = (Folder::new(), format!("{ACROSS} --close gate --close-link vault"));
    let output = folder.run(&format!("{shut} --json"));
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b"{\"status\":\"unreachable\"}\n"[..]));

    let partial = folder.record(&format!("{shut} --nearest"));
    assert_eq!(partial["status"], "partial");
    assert_near(&partial["length"], 56.0);
}

#[test]
fn a_route_goes_round_an_obstacle() {
    let route = Folder::new().record("path yard.tmx --from 8,8 --to 56,8 --obstacle 24,-10,16,30");
    assert_near(&route["length"], 20.0 + 16.0 + 20.0);
}

#[test]
fn a_route_takes_what_is_dug_and_pays_for_what_is_painted() {
    let (folder, across) = (Folder::new(), "path yard.tmx --from 8,8 --to 104,8 --dig 64,0,16,16");
    assert_near(&folder.record(across)["length"], 96.0);
    assert_near(&folder.record(&format!("{across} --paint 0,0,32,96,0.5 --paint 32,0,16,96,mud"))["cost"], 116.0);
    assert_eq!(folder.record("probe yard.tmx --at 8,8 --paint 0,0,16,16,blocked")["walkable"], false);
}

#[test]
fn a_profile_sets_the_radius() {
    let folder = Folder::new();
    folder.write("waybake.toml", "[profiles.mouse]\nradius = 2\n[profiles.ox]\nradius = 10\n");
    assert_eq!(folder.record("probe yard.tmx --at 72,40")["walkable"], true);
    assert_eq!(folder.record("probe yard.tmx --at 72,40 --profile ox")["walkable"], false);
}

#[test]
fn each_row_of_a_table_gets_an_answer_in_order() {
    let folder = Folder::new();
    folder.write("q.csv", "x,y,goal_x,goal_y\n8,40,152,40\n-5,-5,8,8\n8,8,70,8\n");
    let statuses: Vec<Value> =
        folder.records("path yard.tmx --queries q.csv").iter().map(|row| row["status"].clone()).collect();
    assert_eq!(statuses, ["found", "start-outside", "goal-outside"]);

    let timing = folder.record("bench yard.tmx --queries q.csv");
    assert_eq!((&timing["queries"], &timing["found"]), (&json!(3), &json!(1)));
    assert!(timing["mean_us"].as_f64().unwrap() <= timing["p99_us"].as_f64().unwrap());
}

#[test]
fn a_table_from_a_spreadsheet_reads_as_a_clean_one() {
    let folder = Folder::new();
    folder.write("clean.tsv", "x\ty\n8.5\t70\n120\t20.25\n");
    let saved = "\u{feff}Café spots;;\r\n;;\r\nName;Y;X\r\nnook;70;8,5\r\n;;\r\npuddle;20,25;120\r\n";
    folder.write("saved.csv", saved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    assert_eq!(
        folder.records("probe yard.tmx --points saved.csv"),
        folder.records("probe yard.tmx --points clean.tsv")
    );
}

#[test]
fn a_probe_names_terrain_zones_and_the_way_out_of_a_wall() {
    let folder = Folder::new();
    let mud = folder.record("probe yard.tmx --at 120,20");
    assert_eq!((&mud["walkable"], &mud["terrain"], &mud["cost"]), (&json!(true), &json!("mud"), &json!(3.0)));
    assert_eq!(folder.record("probe yard.tmx --at 8,70")["zones"], json!(["shade"]));

    let outside = folder.record("probe yard.tmx --at -7,20");
    assert_eq!(outside["walkable"], false);
    assert_near(&outside["nearest"][0], 0.0);
    assert_near(&outside["nearest"][1], 20.0);
}

#[test]
fn the_command_speaks_pixels_whatever_the_game_does() {
    let (plain, game) = (Folder::new(), Folder::new());
    game.write("waybake.toml", "[coordinates]\ny_up = true\nscale = 0.0625\norigin = \"center\"\n");
    for arguments in ["path yard.tmx --from home --to 152,8 --obstacle 24,30,16,30", "probe yard.tmx --at 66,8"] {
        assert_eq!(game.record(arguments), plain.record(arguments));
    }
    let (of_plain, of_game) = (plain.record("inspect yard.tmx"), game.record("inspect yard.tmx"));
    assert_eq!(
        of_game["coordinates"],
        json!({ "origin": [80.0, 48.0], "scale": 0.0625, "y_up": true, "stretch": 1.0 })
    );
    for field in ["bounds", "links", "markers"] {
        assert_eq!(of_game[field], of_plain[field]);
    }
    for folder in [&plain, &game] {
        folder.text("path yard.tmx --from home --to 152,8 --picture route.svg");
    }
    assert!(game.read("route.svg") == plain.read("route.svg"));
}

#[test]
fn inspect_lists_what_a_blob_holds() {
    let folder = Folder::new();
    folder.text("bake yard.tmx --radius 3");
    let contents = folder.record("inspect yard.nav");
    assert_eq!(contents["bytes"], folder.read("yard.nav").len());
    assert_eq!(contents["bounds"], json!([[0.0, 0.0], [160.0, 96.0]]));
    assert_eq!(contents["profiles"][0]["radius"], 3.0);
    assert_eq!(contents["doors"], json!([{ "name": "gate", "open": true }]));
    assert_eq!(contents["zones"], json!(["shade"]));
    assert!(folder.text("inspect yard.nav").contains("\ndoors\n  gate  open\n"));
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(Folder::new().text(&format!("completions {shell}")).contains("close-link"), "{shell}");
    }
}
