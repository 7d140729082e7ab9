//! Compares the listing of a crate's API with the one that was frozen at a release.
//!
//! A listing is first reduced to its promises: what a program that uses the crate can depend on. That leaves out the
//! names of parameters, and the private modules in which things happen to be defined.

use regex_lite::Regex;
use std::collections::BTreeSet;

/// Why a program that was written against `released` may not compile against `current`, one reason a line.
pub fn breaks(crate_name: &str, released: &str, current: &str) -> Vec<String> {
    let released = promises(crate_name, released);
    let mut current = promises(crate_name, current);
    // A function may become `const`.
    current.extend(current.clone().iter().map(|line| line.replace("pub const fn ", "pub fn ")));

    let lost = released.difference(&current).map(|line| format!("gone or changed: {line}"));
    let added = current.difference(&released).filter(|line| extends_exhaustive_item(line, &released));
    lost.chain(added.map(|line| format!("added to what is not #[non_exhaustive]: {line}"))).collect()
}

fn promises(crate_name: &str, listing: &str) -> BTreeSet<String> {
    let pattern = |text| Regex::new(text).unwrap();
    // A listing gives a crate's own items by their public paths, and other crates' by where they are defined.
    let item_in_module = pattern(r"\b([a-z_]+)(?:::[a-z0-9_]+)+::([A-Z]\w*)");
    let parameter_name = pattern(r"(\(|, )(?:mut )?[a-z_][a-z0-9_]*: ");
    let private_fields = pattern(r"^(pub struct [^(]+)\([_, ]+\)");
    let trait_impl = pattern(r"^impl(?:<.*?>)? .+ for (\S+)");

    let own_crate = crate_name.replace('-', "_");
    let mut promises = BTreeSet::new();
    // While in the impl of a trait: how the lines of its methods begin.
    let mut trait_methods: Option<String> = None;
    for line in listing.lines().filter(|line| !line.contains("StructuralPartialEq")) {
        if line.starts_with("impl") {
            trait_methods = trait_impl.captures(line).map(|found| format!("pub fn {}::", &found[1]));
        } else if trait_methods.as_ref().is_some_and(|start| line.starts_with(start)) {
            // The impl's own line promises them, however it is written.
            continue;
        }
        let line = item_in_module.replace_all(line, |path: &regex_lite::Captures| {
            let is_public_path = path[1] == own_crate && &path[2] != "Sealed";
            if is_public_path { path[0].to_owned() } else { format!("{}::{}", &path[1], &path[2]) }
        });
        let line = parameter_name.replace_all(&line, "$1");
        promises.insert(private_fields.replace(&line, "$1").into_owned());
    }
    promises
}

/// Whether a line is a new variant of an enum, or a new field of a variant, that programs may match in full.
fn extends_exhaustive_item(line: &str, released: &BTreeSet<String>) -> bool {
    let Some(item) = line.trim_start_matches("#[non_exhaustive] ").strip_prefix("pub ") else { return false };
    // For a function, a constant or a type this is the keyword, which has no parent.
    let path = item.split([' ', '(']).next().unwrap_or_default();
    path.rsplit_once("::").is_some_and(|(parent, _)| {
        released.contains(&format!("pub enum {parent}")) || released.contains(&format!("pub {parent}"))
    })
}

#[cfg(test)]
mod tests {
    const RELEASED: &str = "\
pub enum game::Side
pub game::Side::Left
#[non_exhaustive] pub enum game::Event
pub game::Event::Arrived
pub struct game::Unit
impl game::Unit
pub fn game::Unit::walk(&self, map: &other::map::Map, speed: f32) -> bool
impl core::clone::Clone for game::Unit
pub fn game::Unit::clone(&self) -> game::Unit
impl core::marker::Send for game::Unit
pub fn game::start()
";

    fn breaks_after(old: &str, new: &str) -> bool {
        assert!(RELEASED.contains(old));
        !super::breaks("game", RELEASED, &RELEASED.replace(old, new)).is_empty()
    }

    #[test]
    fn what_a_program_can_notice_is_a_break() {
        assert!(breaks_after("::walk", "::run"));
        assert!(breaks_after("speed: f32", "speed: f64"));
        assert!(breaks_after("pub fn game::start()\n", ""));
        assert!(breaks_after("game::Unit", "game::units::Unit"));
        assert!(breaks_after("Send for", "Sync for"));
        assert!(breaks_after("::Left\n", "::Left\npub game::Side::Right\n"));
        assert!(breaks_after("::Arrived\n", "::Arrived\npub game::Event::Arrived::at: f32\n"));
    }

    #[test]
    fn additions_and_private_changes_are_no_break() {
        assert!(!breaks_after("other::map::Map", "other::api::maps::Map"));
        assert!(!breaks_after("speed: f32", "pace: f32"));
        assert!(!breaks_after("pub fn game::start", "pub const fn game::start"));
        assert!(!breaks_after("clone(&self) -> game::Unit", "clone(&self) -> Self"));
        assert!(!breaks_after("::Arrived\n", "::Arrived\npub game::Event::Left\n"));
        assert!(!breaks_after("::Left\n", "::Left\nimpl game::Side\npub fn game::Side::flip(self)\n"));
    }
}
