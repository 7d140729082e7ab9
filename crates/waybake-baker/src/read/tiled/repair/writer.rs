//! Writes the XML that the `tiled` crate is given.

use crate::{
    diagnostic::Diagnostic,
    read::{quotas::Budget, quote::clipped},
};
use std::fmt::{Display, Write};

/// Longer names are cut, in letters.
const LONGEST_TEXT: usize = 1024;

#[derive(Default)]
pub(super) struct Writer {
    pub xml: String,
    /// Whether the last tag can still take attributes.
    is_in_tag: bool,
}

impl Writer {
    pub fn open(&mut self, tag: &str) -> &mut Writer {
        self.xml.extend([if self.is_in_tag { "><" } else { "<" }, tag]);
        self.is_in_tag = true;
        self
    }

    /// An element with nothing in it closes itself: the crate loses the layers after a `<tileset source></tileset>`.
    pub fn close(&mut self, tag: &str) {
        if self.is_in_tag {
            self.xml.push_str("/>")
        } else {
            self.xml.extend(["</", tag, ">"])
        }
        self.is_in_tag = false;
    }

    /// For values that need no escaping.
    pub fn set(&mut self, name: &str, value: impl Display) -> &mut Writer {
        write!(self.xml, " {name}=\"{value}\"").expect("a string takes any text");
        self
    }

    pub fn set_some(&mut self, name: &str, value: Option<impl Display>) -> &mut Writer {
        if let Some(value) = value { self.set(name, value) } else { self }
    }

    pub fn set_text(&mut self, name: &str, text: Option<&str>) -> &mut Writer {
        self.set_some(name, text.map(|text| quick_xml::escape::escape(clipped(text, LONGEST_TEXT))))
    }

    pub fn set_whole_text(&mut self, name: &str, text: &str) -> &mut Writer {
        self.set(name, quick_xml::escape::escape(text))
    }

    /// For a name or a class, whose bytes count against a quota.
    pub fn set_counted(&mut self, name: &str, text: Option<&str>, bytes: &mut Budget) -> Result<(), Diagnostic> {
        let before = self.xml.len();
        self.set_text(name, text);
        bytes.spend(self.xml.len() - before)
    }

    /// With a `tilecount` of 0, the crate keeps only the tiles that are listed.
    pub fn open_tileset(&mut self, [width, height]: [u32; 2]) -> &mut Writer {
        self.open("tileset").set("tilewidth", width).set("tileheight", height).set("tilecount", 0)
    }
}
