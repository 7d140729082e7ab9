//! A scratch folder to run the command in, with a small map.

use serde_json::Value;
use std::{
    fs,
    path::PathBuf,
    process::{Command, Output},
};
use tempfile::TempDir;

/// A yard of 160 by 96 pixels. A wall down the middle has one gap, with a door in it.
///
/// ```text
/// ....#.....     The link "vault" joins the two bottom corners.
/// ....#..~~~     The mud costs 3.
/// ....D.....
/// ....#.....
/// zz..#.....     The zone is "shade".
/// zz..#.....
/// ```
pub const YARD: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="10" height="6" tilewidth="16" tileheight="16">
 <objectgroup id="1" name="things">
  <object id="1" type="wall" x="64" y="0" width="16" height="32"/>
  <object id="2" type="wall" x="64" y="48" width="16" height="48"/>
  <object id="3" name="gate" type="door" x="64" y="32" width="16" height="16"/>
  <object id="4" name="shade" type="zone" x="0" y="64" width="32" height="32"/>
  <object id="5" type="terrain" x="112" y="16" width="48" height="16">
   <properties><property name="terrain" value="mud"/><property name="cost" type="float" value="3"/></properties>
  </object>
  <object id="6" name="vault" type="link" x="8" y="88">
   <properties><property name="cost" type="float" value="500"/></properties>
   <polyline points="0,0 144,0"/>
  </object>
  <object id="7" name="home" x="8" y="40"><point/></object>
 </objectgroup>
</map>
"#;

pub struct Folder(TempDir);

impl Folder {
    /// With `yard.tmx` in it.
    pub fn new() -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        folder.write("yard.tmx", YARD);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Spaces separate the arguments.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_waybake"));
        command.current_dir(self.0.path()).args(arguments.split(' '));
        command
    }

    pub fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// The standard output of a command that must succeed.
    pub fn text(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Each line that a command prints under `--json`. It must succeed.
    pub fn records(&self, arguments: &str) -> Vec<Value> {
        self.text(&format!("{arguments} --json")).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The only line that a command prints under `--json`.
    pub fn record(&self, arguments: &str) -> Value {
        let [record] = self.records(arguments).try_into().unwrap();
        record
    }

    /// The standard error of a command that must exit with `code` and print no result.
    pub fn error(&self, code: i32, arguments: &str) -> String {
        let output = self.run(arguments);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(code), "{arguments}: {message}");
        assert!(output.stdout.is_empty(), "{arguments}");
        message
    }
}

#[track_caller]
pub fn assert_near(value: &Value, expected: f64) {
    assert!((value.as_f64().unwrap() - expected).abs() < 0.1, "{value} is not {expected}");
}
