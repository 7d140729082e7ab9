//! The order in which the rules apply.

use super::{
    effect::{Effect, Role, plain_ground},
    exit::{exit, ramp},
    ground,
    one_way::one_way,
    passage::{door, link},
    selection::{Selected, selects},
    solid::{self, Statement},
    thing::{Owner, Thing},
};
use crate::{
    diagnostic::Diagnostic,
    read::{
        config::{Action, Config, Rule},
        quotas::{Budget, CORNERS},
        tiled::{
            document::Layer,
            geometry::{listed_corners, usable_shapes},
            place::layer_place,
        },
    },
};

/// What the rules make of one thing.
#[derive(Default)]
pub(crate) struct Verdict {
    pub effects: Vec<Effect>,
    /// What the map says of whether it blocks, if the default rules are on.
    pub statement: Option<Statement>,
    /// Whether the map says that its layer blocks, whatever it says of the thing.
    pub is_on_solid_layer: bool,
    pub is_ignored: bool,
    /// Whether the config asks for quiet about it.
    pub is_quiet: bool,
    /// Whether the config says what it is, or asks for quiet about it.
    pub is_settled: bool,
    /// Warnings about its properties.
    pub doubts: Vec<Diagnostic>,
}

impl Verdict {
    pub fn blocks(&self) -> bool {
        self.effects.iter().any(|effect| effect.role == Role::Solid)
    }

    /// Whether it changes nothing about walking where it is.
    pub fn is_idle(&self) -> bool {
        self.effects.iter().all(|effect| matches!(effect.role, Role::Floor | Role::Marker { .. }))
    }
}

/// Applies the rules, and remembers which of the config's have matched.
pub(crate) struct Rules<'c> {
    config: &'c Config,
    has_matched: Vec<bool>,
    /// Whether painted cells are the walkable area.
    paint_is_floor: bool,
    /// That of the current layer.
    layer_statement: Option<Statement>,
    /// Each use of a tile looks at its shapes, even those that come to nothing.
    shape_corners: Budget,
}

impl<'c> Rules<'c> {
    pub fn new(config: &'c Config, is_infinite: bool) -> Rules<'c> {
        Rules {
            config,
            has_matched: vec![false; config.rules.len()],
            paint_is_floor: is_infinite && !config.says_what_is_walkable(),
            layer_statement: None,
            shape_corners: CORNERS.budget(),
        }
    }

    /// From now on, as on a storey, painted cells are the walkable area.
    pub fn take_paint_for_floor(&mut self) {
        self.paint_is_floor = true;
    }

    pub fn start_layer(&mut self, layer: &Layer) {
        self.layer_statement =
            solid::statement_of_layer(Thing { layer, object: None, tile: None, tile_tags: None, shape: None });
    }

    /// The rules that should have matched something, and have not, each with its index.
    pub fn unmatched(&self) -> impl Iterator<Item = (usize, &'c Rule)> {
        self.config.rules.iter().enumerate().filter(|(index, rule)| !rule.is_optional && !self.has_matched[*index])
    }

    /// The thing is on the current layer.
    pub fn judge(&mut self, thing: Thing) -> Result<Verdict, Diagnostic> {
        let Some(selected) = self.select(thing, &Selected(Vec::new()))? else {
            return Ok(Verdict { is_ignored: true, is_settled: true, ..Verdict::default() });
        };
        self.shape_corners.spend(thing.tile.map_or(0, |tile| tile.shapes().iter().map(listed_corners).sum()))?;
        if let Some(failure) = thing.tile.and_then(|tile| tile.notes.failure.as_ref()) {
            let error = failure.clone().caused("it uses the tileset");
            return Err(error.in_place(&*layer_place(&thing.layer.path)));
        }
        let mut verdict = Verdict {
            effects: Vec::from_iter(selected.effect(&Action::Walkable, Role::Floor)),
            statement: self.statement(thing, &selected),
            is_on_solid_layer: self.layer_statement.as_ref().is_some_and(|statement| statement.blocks),
            is_ignored: false,
            is_quiet: selected.has(&Action::Quiet),
            is_settled: is_settled(&selected),
            doubts: Vec::new(),
        };
        if self.paint_is_floor && thing.object.is_none() {
            verdict.effects.push(Effect::new(Role::Floor, "painted cells"));
        }

        let mut walls = self.walls(thing, &selected, &mut verdict)?;
        if let Some(one_way) = one_way(thing, &selected, self.config.has_default_rules)? {
            // A ledge is often drawn as a wall too, and would then never be crossed.
            if matches!(one_way.role, Role::OneWay(passage) if passage.as_ledge().is_some()) {
                walls.retain(|wall| wall.role != Role::Solid);
            }
            walls.push(one_way);
        }
        let doubts = &mut verdict.doubts;
        let has_floors = !self.config.floors.is_empty();
        let passage = match door(thing, &selected, walls.iter().any(|wall| wall.role == Role::Solid), doubts) {
            None => link(thing, has_floors, doubts)?,
            door => door,
        };
        let passage = passage.or_else(|| has_floors.then(|| ramp(thing, doubts))?);
        let effects = &mut verdict.effects;
        effects.extend(exit(thing, &selected, doubts));
        match passage {
            Some(passage) => effects.extend(self.on_shapes(thing, passage)),
            None => effects.extend(walls),
        }
        // Nobody stands in a wall, whatever it costs, and the cost of a link is its own.
        let has_ground = !effects.iter().any(|effect| match effect.role {
            Role::Solid => effect.shape.is_none(),
            Role::Link { .. } | Role::Exit { .. } | Role::Door { .. } => true,
            _ => false,
        });
        if has_ground {
            effects.extend(ground_effects(thing, &selected, doubts)?);
        } else {
            // A door may be drawn over a wall.
            effects.extend(selected.effect(&Action::Open, Role::Open(plain_ground())));
        }
        effects.extend(zones_by_rule(thing, &selected));
        if effects.is_empty() {
            doubts.extend(ground::doubt_about_idle(thing));
        }
        // A chest that is solid because all chests are is still a chest.
        let is_solid_in_general =
            verdict.statement.as_ref().is_some_and(|statement| statement.blocks && statement.is_general());
        effects.extend(marker(thing, &selected, effects.is_empty() || is_solid_in_general));

        if verdict.is_quiet {
            doubts.clear();
        }
        Ok(verdict)
    }

    /// The rules that select a thing, but for those `known` already. `None` if it is to be ignored.
    fn select(&mut self, thing: Thing, known: &Selected) -> Result<Option<Selected<'c>>, Diagnostic> {
        let mut selecting = Vec::new();
        for (rule, has_matched) in self.config.rules.iter().zip(&mut self.has_matched) {
            if !known.0.iter().any(|other| std::ptr::eq(*other, rule)) && selects(&rule.selector, thing)? {
                *has_matched = true;
                if rule.action == Action::Ignore {
                    return Ok(None);
                }
                selecting.push(rule);
            }
        }
        Ok(Some(Selected(selecting)))
    }

    fn statement(&self, thing: Thing, selected: &Selected) -> Option<Statement> {
        let is_zone = thing.is_shape_of("zone") || zones_by_rule(thing, selected).next().is_some();
        self.config.has_default_rules.then(|| solid::statement(thing, &self.layer_statement, is_zone))?
    }

    /// What the thing blocks: the whole of it, or some of its collision shapes, which may have other roles too.
    fn walls(&mut self, thing: Thing, selected: &Selected, verdict: &mut Verdict) -> Result<Vec<Effect>, Diagnostic> {
        if selected.has(&Action::NotSolid) || selected.has(&Action::Open) {
            return Ok(Vec::new());
        }
        let shapes = thing.tile.map(usable_shapes).unwrap_or_default();
        if shapes.is_empty() || !self.config.has_tile_shapes {
            let stated = verdict.statement.as_ref().filter(|statement| statement.blocks);
            let whole = selected
                .effect(&Action::Solid, Role::Solid)
                .or(stated.map(|statement| Effect::new(Role::Solid, statement.in_words())));
            if let Some(whole) = whole {
                return Ok(vec![whole]);
            }
        }
        let mut effects = Vec::new();
        for index in shapes {
            let of_shape = self.shape_effects(Thing { shape: Some(index), ..thing }, selected, verdict)?;
            effects.extend(of_shape.into_iter().map(|effect| Effect { shape: Some(index), ..effect }));
        }
        Ok(effects)
    }

    /// `of_whole` are the rules that select the tile or the object that the shape is on.
    fn shape_effects(
        &mut self,
        shape: Thing,
        of_whole: &Selected,
        verdict: &mut Verdict,
    ) -> Result<Vec<Effect>, Diagnostic> {
        let selected = self.select(shape, of_whole)?;
        verdict.is_settled |= selected.as_ref().is_none_or(is_settled);
        let Some(selected) = selected else { return Ok(Vec::new()) };
        let is_cleared = selected.has(&Action::NotSolid) || selected.has(&Action::Open);
        if let Some(wall) = selected.effect(&Action::Solid, Role::Solid).filter(|_| !is_cleared) {
            return Ok(vec![wall]);
        }
        if !self.config.has_tile_shapes && !is_settled(&selected) {
            return Ok(Vec::new());
        }
        let mut effects = ground_effects(shape, &selected, &mut verdict.doubts)?;
        effects.extend(zones_by_rule(shape, &selected));
        let statement = self.statement(shape, &selected).filter(Statement::clears_shapes);
        // The config beats what the map says of the whole, but not what it says of this one shape.
        let is_stated_clear =
            statement.is_some_and(|statement| statement.owner == Owner::Shape || !of_whole.has(&Action::Solid));
        if self.config.has_tile_shapes && effects.is_empty() && !is_cleared && !is_stated_clear {
            effects.push(Effect::new(Role::Solid, "collision shapes"));
        }
        Ok(effects)
    }

    /// A door that shows a tile takes the tile's collision shapes, if it has any.
    fn on_shapes(&self, thing: Thing, passage: Effect) -> Vec<Effect> {
        let takes_shapes = self.config.has_tile_shapes && matches!(passage.role, Role::Door { .. });
        let shapes = thing.tile.filter(|_| takes_shapes).map(usable_shapes).unwrap_or_default();
        if shapes.is_empty() {
            return vec![passage];
        }
        shapes.into_iter().map(|index| Effect { shape: Some(index), ..passage.clone() }).collect()
    }
}

/// A `[[walkable]]` rule may select every tile, and a `[[marker]]` rule says nothing of blocking.
fn is_settled(selected: &Selected) -> bool {
    selected.0.iter().any(|rule| !matches!(rule.action, Action::Walkable | Action::Marker { .. }))
}

/// The terrain, the slow ground and the zone. The config beats the map's properties.
fn ground_effects(thing: Thing, selected: &Selected, doubts: &mut Vec<Diagnostic>) -> Result<Vec<Effect>, Diagnostic> {
    let terrains = |action: &Action| {
        if let Action::Ground { terrain, .. } = action { terrain.clone().map(Role::Terrain) } else { None }
    };
    let speeds = |action: &Action| if let Action::Ground { speed, .. } = action { speed.map(Role::Slow) } else { None };
    let mut terrain = match selected.effects(terrains).next_back() {
        None => ground::terrain(thing, doubts)?,
        by_rule => by_rule,
    };
    let slow_ground = match selected.effects(speeds).next_back() {
        None => ground::slow_ground(thing, doubts)?,
        by_rule => by_rule,
    };
    if selected.has(&Action::Open) {
        let own = match terrain.map(|effect| effect.role) {
            Some(Role::Terrain(own)) if own.cost.is_some() => own,
            _ => plain_ground(),
        };
        terrain = selected.effect(&Action::Open, Role::Open(own));
    }
    Ok([terrain, slow_ground, ground::zone(thing, doubts)].into_iter().flatten().collect())
}

fn zones_by_rule(thing: Thing, selected: &Selected) -> impl Iterator<Item = Effect> {
    selected.effects(move |action| match action {
        Action::Zone { name } => Some(Role::Zone(name.clone().unwrap_or_else(|| ground::zone_name(thing)))),
        _ => None,
    })
}

/// `counts_by_class` says whether an object without a name is one if it has a class.
fn marker(thing: Thing, selected: &Selected, counts_by_class: bool) -> Option<Effect> {
    let markers = |action: &Action| {
        if let Action::Marker { name } = action { Some(Role::Marker { name: name.clone() }) } else { None }
    };
    let usual = match thing.object {
        Some(_) if !thing.name().is_empty() => Some("has a name"),
        Some(_) if counts_by_class && !thing.class().is_empty() => Some("has a class"),
        _ => None,
    };
    selected.effects(markers).next_back().or(usual.map(|why| Effect::new(Role::Marker { name: None }, why)))
}
