//! The clues in the names of a thing, its class and its layers.

use super::{
    clue::{Clue, Subject, Suspicion},
    words::{Dictionary, Sense},
};
use crate::read::tiled::meaning::{Basis, Owner, Statement, Thing, Verdict};
use tiled::ObjectShape;

/// A name that bears on walking.
#[derive(Clone, Copy)]
struct Name<'t> {
    sense: Sense,
    /// The key by which a rule selects it.
    key: &'static str,
    text: &'t str,
}

impl Name<'_> {
    fn gives(self, suspicion: Suspicion) -> Clue {
        (suspicion, Subject::named(self.key, self.text))
    }
}

/// For a thing that blocks.
pub(super) fn about_blocking(thing: Thing, verdict: &Verdict, words: &mut Dictionary) -> Option<Clue> {
    let has_shapes = verdict.effects.iter().any(|effect| effect.shape.is_some());
    let as_passer =
        |name: Option<Name>| name.filter(|name| name.sense == Sense::Passer).map(|name| name.gives(Suspicion::Passer));
    let own_passer = as_passer(own_name(thing, words));
    let layer = words.senses(&thing.layer.own.name);
    let is_out_of_the_way = layer.is_over_the_player() || layer.denies_blocking();
    let unwanted = |is_so: bool| is_so.then(|| (Suspicion::Unwanted, Subject::layer_of(thing)));
    let as_wall_art = |name: &str| {
        let is_named_walls = ["wall", "walls"].iter().any(|word| word.eq_ignore_ascii_case(name.trim()));
        (is_named_walls && thing.tile.is_some() && !has_shapes)
            .then(|| (Suspicion::WallArt, Subject::named("layer", name)))
    };

    match &verdict.statement {
        // It blocks by its collision shapes alone.
        None => as_passer(layer_name(thing, words)).or(own_passer).or(unwanted(is_out_of_the_way)),
        Some(Statement { blocks: false, basis: Basis::Property { name: "walkable", .. }, .. }) => own_passer,
        Some(Statement { blocks: false, owner, is_default, .. }) => unwanted(*owner == Owner::Layer || *is_default),
        Some(Statement { basis: Basis::LayerName(name), .. }) => own_passer.or(as_wall_art(name)),
        Some(Statement { owner: Owner::Layer, .. }) => own_passer,
        // A tile object has its tile's properties even where those were only meant for tile layers.
        Some(Statement { owner: Owner::Tile, .. }) if thing.object.is_some() => as_wall_art(&thing.layer.own.name),
        Some(_) => unwanted(is_out_of_the_way),
    }
}

/// For a thing of which the map says that it does not block.
pub(super) fn about_exempt(thing: Thing, verdict: &Verdict, words: &mut Dictionary) -> Option<Clue> {
    let Statement { basis: Basis::Property { name, value, is_zero }, owner, is_default, .. } =
        verdict.statement.clone()?
    else {
        return None;
    };
    let of_layer = |suspicion| Some((suspicion, Subject::layer_of(thing)));
    let layer = layer_name(thing, words).map(|name| name.sense);
    if verdict.is_on_solid_layer && (is_default || owner == Owner::Tileset) {
        of_layer(Suspicion::ExemptedByDefault)
    } else if verdict.is_on_solid_layer || layer == Some(Sense::Collision) && owner != Owner::Layer {
        of_layer(Suspicion::Exempted)
    } else if value || layer == Some(Sense::Crossing) {
        // The only property that exempts by being true is `walkable`.
        of_layer(Suspicion::Crossing)
    } else if is_zero && thing.object.is_none() {
        Some((Suspicion::ZeroKind, Subject::property(thing.property(name)?.name, "0".into())))
    } else {
        None
    }
}

/// For a thing of which nothing says whether it blocks.
pub(super) fn about_unmarked(thing: Thing, words: &mut Dictionary) -> Option<Clue> {
    let own = own_name(thing, words);
    if own.is_some_and(|own| matches!(own.sense, Sense::Passer | Sense::Purpose)) {
        return None;
    }
    // A shape with a class or properties is there for those, whatever scenery its layer is named for.
    let has_own_purpose = thing.tile.is_none()
        && thing.object.is_some_and(|object| !object.tags.class.is_empty() || !object.tags.own.is_empty());
    let layer = layer_name(thing, words);
    let for_collisions = layer.filter(|layer| layer.sense == Sense::Collision);
    let found = for_collisions.or(own).or(layer.filter(|_| !has_own_purpose)).or_else(|| inherited_name(thing, words));
    let Some(name) = found else { return about_nameless(thing, words) };
    let is_named_object = !thing.name().is_empty() && name.key != "layer";
    match name.sense {
        Sense::Collision => Some(name.gives(Suspicion::MeantToBlock)),
        Sense::Barrier => Some(name.gives(Suspicion::Barrier)),
        // An object named `house` or `lake` is more often a place to go to.
        Sense::Scenery if !is_named_object => Some(name.gives(Suspicion::Scenery)),
        Sense::Walkable if name.key == "layer" => Some(name.gives(Suspicion::WalkableArea)),
        Sense::Crossing => Some(name.gives(Suspicion::Crossing)),
        _ => None,
    }
}

/// Where no name says anything, bare shapes and hidden tiles are still there for something other than being seen.
fn about_nameless(thing: Thing, words: &mut Dictionary) -> Option<Clue> {
    let layer = words.senses(&thing.layer.own.name);
    let has_tags = !thing.name().is_empty()
        || thing.sources().any(|source| !source.class.is_empty() || !source.members.is_empty());
    if has_tags || layer.has(Sense::Denial) || layer.has(Sense::Elsewhere) {
        return None;
    }
    let suspicion = match thing.object {
        Some(object) if thing.tile.is_none() && !matches!(object.data.shape, ObjectShape::Text { .. }) => {
            Suspicion::BareShapes
        }
        None if !thing.layer.own.visible && !layer.has(Sense::Art) => Suspicion::Hidden,
        _ => return None,
    };
    Some((suspicion, Subject::layer_of(thing)))
}

/// Its class or, without one, its name. A name such as "Talk about the wall" counts only if all its words are known.
fn own_name<'t>(thing: Thing<'t>, words: &mut Dictionary) -> Option<Name<'t>> {
    let (key, text) = if thing.class().is_empty() { ("name", thing.name()) } else { ("class", thing.class()) };
    let senses = words.senses(text);
    senses.main().filter(|_| key == "class" || senses.are_all_known).map(|sense| Name { sense, key, text })
}

/// That of its layer, or else of the nearest group that has one. A name for art ends the search.
fn layer_name<'t>(thing: Thing<'t>, words: &mut Dictionary) -> Option<Name<'t>> {
    for tags in &thing.layer.tags {
        let senses = words.senses(&tags.name);
        if senses.main().is_some() || senses.has(Sense::Art) || senses.has(Sense::Denial) {
            return senses.main().map(|sense| Name { sense, key: "layer", text: &tags.name });
        }
    }
    None
}

/// The class of its layer or its tileset, its terrain, or a tileset that is named for collisions.
fn inherited_name<'t>(thing: Thing<'t>, words: &mut Dictionary) -> Option<Name<'t>> {
    let classes = thing.sources().filter(|source| source.owner >= Owner::Tileset).map(|source| ("class", source.class));
    let terrains = thing.tile_tags.into_iter().flat_map(|tags| &tags.terrains).map(|tags| ("terrain_set", &*tags.name));
    let tileset = thing.tile_tags.map(|tags| ("tileset", &*tags.tileset.name));
    let mut names = classes
        .chain(terrains)
        .chain(tileset)
        .filter_map(|(key, text)| Some(Name { sense: words.senses(text).main()?, key, text }));
    names.find(|name| name.key != "tileset" || name.sense == Sense::Collision)
}
