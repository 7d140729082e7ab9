//! XML into a tree, without recursion.

use super::{damage::damaged, element::Element};
use crate::{
    diagnostic::Diagnostic,
    read::{
        quotas::{Budget, NESTING},
        quote::{clipped, quoted},
    },
};
use quick_xml::{
    Reader,
    escape::unescape,
    events::{Event, attributes::Attributes},
};
use std::borrow::Cow;

/// The parser's reasons quote the file, so they are cut to this many letters.
const LONGEST_REASON: usize = 200;

pub(super) fn parse<'a>(text: &'a str, items: &mut Budget) -> Result<Element<'a>, Diagnostic> {
    let mut reader = Reader::from_str(text);
    let mut open: Vec<Element> = Vec::new();
    let damaged_at = |position: usize, reason: &str| {
        let line = 1 + text.bytes().take(position).filter(|&byte| byte == b'\n').count();
        damaged("XML", clipped(reason, LONGEST_REASON), line)
    };
    loop {
        let start = reader.buffer_position();
        let event = reader.read_event().map_err(|error| damaged_at(reader.buffer_position(), &error.to_string()))?;
        let source = text.get(start..reader.buffer_position()).unwrap_or_default();
        let is_complete = matches!(event, Event::Empty(_) | Event::End(_));
        match (event, open.last_mut()) {
            (Event::Start(_) | Event::Empty(_), parent) => {
                let is_cell = parent.is_some_and(|parent| holds_cells(parent));
                let element = element(source, items.left()).map_err(|reason| damaged_at(start, &reason))?;
                if !(is_cell && element.is("tile")) {
                    items.spend(1 + element.attributes.len())?;
                }
                open.push(element);
                NESTING.check(open.len())?;
            }
            (Event::Text(_), Some(parent)) => add_text(parent, unescaped(source)),
            (Event::CData(data), Some(parent)) => add_text(parent, String::from_utf8_lossy(&data).into_owned().into()),
            (Event::Eof, None) => return Err(damaged_at(start, "it holds no element")),
            (Event::Eof, Some(last)) => {
                return Err(damaged_at(start, &format!("it ends inside {}", quoted(&last.tag))));
            }
            _ => {}
        }
        if let Some(done) = open.pop_if(|_| is_complete) {
            match open.last_mut() {
                Some(parent) => add_child(parent, done),
                None => return Ok(done),
            }
        }
    }
}

/// Reads an opening tag. It stops once there are more attributes than `most`.
fn element(source: &str, most: usize) -> Result<Element<'_>, String> {
    let inner = source.trim_start_matches('<').trim_end_matches('>').trim_end_matches('/');
    let tag = inner.split(char::is_whitespace).next().unwrap_or_default();
    let mut element = Element::new(tag);
    // The check for repeated names takes quadratic time.
    for attribute in Attributes::new(inner, tag.len()).with_checks(false).take(most + 1) {
        let attribute = attribute.map_err(|error| format!("in {}, {error}", quoted(tag)))?;
        let value = attribute
            .unescape_value()
            .unwrap_or_else(|_| String::from_utf8_lossy(&attribute.value).into_owned().into());
        element.attributes.push((String::from_utf8_lossy(attribute.key.0), value));
    }
    Ok(element)
}

/// A stray `&` is taken as it stands.
fn unescaped(text: &str) -> Cow<'_, str> {
    unescape(text).unwrap_or(text.into())
}

fn holds_cells(element: &Element) -> bool {
    element.is("data") || element.is("chunk")
}

fn add_text<'a>(parent: &mut Element<'a>, text: Cow<'a, str>) {
    if text.trim_start().is_empty() {
        return;
    }
    if parent.text.is_empty() { parent.text = text } else { parent.text.to_mut().push_str(&text) }
}

/// The oldest encoding has an element for each cell. Those become CSV at once, which is a fortieth of the memory.
fn add_child<'a>(parent: &mut Element<'a>, child: Element<'a>) {
    if holds_cells(parent) && child.is("tile") {
        parent.text.to_mut().extend([child.get("gid").unwrap_or("0"), ","]);
    } else {
        parent.children.push(child.shrunk());
    }
}
