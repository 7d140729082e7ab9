//! `waybake init`.

use crate::support::{Folder, YARD};
use serde_json::json;

#[test]
fn init_writes_a_config_that_bakes_and_never_replaces_a_file() {
    let folder = Folder::new();
    let printed = folder.text("init yard.tmx --print");
    assert!(!folder.path("waybake.toml").exists());
    assert!(folder.text("init yard.tmx").starts_with("wrote waybake.toml"));
    assert_eq!(folder.read("waybake.toml"), printed.as_bytes());
    assert_eq!(folder.record("inspect yard.tmx")["profiles"][0]["radius"], 6.0);

    folder.write("waybake.toml", "not even TOML");
    let again = folder.run("init yard.tmx");
    assert!(again.status.code() == Some(1) && String::from_utf8_lossy(&again.stderr).contains("not replaced"));
    assert_eq!(folder.read("waybake.toml"), b"not even TOML");
    assert_eq!(folder.record("init . -o other.toml")["output"], "other.toml");
}

#[test]
fn inspect_shows_custom_properties() {
    let folder = Folder::new();
    let chest = r#"<objectgroup><object name="chest"><properties><property name="gold" type="int" value="25"/></properties></object></objectgroup>"#;
    folder.write("yard.tmx", YARD.replace("</map>", &format!("{chest}</map>")));
    assert_eq!(
        folder.record("inspect yard.tmx")["markers"].as_array().unwrap().last().unwrap()["properties"],
        json!({ "gold": 25 })
    );
    assert!(folder.text("inspect yard.tmx").contains(r#"{"gold":25}"#));
}
