//! A tileset's terrain sets, which its file calls Wang sets.

use super::{
    budgets::Budgets,
    properties::{write_name_and_class, write_properties},
    values::Values,
    writer::Writer,
};
use crate::{diagnostic::Diagnostic, read::tiled::parse::Element};

/// A tile has a terrain on each of its four edges and four corners.
const PLACES: usize = 8;

pub(super) fn write_terrain_sets(tileset: &Element, budgets: &mut Budgets, out: &mut Writer) -> Result<(), Diagnostic> {
    out.open("wangsets");
    for set in tileset.children_tagged("wangsets").flat_map(|sets| sets.children_tagged("wangset")) {
        let kind = Values::of(set).keyword("type", &["corner", "edge"]).unwrap_or("mixed");
        write_name_and_class(set, budgets, out.open("wangset").set("type", kind).set("tile", -1))?;
        write_properties(&[set], budgets, out)?;
        for terrain in set.children_tagged("wangcolor") {
            out.open("wangcolor").set("color", "#000000").set("tile", -1).set("probability", 1);
            write_name_and_class(terrain, budgets, out)?;
            write_properties(&[terrain], budgets, out)?;
            out.close("wangcolor");
        }
        for tile in set.children_tagged("wangtile") {
            // Before Tiled 1.5 this was one hexadecimal number, and terrains had no properties.
            let terrains = tile.get("wangid").filter(|list| list.split(',').count() == PLACES);
            if let Some((id, terrains)) = Values::of(tile).whole::<u32>("tileid").zip(terrains) {
                out.open("wangtile")
                    .set("tileid", id)
                    .set_whole_text("wangid", &terrains.replace(' ', ""))
                    .close("wangtile");
            }
        }
        out.close("wangset");
    }
    out.close("wangsets");
    Ok(())
}
