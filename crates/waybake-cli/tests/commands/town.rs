//! The example town has what its README says, and bakes without a warning.

use crate::support::Folder;
use serde_json::{Value, json};

#[test]
fn the_town_serves_walkers_carts_and_boats() {
    let folder = Folder::new();
    let town = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/town.tmx");
    let bake = folder.command("bake -o town.nav").arg(town).output().unwrap();
    let messages = String::from_utf8(bake.stderr).unwrap();
    assert!(bake.status.success() && !messages.contains("warning"), "{messages}");

    let route = |flags: &str| folder.record(&format!("path town.nav {flags}"));
    let costs_less_than_its_length = |route: Value| route["cost"].as_f64() < route["length"].as_f64();
    assert_eq!(route("--from farm --to keep")["doors"], json!(["farm gate", "keep gate"]));
    assert_eq!(route("--from inn --to keep --open postern")["doors"], json!(["postern"]));
    assert_eq!(route("--from market --to island")["links"][0]["name"], "ferry");
    assert!(costs_less_than_its_length(route("--from farm --to keep --profile cart")));
    assert_eq!(route("--from mooring --to 608,16 --profile boat")["status"], "found");

    let probe = |at: &str| folder.record(&format!("probe town.nav --at {at}"));
    assert_eq!(probe("820,400")["cost"], 3.0);
    assert_eq!(probe("96,560")["speed"], 0.5);
    assert_eq!(probe("440,550")["zones"], json!(["cover"]));
    assert_eq!(probe("mooring")["walkable"], false);
}
