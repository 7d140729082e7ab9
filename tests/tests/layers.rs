//! The runtime is a stack of layers, and each uses only those below it. `docs/architecture.md` describes them.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// From the bottom up.
const LAYERS: [&str; 14] = [
    "base", "geometry", "format", "navmesh", "walls", "grid", "search", "map", "routing", "crowd", "names", "saves",
    "api", "internal",
];

/// The crowd is a stack of its own, from the bottom up.
const CROWD_PARTS: &[&str] = &[
    "jitter",
    "table",
    "frontier",
    "threads",
    "grid",
    "constraints",
    "terrain",
    "budget",
    "agent",
    "relevance",
    "governor",
    "events",
    "effect",
    "store",
    "schedule",
    "planner",
    "bookings",
    "meetings",
    "broadphase",
    "scene",
    "places",
    "steering",
    "traffic",
    "motion",
    "tiles",
    "orders",
    "eviction",
    "walk",
    "think",
    "simulation",
    "step",
    "nearby",
    "validate",
    "mod",
];

/// A file of the runtime, without its docs, its comments and its unit tests.
struct Source {
    /// From `src`.
    path: PathBuf,
    layer: String,
    code: String,
}

fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/waybake/src");
    let (mut pending, mut sources) = (vec![root.clone()], Vec::new());
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.lines().take_while(|line| *line != "#[cfg(test)]").filter(|line| !line.contains("#[doc"));
        let code = lines.map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join("\n");
        let path = path.strip_prefix(&root).unwrap().to_owned();
        let layer = path.iter().next().unwrap().to_str().unwrap().to_owned();
        sources.push(Source { path, layer, code });
    }
    sources.retain(|source| source.layer != "lib.rs");
    assert!(sources.len() > 50);
    sources
}

/// The first name of each path that starts with `prefix`, whether it stands alone or in braces with others.
fn names_after(code: &str, prefix: &str) -> Vec<String> {
    let name =
        |text: &str| text.trim_start().chars().take_while(|&sign| sign.is_alphanumeric() || sign == '_').collect();
    let mut names: Vec<String> = Vec::new();
    // `$crate` in a macro is the game's view of the crate.
    for (start, _) in code.match_indices(prefix).filter(|&(start, _)| !code[..start].ends_with('$')) {
        let path = &code[start + prefix.len()..];
        names.push(name(path));
        let mut depth = 0;
        for (index, sign) in path.char_indices() {
            depth += i32::from(sign == '{') - i32::from(sign == '}');
            match (depth, sign) {
                (..=0, _) => break,
                (1, '{' | ',') => names.push(name(&path[index + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

#[test]
fn paths_are_read_through_nested_braces() {
    let code = "use crate::{a::{b, c}, D,\n e::f};\nfn g() { crate::h::i(j, k); $crate::L }";
    assert_eq!(names_after(code, "crate::"), ["a", "D", "e", "h"]);
}

#[test]
fn a_layer_uses_only_those_below_it() {
    let height = |name: &str| LAYERS.iter().position(|layer| *layer == name);
    for Source { path, layer, code } in sources() {
        let own = height(&layer).unwrap_or_else(|| panic!("{path:?} is in no layer"));
        for name in names_after(&code, "crate::") {
            let used =
                height(&name).unwrap_or_else(|| panic!("{path:?} takes {name} from the root, not from its layer"));
            assert!(used <= own, "{path:?} uses {name}, which is above it");
        }
        let is_top_of_layer = path == Path::new(&layer).join("mod.rs");
        let climbs_out = if is_top_of_layer { "super::" } else { "super::super::" };
        assert!(!code.contains(climbs_out), "{path:?} uses {climbs_out}, which hides the layer that it means");
    }
}

#[test]
fn a_part_of_the_crowd_uses_only_those_below_it() {
    let height = |name: &str| CROWD_PARTS.iter().position(|part| *part == name);
    for Source { path, code, .. } in sources().into_iter().filter(|source| source.layer == "crowd") {
        let file = path.strip_prefix("crowd").unwrap().with_extension("");
        let own =
            height(file.iter().next().unwrap().to_str().unwrap()).unwrap_or_else(|| panic!("{path:?} is no part"));
        let mut used = names_after(&code, "crowd::");
        if file.iter().filter(|name| *name != "mod").count() == 1 {
            used.extend(names_after(&code, "super::"));
        }
        assert!(used.iter().all(|name| height(name).is_some_and(|used| used <= own)), "{path:?} uses {used:?}");
    }
}

#[test]
fn only_the_format_says_how_things_are_stored() {
    for Source { path, layer, code } in sources() {
        assert!(layer == "format" || !code.contains("bincode"), "{path:?} uses bincode");
    }
}

#[test]
fn every_export_is_named() {
    for Source { path, code, .. } in sources() {
        let mut exports = code.split(';').filter(|statement| statement.contains("pub use "));
        assert!(!exports.any(|export| export.contains('*')), "{path:?} exports with a glob");
    }
}
