//! Names survive the encoding that a file was saved in, and a guess at it is a warning.

use crate::support::*;

/// The name of the one door that a file gives, and the warnings.
fn door_in(file: Vec<u8>) -> (String, Vec<String>) {
    let project = Project::of_file(file);
    (project.bake().doors()[0].name().to_owned(), project.warnings())
}

fn map_text(start: &str, name: &str) -> String {
    let things = [on_cell(0, &format!(r#"type="door" name="{name}""#), ""), on_cell(2, r#"type="wall""#, "")];
    start.to_owned() + &tmx(r#"width="6" height="1""#, &objects("things", &things))
}

fn map_bytes(start: &[u8], name: &[u8]) -> Vec<u8> {
    let text = map_text("", "NAME");
    let (before, after) = text.split_once("NAME").unwrap();
    [start, before.as_bytes(), name, after.as_bytes()].concat()
}

fn declaration(encoding: &str) -> String {
    format!("<?xml version=\"1.0\" encoding=\"{encoding}\"?>\n")
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|letter| u8::try_from(letter).unwrap()).collect()
}

#[test]
fn a_declared_encoding_is_heeded_without_a_warning() {
    for (encoding, bytes, name) in [
        ("Shift_JIS", &b"\x83\x68\x83\x41"[..], "ドア"),
        ("GBK", b"\xB4\xF3\xC3\xC5", "大门"),
        ("EUC-KR", b"\xB9\xAE", "문"),
        ("windows-1251", b"\xE4\xE2\xE5\xF0\xFC", "дверь"),
        ("ISO-8859-1", b"T\xFCr", "Tür"),
        ("UTF-8", "Tür".as_bytes(), "Tür"),
        ("UTF-16", "Tür".as_bytes(), "Tür"),
        ("no such thing", "Tür".as_bytes(), "Tür"),
    ] {
        assert_eq!(door_in(map_bytes(declaration(encoding).as_bytes(), bytes)), (name.into(), vec![]), "{encoding}");
    }
}

#[test]
fn utf16_is_known_by_its_mark_or_its_declaration() {
    for start in ["\u{FEFF}".into(), format!("\u{FEFF}{}", declaration("UTF-8")), declaration("UTF-16")] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let file = map_text(&start, "Tür").encode_utf16().flat_map(order).collect();
            assert_eq!(door_in(file), ("Tür".into(), vec![]), "{start:?}");
        }
    }
}

#[test]
fn latin1_that_is_not_declared_keeps_its_names_with_a_warning() {
    for name in ["Tür", "Straße", "château", "portão", "baño", "dør", "Þór", "è", "ÄÖÜ", "città", "pièce n°1", "½"]
    {
        for start in [String::new(), declaration("UTF-8")] {
            let (found, warnings) = door_in(latin1(&map_text(&start, name)));
            assert_eq!(found, name);
            assert_mentions(&warnings[0], &[MAP, "not UTF-8", "windows-1252", "a guess"]);
        }
    }
}

#[test]
fn utf8_under_an_outdated_declaration_keeps_its_names_with_a_warning() {
    let (found, warnings) = door_in(map_text(&declaration("ISO-8859-1"), "Tür").into());
    assert_eq!(found, "Tür");
    assert_mentions(&warnings[0], &["read as UTF-8", "a guess"]);
}

#[test]
fn a_stray_byte_in_a_comment_spoils_no_name() {
    for start in [String::new(), "\u{FEFF}".into(), declaration("UTF-8")] {
        let (found, warnings) = door_in(map_bytes(&[start.as_bytes(), b"<!-- caf\xE9 -->"].concat(), "Tür".as_bytes()));
        assert_eq!(found, "Tür");
        assert_mentions(&warnings[0], &[MAP, &format!("line {}", 1 + start.matches('\n').count()), "not UTF-8"]);
    }
}

#[test]
fn a_guess_names_the_tileset_or_the_config_that_it_is_about() {
    let project =
        Project::row(&(r#"<tileset firstgid="1" source="a.tsx"/>"#.to_owned() + &layer("Bäume", "1,0,0,0,0,0")))
            .with("maps/a.tsx", latin1(&tileset(&["größe=1"])))
            .with("waybake.toml", latin1("[[solid]]\nlayer = 'Bäume'\nproperty = 'größe'"));
    assert_eq!(project.walls(), "#.....");
    let warnings = project.warnings();
    assert_mentions(&warnings[0], &["waybake.toml: ", "a guess"]);
    assert_mentions(&warnings[1], &["maps/a.tsx: ", "a guess"]);
}
