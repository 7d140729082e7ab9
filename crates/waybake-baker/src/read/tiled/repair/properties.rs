//! Classes and custom properties.
//!
//! The crate refuses a whole map for one value that does not fit its type, so such a value is written as a string. It
//! also rounds floats to `f32`, and forgets which enum a value is of. Those two are *wrapped*: written as a class, of
//! the enum's name or of none, whose only member has no name and holds the value.

use super::{budgets::Budgets, writer::Writer};
use crate::{
    diagnostic::Diagnostic,
    read::{quote::clipped, tiled::parse::Element},
};

/// How many letters of a property's name are kept.
const LONGEST_NAME: usize = 256;

/// Of an object or a tile, on which only Tiled 1.9 calls it `class`.
pub(super) fn write_class(element: &Element, budgets: &mut Budgets, out: &mut Writer) -> Result<(), Diagnostic> {
    let class = ["class", "type"].into_iter().filter_map(|name| element.get(name)).find(|class| !class.is_empty());
    out.set_counted("type", class, &mut budgets.text)
}

/// Of a layer, a tileset, a terrain set or one of its terrains.
pub(super) fn write_name_and_class(
    element: &Element,
    budgets: &mut Budgets,
    out: &mut Writer,
) -> Result<(), Diagnostic> {
    out.set_counted("name", element.get("name").or(Some("")), &mut budgets.text)?;
    out.set_counted("class", element.get("class"), &mut budgets.text)
}

/// Writes the properties of all the owners as one list. Of two with one name, the later counts.
pub(super) fn write_properties(owners: &[&Element], budgets: &mut Budgets, out: &mut Writer) -> Result<(), Diagnostic> {
    let mut lists = owners.iter().flat_map(|owner| owner.children_tagged("properties")).peekable();
    if lists.peek().is_none() {
        return Ok(());
    }
    out.open("properties");
    for property in lists.flat_map(|list| list.children_tagged("property")) {
        let name = clipped(property.get("name").unwrap_or_default().trim(), LONGEST_NAME);
        if !name.is_empty() {
            out.open("property").set_counted("name", Some(name), &mut budgets.text)?;
            write_value(property, budgets, out)?;
            out.close("property");
        }
    }
    out.close("properties");
    Ok(())
}

/// Of a property, or of an item of a list.
fn write_value(source: &Element, budgets: &mut Budgets, out: &mut Writer) -> Result<(), Diagnostic> {
    budgets.properties.spend(1)?;
    let kind = source.get("type").unwrap_or_default().to_lowercase();
    let custom_type = source.get("propertytype").filter(|name| !name.is_empty());
    if kind == "class" || source.child("properties").is_some() {
        out.set("type", "class").set_counted("propertytype", custom_type, &mut budgets.text)?;
        return write_properties(&[source], budgets, out);
    }
    if kind == "list" {
        out.set("type", "list");
        for item in source.children_tagged("item") {
            write_value(item, budgets, out.open("item"))?;
            out.close("item");
        }
        return Ok(());
    }

    let text = source.get("value").unwrap_or(&source.text);
    let is_number = matches!(&*kind, "int" | "float") && text.trim().parse().is_ok_and(f64::is_finite);
    let typed = with_type(&kind, text);
    let is_wrapped = custom_type.is_some() || is_number && typed.is_none();
    if is_wrapped {
        out.set("type", "class").set_counted("propertytype", custom_type, &mut budgets.text)?;
        out.open("properties").open("property").set("name", "");
    }
    out.set_some("type", typed.map(|_| &kind));
    budgets.text.spend(text.len())?;
    out.set_whole_text("value", typed.unwrap_or(text));
    if is_wrapped {
        out.close("property");
        out.close("properties");
    }
    Ok(())
}

/// The value as the crate wants it for its type, if the crate can hold it exactly.
fn with_type<'t>(kind: &str, text: &'t str) -> Option<&'t str> {
    let text = text.trim();
    match kind {
        "bool" if text == "1" || text.eq_ignore_ascii_case("true") => Some("true"),
        "bool" if text == "0" || text.eq_ignore_ascii_case("false") => Some("false"),
        "int" => text.parse::<i32>().ok().map(|_| text),
        "object" => text.parse::<u32>().ok().map(|_| text),
        _ => None,
    }
}
