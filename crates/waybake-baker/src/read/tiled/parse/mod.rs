//! XML and JSON, parsed into one small tree that has the names and the layout of TMX.

mod damage;
mod element;
mod json;
mod json_layout;
mod xml;

pub(super) use element::Element;

use crate::{
    diagnostic::Diagnostic,
    read::{quotas::Budget, quote::quoted},
};

/// Parses a file that must hold a `kind`: a map, a tileset or a template.
pub(super) fn parse<'a>(text: &'a str, kind: &str, items: &mut Budget) -> Result<Element<'a>, Diagnostic> {
    let root = parse_any(text, kind, items)?;
    if root.is(kind) { Ok(root) } else { Err(not_a(kind, &format!("it holds a {}", quoted(&root.tag)))) }
}

/// The first character tells the format. `kind` is what errors say was expected.
pub(super) fn parse_any<'a>(text: &'a str, kind: &str, items: &mut Budget) -> Result<Element<'a>, Diagnostic> {
    if let Some((before, _)) = text.split_once("\n<<<<<<< ") {
        let conflict = Diagnostic::new("the file has a merge conflict").with_help("resolve it");
        return Err(conflict.in_place(&*format!("line {}", before.split('\n').count() + 1)));
    }
    let root = match text.trim_start().chars().next() {
        Some('<') => xml::parse(text, items)?,
        Some('{') => json_layout::to_tmx(json::parse(text, items)?),
        Some(_) if text.starts_with("version https://git-lfs") => {
            return Err(
                Diagnostic::new("this is a Git LFS pointer, not the file itself").with_help("run `git lfs pull`")
            );
        }
        Some(_) => {
            let start = quoted(text.trim_start().lines().next().unwrap_or_default());
            return Err(not_a(kind, &format!("it is neither XML nor a JSON object, and starts with {start}")));
        }
        None => return Err(Diagnostic::new("the file is empty")),
    };
    Ok(root)
}

fn not_a(kind: &str, reason: &str) -> Diagnostic {
    Diagnostic::new(format!("this is not a Tiled {kind}: {reason}"))
        .with_help(format!("name a {kind} that Tiled saved as XML or JSON"))
}
