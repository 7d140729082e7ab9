//! `waybake bake` as a step of a build.

use crate::support::{Folder, YARD};
use serde_json::Value;
use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Stdio},
    sync::mpsc,
    time::Duration,
};

/// Each line under `--json` as `status output`, and whether the command succeeded.
fn bake(folder: &Folder, arguments: &str) -> (Vec<String>, bool) {
    let output = folder.run(&format!("bake {arguments} --json"));
    (String::from_utf8(output.stdout).unwrap().lines().map(outcome).collect(), output.status.success())
}

fn outcome(line: &str) -> String {
    let record: Value = serde_json::from_str(line).unwrap();
    format!("{} {}", record["status"].as_str().unwrap(), record["output"].as_str().unwrap().replace('\\', "/"))
}

#[track_caller]
fn assert_bakes(folder: &Folder, arguments: &str, outcomes: &[&str]) {
    let is_all_well = outcomes.iter().all(|line| line.starts_with("baked") || line.starts_with("up-to-date"));
    assert_eq!(bake(folder, arguments), (outcomes.iter().map(ToString::to_string).collect(), is_all_well));
}

fn stderr(folder: &Folder, arguments: &str) -> String {
    String::from_utf8(folder.run(arguments).stderr).unwrap()
}

fn with_tileset() -> Folder {
    let folder = Folder::new();
    folder.write("yard.tmx", YARD.replace("<objectgroup", r#"<tileset firstgid="1" source="a.tsx"/><objectgroup"#));
    folder.write("a.tsx", "<tileset/>");
    folder
}

#[test]
fn a_bake_writes_the_blob_and_says_what_each_rule_matched() {
    let folder = Folder::new();
    let text = folder.text("bake yard.tmx");
    assert!(text.starts_with("baked yard.tmx -> yard.nav"), "{text}");
    assert!(text.contains("\n  solid: 2 objects on layer \"things\" (class wall)\n"), "{text}");
    assert_eq!(folder.record("probe yard.nav --at 72,8")["walkable"], false);
    assert_eq!(folder.record("bake yard.tmx")["bytes"], folder.read("yard.nav").len());
}

#[test]
fn only_a_change_of_content_bakes_again() {
    let folder = with_tileset();
    assert_bakes(&folder, "yard.tmx", &["baked yard.nav"]);
    folder.write("yard.tmx", String::from_utf8(folder.read("yard.tmx")).unwrap().replace('\n', "\r\n"));
    assert_bakes(&folder, "yard.tmx", &["up-to-date yard.nav"]);
    for (file, contents) in [("a.tsx", "<tileset name='b'/>"), ("waybake.toml", "radius = 2"), ("yard.nav", "damaged")]
    {
        folder.write(file, contents);
        assert_bakes(&folder, "yard.tmx", &["baked yard.nav"]);
    }
    assert_bakes(&folder, "yard.tmx --force", &["baked yard.nav"]);
    assert_bakes(&folder, "yard.tmx --radius 3", &["baked yard.nav"]);
    assert_bakes(&folder, "yard.tmx --radius 3", &["up-to-date yard.nav"]);
}

#[test]
fn check_fails_on_a_missing_or_stale_blob_and_writes_nothing() {
    let folder = Folder::new();
    assert_bakes(&folder, "yard.tmx --check", &["stale yard.nav"]);
    assert!(!folder.path("yard.nav").exists());
    assert_bakes(&folder, "yard.tmx", &["baked yard.nav"]);
    assert_bakes(&folder, "yard.tmx --check", &["up-to-date yard.nav"]);
    let blob = folder.read("yard.nav");
    folder.write("yard.tmx", YARD.replace("500", "400"));
    assert_bakes(&folder, "yard.tmx --check", &["stale yard.nav"]);
    assert_eq!(folder.read("yard.nav"), blob);
}

#[test]
fn a_folder_gives_all_its_maps_and_every_failure() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("maps/caves")).unwrap();
    for (name, contents) in [
        ("a.tmx", "<map"),
        ("caves/b.TMX", YARD),
        ("c.tmx", YARD),
        ("c.json", r#"{ "layers": [], "tilewidth": 1 }"#),
        ("d.json", r#"{ "layers": [{ "type": "tilelayer""#),
        ("tiles.json", r#"{ "tilewidth": 16 }"#),
        ("game.js.map", r#"{ "version": 3 }"#),
    ] {
        folder.write(&format!("maps/{name}"), contents);
    }
    assert_bakes(
        &folder,
        "maps -o out",
        &["failed out/a.nav", "baked out/c.nav", "baked out/caves/b.nav", "failed out/d.nav"],
    );
    let messages = stderr(&folder, "bake maps -o out");
    for part in ["a.tmx: line 1", "d.json: line 1", "c.json: not baked", "2 up-to-date, 2 failed"] {
        assert!(messages.contains(part), "{part}: {messages}");
    }
}

#[test]
fn a_config_above_the_working_folder_counts() {
    let folder = Folder::new();
    fs::create_dir(folder.path("maps")).unwrap();
    folder.write("maps/yard.tmx", YARD);
    folder.write("waybake.toml", "radius = 2");
    assert!(folder.command("bake yard.tmx").current_dir(folder.path("maps")).output().unwrap().status.success());
    assert_bakes(&folder, "maps/yard.tmx --check --config waybake.toml", &["up-to-date maps/yard.nav"]);
}

#[test]
fn no_file_is_overwritten_by_mistake() {
    let folder = Folder::new();
    fs::create_dir(folder.path("other")).unwrap();
    folder.write("other/yard.tmx", YARD);
    assert!(stderr(&folder, "bake yard.tmx -o other/yard.tmx").contains("not a blob"));
    assert_eq!(folder.read("other/yard.tmx"), YARD.as_bytes());
    assert!(folder.error(1, "bake yard.tmx other -o both.nav").contains("one blob holds one map"));
    assert_eq!(bake(&folder, "yard.tmx other -o out"), (vec!["baked out/yard.nav".into()], false));
}

#[test]
fn a_failed_bake_leaves_the_old_blob() {
    let folder = Folder::new();
    folder.text("bake yard.tmx");
    let blob = folder.read("yard.nav");
    folder.write("yard.tmx", YARD.replace(r#"value="3""#, r#"value="0""#));
    assert_bakes(&folder, "yard.tmx", &["failed yard.nav"]);
    assert_eq!(folder.read("yard.nav"), blob);
}

/// A limit on the size of files kills the command in the middle of its write or, if it is told to ignore that signal,
/// fails the write as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_is_cut_short_leaves_the_old_blob() {
    let folder = Folder::new();
    folder.text("bake yard.tmx");
    let blob = folder.read("yard.nav");
    assert!(blob.len() > 1024);
    let bake_after = |set_up: &str| {
        let script = format!("{set_up}; ulimit -c 0; ulimit -f 1; exec \"$0\" bake yard.tmx --radius 2");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_waybake")]).current_dir(folder.path("")).output().unwrap()
    };
    let full = bake_after("trap '' XFSZ");
    assert!(String::from_utf8_lossy(&full.stderr).contains("yard.nav: cannot write the blob"));
    assert_eq!((full.status.code(), fs::read_dir(folder.path("")).unwrap().count()), (Some(1), 2));
    assert_eq!(bake_after("true").status.code(), None);
    assert_eq!(folder.read("yard.nav"), blob);
    if cfg!(target_os = "linux") {
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2, "the killed command left a file behind");
    }
}

struct KilledOnDrop(Child);

impl Drop for KilledOnDrop {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn watch_bakes_on_each_save_and_outlives_a_broken_one() {
    let folder = with_tileset();
    let mut watcher = KilledOnDrop(
        folder.command("bake . --watch --json").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap(),
    );
    let (sender, lines) = mpsc::channel();
    let stdout = BufReader::new(watcher.0.stdout.take().unwrap());
    std::thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(outcome(&line))));
    let next = || lines.recv_timeout(Duration::from_secs(60)).unwrap();

    assert_eq!(next(), "baked ./yard.nav");
    for (file, contents, expected) in [
        ("a.tsx", "<tileset name='b'/>", "baked ./yard.nav"),
        ("waybake.toml", "radius = ", "failed ./yard.nav"),
        ("waybake.toml", "radius = 2", "baked ./yard.nav"),
        ("new.tmx", YARD, "baked ./new.nav"),
    ] {
        folder.write(".draft", contents);
        fs::rename(folder.path(".draft"), folder.path(file)).unwrap();
        assert_eq!(next(), expected, "{file}");
    }
}
