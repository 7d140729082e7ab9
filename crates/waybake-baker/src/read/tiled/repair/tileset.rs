//! Tilesets, embedded or in files of their own. Each becomes a file, whose number leads to its notes.

use super::{Repair, TilesetNotes, Values, Writer, beside, colour};
use crate::{
    Diagnostic,
    read::{
        text::quoted,
        tiled::parse::{Element, parse},
    },
};
use std::path::Path;

const ALIGNMENTS: [&str; 10] =
    ["unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"];

impl Repair<'_, '_, '_> {
    /// Lists them in rising order and from gid 1, so that every gid has a tileset.
    pub(super) fn map_tilesets(&mut self, map: &Element, path: &Path, out: &mut Writer) -> Result<(), Diagnostic> {
        let mut listed = vec![(1, self.blank_tileset())];
        for (tileset, number) in map.children_tagged("tileset").zip(1..) {
            self.budgets.tilesets.spend(1)?;
            let first_gid = match tileset.get("firstgid") {
                None if number == 1 => Ok(1),
                _ => Values::of(tileset).require("firstgid", Values::size),
            };
            listed.push((
                first_gid.map_err(|error| error.in_place(&*format!("tileset {number}")))?,
                self.tileset(tileset, path)?,
            ));
        }
        listed.sort_by_key(|&(first_gid, _)| first_gid);
        for (first_gid, file) in listed {
            out.open("tileset").set("firstgid", first_gid).set("source", file).close("tileset");
            self.repaired.first_gids.push(first_gid);
        }
        Ok(())
    }

    /// A file that cannot be read gives a blank tileset that knows why, since the map may not use its tiles.
    pub(super) fn tileset(&mut self, tileset: &Element, owner: &Path) -> Result<usize, Diagnostic> {
        let Some(source) = tileset.get("source").filter(|source| !source.is_empty()) else {
            let title = format!("tileset {}", quoted(tileset.get("name").unwrap_or_default()));
            return self.write_tileset(tileset, owner, title);
        };
        // The tiles for automapping are built into Tiled.
        if source.starts_with(":/") || source.starts_with("qrc:") {
            return Ok(self.blank_tileset());
        }
        let path = beside(owner, source);
        if let Some(&file) = self.tileset_files.get(&path) {
            return Ok(file);
        }
        let title = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let file = match self.read_tileset(&path, title.clone()).map_err(|error| error.in_file(&path)) {
            Ok(file) => file,
            Err(error) if error.is_over_limit() => return Err(error),
            Err(error) => {
                let file = self.blank_tileset();
                self.repaired
                    .tilesets
                    .insert(file, TilesetNotes { title, failure: Some(error), ..TilesetNotes::default() });
                file
            }
        };
        self.tileset_files.insert(path, file);
        Ok(file)
    }

    pub(super) fn blank_tileset(&mut self) -> usize {
        let mut out = Writer::default();
        open_tileset(self.tile_size, &mut out).set("columns", 0).close("tileset");
        let file = self.add_file(out);
        self.repaired.tilesets.insert(file, TilesetNotes { title: "no tileset".into(), ..TilesetNotes::default() });
        file
    }

    fn read_tileset(&mut self, path: &Path, title: String) -> Result<usize, Diagnostic> {
        let text = self.inputs.named_text(path)?;
        let tileset = parse(&text, "tileset", &mut self.budgets.items)?;
        self.write_tileset(&tileset, path, title)
    }

    fn write_tileset(&mut self, tileset: &Element, file: &Path, title: String) -> Result<usize, Diagnostic> {
        let mut values = Values::of(tileset);
        // A collection of images may give its size as 0.
        let size = [("tilewidth", 0), ("tileheight", 1)].map(|(name, axis)| {
            values.whole::<u16>(name).filter(|&size| size > 0).map_or(self.tile_size[axis], u32::from)
        });
        let mut out = Writer::default();
        self.text("name", tileset.get("name"), open_tileset(size, &mut out))?;
        out.set_some("objectalignment", values.keyword("objectalignment", &ALIGNMENTS));
        out.set_some("tilerendersize", values.keyword("tilerendersize", &["tile", "grid"]));
        out.set_some("fillmode", values.keyword("fillmode", &["stretch", "preserve-aspect-fit"]));
        let mut looks = Values::of(tileset);
        for name in ["columns", "margin", "spacing"] {
            out.set(name, looks.whole::<u16>(name).unwrap_or(0));
        }
        self.image(tileset, file, self.is_for_art, [0; 2], &mut out)?;
        if let Some(offset) = tileset.child("tileoffset") {
            values = values.then(offset);
            let [x, y] = ["x", "y"].map(|name| values.whole::<i32>(name).unwrap_or(0));
            out.open("tileoffset").set("x", x).set("y", y).close("tileoffset");
        }
        let mut isometric_grid = None;
        if let Some(grid) = tileset.child("grid") {
            values = values.then(grid);
            if values.keyword("orientation", &["orthogonal", "isometric"]) == Some("isometric") {
                isometric_grid =
                    Some([values.size("width").unwrap_or(size[0]), values.size("height").unwrap_or(size[1])]);
            }
        }
        for tile in tileset.children_tagged("tile") {
            self.tile(tile, file, &title, size, &mut out)?;
        }
        out.close("tileset");
        let number = self.add_file(out);
        self.repaired
            .tilesets
            .insert(number, TilesetNotes { title, isometric_grid, fault: values.fault, failure: None });
        Ok(number)
    }

    fn tile(
        &mut self,
        tile: &Element,
        file: &Path,
        title: &str,
        size: [u32; 2],
        out: &mut Writer,
    ) -> Result<(), Diagnostic> {
        let mut values = Values::of(tile);
        let id: u32 =
            values.require("id", Values::whole).map_err(|error| error.in_place(&*format!("a tile of {title}")))?;
        self.budgets.tiles.spend(1)?;
        self.class(tile, out.open("tile").set("id", id))?;
        for name in ["x", "y", "width", "height"] {
            out.set_some(name, values.whole::<u16>(name).filter(|&pixels| pixels > 0));
        }
        let fault = self.image(tile, file, true, size, out)?;
        self.properties(tile, values.fault.or(fault), out)?;
        if let Some(shapes) = tile.child("objectgroup") {
            self.objects(shapes, file, &format!("tile {id} of {title}"), out.open("objectgroup"))?;
            out.close("objectgroup");
        }
        out.close("tile");
        Ok(())
    }

    /// Writes the owner's image, if it has one, and gives the fault in its size. A size that is absent is taken from the
    /// image's file if `may_open`, and is otherwise the `usual` one.
    pub(super) fn image(
        &mut self,
        owner: &Element,
        file: &Path,
        may_open: bool,
        usual: [u32; 2],
        out: &mut Writer,
    ) -> Result<Option<String>, Diagnostic> {
        let Some(image) = owner.child("image") else { return Ok(None) };
        let path = image.get("source").filter(|source| !source.is_empty()).map(|source| beside(file, source));
        let mut values = Values::of(image);
        let [width, height] = ["width", "height"].map(|name| values.whole::<u16>(name).filter(|&pixels| pixels > 0));
        let stated = width.zip(height).map(|(width, height)| [width, height].map(u32::from));
        let measured = || self.inputs.image_size(path.as_deref().filter(|_| may_open)?);
        let [width, height] = stated.or_else(measured).unwrap_or(usual).map(|pixels| pixels.min(i32::MAX as u32));
        out.open("image").set("width", width).set("height", height).set_text("trans", colour(image, "trans"));
        self.text("source", Some(&path.unwrap_or_default().to_string_lossy()), out)?;
        out.close("image");
        Ok(values.fault)
    }
}

/// With a `tilecount` of 0, the crate keeps only the tiles that are listed.
fn open_tileset([width, height]: [u32; 2], out: &mut Writer) -> &mut Writer {
    out.open("tileset").set("tilewidth", width).set("tileheight", height).set("tilecount", 0)
}
