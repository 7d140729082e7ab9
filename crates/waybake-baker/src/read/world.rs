//! A Tiled world: a JSON file that says where some maps lie, by listing them or by a pattern in their names.

use super::{inputs::Inputs, quotas::MAPS, quote::quoted, recognise::is_map_name};
use crate::diagnostic::Diagnostic;
use regex_lite::RegexBuilder;
use serde_json::Value;
use std::path::{Path, PathBuf};

/// In bytes of its compiled form. That of any pattern for a file's name is a hundred times smaller.
const LARGEST_PATTERN: usize = 1 << 18;

/// One of the maps that go into a blob.
#[derive(Clone, Debug)]
pub(super) struct Member {
    pub path: PathBuf,
    /// Where its origin is, in the blob's pixels.
    pub offset: [f64; 2],
    /// The index of the floor that holds all of it that no other claims.
    pub floor: usize,
    /// The file and the place in it that name the map.
    pub named_at: (PathBuf, String),
}

impl Member {
    pub fn text(&self, inputs: &mut Inputs) -> Result<String, Diagnostic> {
        let (file, place) = &self.named_at;
        let misnamed =
            |message: String, help| Diagnostic::new(message).with_help(help).in_file(file).in_place(&**place);
        if is_world(&self.path) {
            return Err(misnamed(
                format!("{} is a world, and not a map", self.path.display()),
                "name its maps instead",
            ));
        }
        inputs.start_map();
        let missing = || misnamed(format!("there is no map {}", self.path.display()), "put it there, or take it out");
        inputs.text_if_present(&self.path)?.ok_or_else(missing)
    }

    /// A diagnostic about the map, with its position in the blob's pixels.
    pub fn placed(&self, diagnostic: Diagnostic) -> Diagnostic {
        let position = diagnostic.position().map(|point| self.moved(point));
        position.into_iter().fold(diagnostic, Diagnostic::at).in_file(&self.path)
    }

    pub fn moved(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [x + self.offset[0], y + self.offset[1]]
    }
}

pub(super) fn is_world(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("world"))
}

/// The listed maps in their order, and then those that the patterns match, by name. There is at least one.
pub(super) fn members(path: &Path, text: &str, inputs: &mut Inputs) -> Result<Vec<Member>, Diagnostic> {
    let world: Value = serde_json::from_str(text).map_err(|error| {
        Diagnostic::new(format!("the world is not valid JSON: {error}")).with_help("save it again from Tiled")
    })?;
    let (maps, patterns) = (entries(&world, "maps", "map")?, entries(&world, "patterns", "pattern")?);
    let mut members = maps.iter().map(|map| listed(path, map)).collect::<Result<Vec<_>, _>>()?;
    let names = if patterns.is_empty() { Vec::new() } else { map_names_beside(path, inputs) };
    for pattern in &patterns {
        let matched = matching(path, pattern, &names)?;
        if matched.is_empty() {
            let help = "it is held against the names of the maps in the world's own folder";
            inputs.warnings.push(pattern.error("it matches no map").with_help(help).in_file(path));
        }
        for member in matched {
            if members.iter().all(|known| known.path != member.path) {
                // The place follows from the name, which no file's text holds.
                inputs.add_to_hash(member.path.file_name().unwrap_or_default().as_encoded_bytes());
                members.push(member);
                MAPS.check(members.len())?;
            }
        }
    }
    if members.is_empty() {
        let help = "add some in Tiled, or check that its patterns match the maps in its folder";
        return Err(Diagnostic::new("the world has no maps").with_help(help));
    }
    Ok(members)
}

/// An item of one of the world's two lists.
struct Entry<'w> {
    fields: &'w Value,
    /// Such as `map 3`.
    place: String,
}

impl Entry<'_> {
    fn text(&self, key: &str) -> Result<&str, Diagnostic> {
        let text = self.fields[key].as_str().filter(|text| !text.is_empty());
        text.ok_or_else(|| self.error(format!("it has no {key}")).with_help(format!("give it a {key}, as a text")))
    }

    fn pair(&self, keys: [&str; 2], default: f64) -> Result<[f64; 2], Diagnostic> {
        let [x, y] = keys.map(|key| match &self.fields[key] {
            Value::Null => Ok(default),
            value => value.as_f64().ok_or_else(|| self.error(format!("its {key} is not a number"))),
        });
        Ok([x?, y?])
    }

    fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).in_place(&*self.place)
    }

    fn member(&self, world: &Path, name: &str, offset: [f64; 2]) -> Member {
        let path = world.with_file_name(name.replace('\\', "/"));
        Member { path, offset, floor: 0, named_at: (world.to_owned(), self.place.clone()) }
    }
}

fn entries<'w>(world: &'w Value, key: &str, noun: &str) -> Result<Vec<Entry<'w>>, Diagnostic> {
    let items = match &world[key] {
        Value::Null => &[][..],
        list => list.as_array().ok_or_else(|| Diagnostic::new(format!("the world's {key} are not a list")))?,
    };
    MAPS.check(items.len())?;
    Ok(items.iter().zip(1..).map(|(fields, number)| Entry { fields, place: format!("{noun} {number}") }).collect())
}

fn listed(world: &Path, map: &Entry) -> Result<Member, Diagnostic> {
    Ok(map.member(world, map.text("fileName")?, map.pair(["x", "y"], 0.0)?))
}

/// Sorted.
fn map_names_beside(world: &Path, inputs: &mut Inputs) -> Vec<String> {
    let paths = inputs.list(&world.with_file_name(""));
    let maps = paths.iter().filter(|path| is_map_name(path) && !is_world(path));
    let mut names: Vec<_> = maps.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect();
    names.sort();
    names
}

/// The two numbers that a pattern takes from a name are the map's column and row.
fn matching(world: &Path, pattern: &Entry, names: &[String]) -> Result<Vec<Member>, Diagnostic> {
    let source = pattern.text("regexp")?;
    let unfit = |why: String| {
        let help = r#"put the column and the row in brackets, as in "map-(\\d+)-(\\d+)\\.tmx""#;
        pattern.error(format!("the regexp {} {why}", quoted(source))).with_help(help)
    };
    let regexp = RegexBuilder::new(source).size_limit(LARGEST_PATTERN).build();
    let regexp = regexp.map_err(|error| unfit(format!("cannot be read: {error}")))?;
    if regexp.captures_len() != 3 {
        return Err(unfit("does not capture two numbers".into()));
    }
    let (steps, origin) =
        (pattern.pair(["multiplierX", "multiplierY"], 1.0)?, pattern.pair(["offsetX", "offsetY"], 0.0)?);
    let found = names.iter().filter_map(|name| Some((name, regexp.captures(name)?)));
    let place = |(name, groups): (&String, regex_lite::Captures)| {
        let [x, y] = [0, 1].map(|axis| {
            let number: i32 = groups.get(axis + 1)?.as_str().parse().ok()?;
            Some(origin[axis] + steps[axis] * f64::from(number))
        });
        let offset = x.zip(y).ok_or_else(|| unfit(format!("finds no two whole numbers in {}", quoted(name))))?;
        Ok(pattern.member(world, name, offset.into()))
    };
    found.map(place).collect()
}
