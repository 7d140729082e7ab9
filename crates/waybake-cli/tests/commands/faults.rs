//! Bad input exits with 1 and bad usage with 2, each with its cause.

use crate::support::Folder;
use std::process::Stdio;

#[test]
fn bad_input_names_the_file_and_the_cause() {
    let folder = Folder::new();
    folder.text("bake yard.tmx");
    let blob = folder.read("yard.nav");
    folder.write("cut.nav", &blob[..blob.len() / 2]);
    folder.write("notes.txt", "not a blob");
    folder.write("q.csv", "x,y,goal_x,goal_y\n8,8,9,9\n8,eight,9,9\n");
    folder.write("none.csv", "x,y,goal_x,goal_y\n");
    for (arguments, cause) in [
        ("inspect missing.nav", "missing.nav: "),
        ("inspect missing.tmx", "missing.tmx: "),
        ("inspect cut.nav", "cut.nav: "),
        ("inspect notes.txt", "notes.txt: "),
        ("inspect .", "this is a folder"),
        ("inspect yard.nav --radius 3", "cannot change a blob"),
        ("path yard.nav --queries q.csv", "q.csv: line 3: y is \"eight\", which is not a number"),
        ("bench yard.nav --queries none.csv", "none.csv: the table has no rows"),
        ("probe yard.nav --at home --close door", "no door is named \"door\": the map has [\"gate\"]"),
        ("probe yard.nav --at home --profile ox", "no profile is named \"ox\""),
        ("probe yard.nav --at away", "no marker is named \"away\""),
        ("probe yard.nav --at home --close gate --open gate", "\"gate\" is both opened and closed"),
        ("render yard.nav -o a.png --scale 1000", "a side may be 8192 at most"),
        ("render yard.nav -o a.png --show art", "the map has no art"),
        ("render yard.nav -o notes.txt/a.png", "cannot write notes.txt/a.png"),
    ] {
        let message = folder.error(1, arguments);
        assert!(message.starts_with("error: ") && message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn bad_usage_says_what_was_expected() {
    for (arguments, cause) in [
        ("path yard.tmx --from 1,2", "--to"),
        ("path yard.tmx --from 1 --to 1,2", "expected 2 numbers"),
        ("path yard.tmx --from 1,2 --to 1,2 --queries q.csv", "cannot be used with"),
        ("probe yard.tmx --at nan,2", "not a finite number"),
        ("probe yard.tmx --at 1,2 --obstacle 1,2,0,4", "must be above 0"),
        ("probe yard.tmx --at 1,2 --paint 1,2,3,4", "4 numbers and a cost"),
        ("inspect yard.tmx --radius -1", "must be 0 or more"),
        ("render yard.tmx -o a.jpg", "must end in .png or .svg"),
    ] {
        let message = Folder::new().error(2, arguments);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn painting_an_unknown_terrain_lists_the_known_ones() {
    let message = Folder::new().error(1, "probe yard.tmx --at 1,2 --paint 1,2,3,4,lava");
    assert!(message.contains(r#"no terrain is named "lava": the map has ["plain", "mud"]"#), "{message}");
}

#[test]
fn a_closed_pipe_is_no_error_and_the_picture_is_still_written() {
    let folder = Folder::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = folder.command("path yard.tmx --from 8,8 --to 9,9 --picture a.svg");
    let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), String::from_utf8(output.stderr).unwrap()), (Some(0), String::new()));
    assert!(folder.path("a.svg").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn results_that_cannot_be_printed_are_an_error() {
    let full = std::fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
    let output = Folder::new().command("inspect yard.tmx").stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("cannot print the results"));
}
