//! Which of the files in a folder are maps.

use super::moving_ai;
use std::path::Path;

/// Whether the name of a file is that of a map, and not of a blob.
pub fn is_map_name(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["tmx", "tmj", "json", "xml", "map"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// Tells maps from tilesets and other programs' files without parsing, so that a damaged map is still one.
pub(crate) fn looks_like_a_map(text: &str) -> bool {
    let has_any = |words: &[&str]| words.iter().any(|word| text.contains(word));
    let is_json_map = has_any(&["\"layers\""]) && has_any(&["\"tilewidth\"", "\"tilelayer\"", "\"objectgroup\""]);
    is_json_map || has_any(&["<map "]) && has_any(&[" tilewidth="]) || moving_ai::is_moving_ai(text)
}
