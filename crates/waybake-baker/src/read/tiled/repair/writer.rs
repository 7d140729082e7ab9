//! Writes the XML that the `tiled` crate is given.

use crate::read::text::clipped;
use std::fmt::{Display, Write};

/// Longer names and values are cut, in letters. What is that long is a dialogue or a script.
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
}
