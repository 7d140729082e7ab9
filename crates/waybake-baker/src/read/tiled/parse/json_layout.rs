//! Rearranges the tree of a JSON file into that of the same file as XML. It knows the layout before Tiled 1.2 as well.

use super::{element::Element, json::ITEM};
use std::{borrow::Cow, collections::BTreeMap};

pub(super) fn to_tmx(mut root: Element) -> Element {
    // The oldest files do not say what they are.
    let kind = root.take("type").map(|kind| kind.to_lowercase());
    match kind.as_deref() {
        _ if root.child("layers").is_some() && root.get("tilewidth").is_some() => map(root),
        Some("map") => map(root),
        Some("tileset") => tileset(root),
        Some("template") => template(root),
        None if root.child("object").is_some() => template(root),
        None if root.get("tilewidth").is_some() => tileset(root),
        _ => Element::new(kind.unwrap_or_else(|| "JSON object".into())),
    }
}

fn map(mut map: Element) -> Element {
    let children = items(&mut map, "tilesets").map(tileset).chain(items(&mut map, "layers").map(layer));
    rebuilt(map, "map", children)
}

fn template(mut template: Element) -> Element {
    let children = [template.take_child("tileset").map(tileset), template.take_child("object").map(object)];
    rebuilt(template, "template", children.into_iter().flatten())
}

fn layer(mut layer: Element) -> Element {
    let kind = layer.take("type").unwrap_or_default().to_lowercase();
    let has = |list| kind.is_empty() && layer.child(list).is_some();
    if kind == "objectgroup" || has("objects") {
        let objects = items(&mut layer, "objects").map(object);
        rebuilt(layer, "objectgroup", objects)
    } else if kind == "group" || has("layers") {
        let layers = items(&mut layer, "layers").map(self::layer);
        rebuilt(layer, "group", layers)
    } else if kind == "imagelayer" {
        let image = image(&mut layer);
        rebuilt(layer, "imagelayer", image)
    } else {
        let mut data = Element::new("data")
            .with("encoding", layer.take("encoding"))
            .with("compression", layer.take("compression"));
        data.text = layer.take("data").unwrap_or_default();
        data.children = items(&mut layer, "chunks").map(chunk).collect();
        rebuilt(layer, "layer", [data])
    }
}

fn chunk(mut chunk: Element) -> Element {
    Element { tag: "chunk".into(), text: chunk.take("data").unwrap_or_default(), ..chunk }
}

fn object(mut object: Element) -> Element {
    let is_set = |flag: &&str| object.get(flag).is_some_and(|value| value == "1" || value.eq_ignore_ascii_case("true"));
    let mut shape = ["ellipse", "capsule", "point"].into_iter().find(is_set).map(Element::new);
    for tag in ["polygon", "polyline"] {
        if let Some(list) = object.take_child(tag) {
            let pair =
                |point: &Element| format!("{},{} ", point.get("x").unwrap_or("?"), point.get("y").unwrap_or("?"));
            shape = Some(Element::new(tag).with("points", Some(list.children.iter().map(pair).collect())));
        }
    }
    let shape = shape.or(object.take_child("text"));
    rebuilt(object, "object", shape)
}

fn tileset(mut tileset: Element) -> Element {
    let mut children: Vec<_> = image(&mut tileset).into_iter().collect();
    children.extend(["tileoffset", "grid"].into_iter().filter_map(|tag| tileset.take_child(tag)));
    children.push(Element {
        children: items(&mut tileset, "wangsets").map(wang_set).collect(),
        ..Element::new("wangsets")
    });

    // The old layout has two objects whose keys are the tiles' ids.
    let mut by_id: BTreeMap<Cow<str>, Element> = BTreeMap::new();
    for entry in items(&mut tileset, "tiles") {
        if entry.is(ITEM) { children.push(tile(entry)) } else { by_id.extend([(entry.tag.clone(), entry)]) }
    }
    for entry in items(&mut tileset, "tileproperties") {
        by_id.entry(entry.tag.clone()).or_default().children.push(Element { tag: "properties".into(), ..entry });
    }
    children.extend(by_id.into_iter().map(|(id, entry)| tile(entry.with("id", Some(id)))));
    rebuilt(tileset, "tileset", children)
}

fn tile(mut tile: Element) -> Element {
    let children = [image(&mut tile), tile.take_child("objectgroup").map(layer)];
    rebuilt(tile, "tile", children.into_iter().flatten())
}

fn image<'a>(owner: &mut Element<'a>) -> Option<Element<'a>> {
    let image = Element::new("image").with("source", Some(owner.take("image")?));
    let names = [("width", "imagewidth"), ("height", "imageheight"), ("trans", "transparentcolor")];
    Some(names.into_iter().fold(image, |image, (xml, json)| image.with(xml, owner.take(json))))
}

fn wang_set(mut set: Element) -> Element {
    let colours = items(&mut set, "colors").map(|colour| rebuilt(colour, "wangcolor", None));
    let tiles = items(&mut set, "wangtiles").map(|mut tile| {
        let ids: Vec<_> = items(&mut tile, "wangid").map(|id| id.text).collect();
        rebuilt(tile.with("wangid", Some(ids.join(",").into())), "wangtile", None)
    });
    let children: Vec<_> = colours.chain(tiles).collect();
    rebuilt(set, "wangset", children)
}

/// Takes a list of properties, or an object with a key for each: the old layout, and the members of a class.
fn properties<'a>(source: Element<'a>) -> Element<'a> {
    let is_list = source.get("type") == Some("list");
    let property = |entry: Element<'a>| {
        let name = Some(entry.tag.clone());
        if is_list { described(entry, "property") } else { bare(entry, "property").with("name", name) }
    };
    Element { children: source.children.into_iter().map(property).collect(), ..Element::new("properties") }
}

/// From an object that gives a value with its name and its type.
fn described<'a>(mut entry: Element<'a>, tag: &'static str) -> Element<'a> {
    let mut property = bare(entry.take_child("value").unwrap_or_default(), tag);
    for key in ["name", "type", "propertytype"] {
        if let Some(given) = entry.take_child(key) {
            property.take(key);
            property = property.with(key, Some(given.text));
        }
    }
    property.shrunk()
}

/// From a value alone, which has its JSON type.
fn bare<'a>(value: Element<'a>, tag: &'static str) -> Element<'a> {
    let item = |item: Element<'a>| {
        let is_described = item.child("type").is_some() && item.child("value").is_some();
        if is_described { described(item, "item") } else { bare(item, "item") }
    };
    let (kind, children) = match value.get("type") {
        Some("list") => ("list", value.children.into_iter().map(item).collect()),
        Some("class") => ("class", vec![properties(value)]),
        _ => return Element { tag: tag.into(), ..value },
    };
    Element { children, ..Element::new(tag) }.with("type", Some(kind.into()))
}

fn items<'a>(owner: &mut Element<'a>, list: &str) -> std::vec::IntoIter<Element<'a>> {
    owner.take_child(list).unwrap_or_default().children.into_iter()
}

/// Keeps an element's attributes and properties, and gives it a new tag and new children.
fn rebuilt<'a>(
    mut source: Element<'a>,
    tag: &'static str,
    children: impl IntoIterator<Item = Element<'a>>,
) -> Element<'a> {
    let children = children.into_iter().chain(source.take_child("properties").map(properties)).collect();
    Element { tag: tag.into(), children, ..source }.shrunk()
}
