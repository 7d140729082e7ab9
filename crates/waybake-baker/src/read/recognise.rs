//! Which of the files in a folder are maps.

use super::{
    moving_ai,
    tiled::{self, Contents},
    world::is_world,
};
use std::path::Path;

/// Whether the name of a file is that of a map, and not of a blob.
pub fn is_map_name(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["tmx", "tmj", "json", "xml", "map", "world"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// Whether a file is a map to bake, and not a tileset, a rule for automapping or another program's file. A damaged map
/// is still one, so that its error is seen.
pub(crate) fn holds_a_map(path: &Path, text: &str) -> bool {
    let has_tiled_ending =
        path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("tmx") || ending.eq_ignore_ascii_case("tmj"));
    // Other programs have worlds too.
    if is_world(path) {
        return ["\"fileName\"", "\"regexp\""].iter().any(|key| text.contains(key));
    }
    moving_ai::is_moving_ai(text)
        || match tiled::contents_of(text) {
            Contents::Map => true,
            Contents::AutomappingRules => false,
            Contents::Other => has_tiled_ending,
        }
}
