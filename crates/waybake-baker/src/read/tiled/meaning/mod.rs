//! What each tile and object means for walking, by the default rules and those of the config.

mod ground;
mod solid;
mod thing;

pub(super) use solid::is_solid_name;
pub(super) use thing::Thing;

use super::{
    layers::layer_place,
    placement::{has_shapes, listed_corners},
};
use crate::{
    Diagnostic, Terrain,
    read::{
        config::{Action, Config, Rule},
        limits::{Budget, CORNERS},
    },
};
use thing::Property;

/// What a thing's cell, box or outline is in the level.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Role {
    Solid,
    /// Its collision shapes are solid, and no more.
    TileShapes,
    Floor,
    Terrain(Terrain),
    Slow(f64),
    Zone(String),
    Door {
        is_open: bool,
    },
    Link {
        cost: Option<f64>,
        is_one_way: bool,
        is_open: bool,
    },
    Marker,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Effect {
    pub role: Role,
    /// Why, in words.
    pub rule: String,
}

impl Effect {
    pub fn new(role: Role, rule: impl Into<String>) -> Effect {
        Effect { role, rule: rule.into() }
    }

    pub fn meaning(&self) -> &'static str {
        match self.role {
            Role::Solid | Role::TileShapes => "solid",
            Role::Floor => "walkable",
            Role::Terrain(_) => "terrain",
            Role::Slow(_) => "slow ground",
            Role::Zone(_) => "zone",
            Role::Door { .. } => "door",
            Role::Link { .. } => "link",
            Role::Marker => "marker",
        }
    }
}

/// Applies the rules, and remembers which of the config's have matched.
pub(super) struct Rules<'c> {
    config: &'c Config,
    has_matched: Vec<bool>,
    /// Whether painted cells are the walkable area.
    paint_is_floor: bool,
    /// Each use of a tile looks at its shapes, even those that come to nothing.
    shape_corners: Budget,
}

impl<'c> Rules<'c> {
    pub fn new(config: &'c Config, is_infinite: bool) -> Rules<'c> {
        let mut rules = Rules {
            config,
            has_matched: vec![false; config.rules.len()],
            paint_is_floor: false,
            shape_corners: CORNERS.budget(),
        };
        rules.paint_is_floor = is_infinite && !rules.say_what_is_walkable();
        rules
    }

    pub fn say_what_is_walkable(&self) -> bool {
        self.config.rules.iter().any(|rule| rule.action == Action::Walkable)
    }

    pub fn heed_shapes_of(&self, thing: Thing) -> bool {
        self.config.has_tile_shapes && thing.tile.is_some_and(has_shapes)
    }

    pub fn unmatched(&self) -> impl Iterator<Item = &'c Rule> {
        self.config.rules.iter().zip(&self.has_matched).filter(|(_, has_matched)| !**has_matched).map(|(rule, _)| rule)
    }

    pub fn effects(&mut self, thing: Thing) -> Result<Vec<Effect>, Diagnostic> {
        let Some(selected) = self.select(thing)? else { return Ok(Vec::new()) };
        self.shape_corners.spend(thing.tile.map_or(0, |tile| tile.shapes().iter().map(listed_corners).sum()))?;
        if let Some(failure) = thing.tile.and_then(|tile| tile.notes.failure.as_ref()) {
            let error = failure.clone().caused("it uses the tileset");
            return Err(error.in_place(&*layer_place(&thing.layer.path)));
        }
        let mut effects = Vec::from_iter(selected.effect(&Action::Walkable, Role::Floor));
        if self.paint_is_floor && thing.object.is_none() {
            effects.push(Effect::new(Role::Floor, "painted cells"));
        }
        match passage(thing)? {
            Some(passage) => effects.push(passage),
            None => effects.extend(self.solid(thing, &selected)?),
        }
        // Nobody stands in a wall, whatever it costs, and the cost of a link is its own.
        if !effects.iter().any(|effect| matches!(effect.role, Role::Solid | Role::Link { .. } | Role::Door { .. })) {
            let (terrain, slow_ground) = selected.ground();
            effects.extend(if terrain.is_some() { terrain } else { ground::terrain(thing)? });
            effects.extend(if slow_ground.is_some() { slow_ground } else { ground::slow_ground(thing)? });
            effects.extend(ground::zone(thing)?);
        }
        if thing.object.is_some() && (!thing.name().is_empty() || effects.is_empty() && !thing.class().is_empty()) {
            effects.push(Effect::new(Role::Marker, if thing.name().is_empty() { "has a class" } else { "has a name" }));
        }
        Ok(effects)
    }

    /// `None` if the thing is to be ignored, in which case no other rule looks at it.
    fn select(&mut self, thing: Thing) -> Result<Option<Selected<'c>>, Diagnostic> {
        let mut selecting = Vec::new();
        for (rule, has_matched) in self.config.rules.iter().zip(&mut self.has_matched) {
            if thing.is_selected_by(&rule.selector)? {
                *has_matched = true;
                if rule.action == Action::Ignore {
                    return Ok(None);
                }
                selecting.push(rule);
            }
        }
        Ok(Some(Selected(selecting)))
    }

    fn solid(&self, thing: Thing, selected: &Selected) -> Result<Option<Effect>, Diagnostic> {
        if selected.has(&Action::NotSolid) {
            return Ok(None);
        }
        if self.heed_shapes_of(thing) {
            return Ok(Some(Effect::new(Role::TileShapes, "collision shapes")));
        }
        match selected.effect(&Action::Solid, Role::Solid) {
            None if self.config.has_default_rules => {
                Ok(solid::default_rule(thing)?.map(|rule| Effect::new(Role::Solid, rule)))
            }
            effect => Ok(effect),
        }
    }
}

/// What is probably a mistake in an object that has these effects.
pub(super) fn doubt(thing: Thing, effects: &[Effect]) -> Option<Diagnostic> {
    let has_none = effects.iter().all(|effect| effect.role == Role::Marker);
    let warning = match ground::unheeded(thing).filter(|_| has_none) {
        Some(name) => {
            Diagnostic::new(format!("{name} does nothing on this object")).with_help("give it the class terrain")
        }
        None if has_none && thing.is_object_of("terrain") => Diagnostic::new("this terrain changes nothing")
            .with_help("give it a property such as moveCost, terrain or speed"),
        None => return None,
    };
    Some(warning)
}

/// The config's rules that select one thing.
struct Selected<'c>(Vec<&'c Rule>);

impl Selected<'_> {
    fn has(&self, action: &Action) -> bool {
        self.0.iter().any(|rule| rule.action == *action)
    }

    fn effect(&self, action: &Action, role: Role) -> Option<Effect> {
        self.0.iter().find(|rule| rule.action == *action).map(|rule| by_rule(role, rule))
    }

    /// The terrain and the slow ground. A later rule beats an earlier one.
    fn ground(&self) -> (Option<Effect>, Option<Effect>) {
        let (mut last_terrain, mut last_speed) = (None, None);
        for rule in &self.0 {
            if let Action::Ground { terrain, speed } = &rule.action {
                last_terrain = terrain.clone().map(|terrain| by_rule(Role::Terrain(terrain), rule)).or(last_terrain);
                last_speed = speed.map(|factor| by_rule(Role::Slow(factor), rule)).or(last_speed);
            }
        }
        (last_terrain, last_speed)
    }
}

fn by_rule(role: Role, rule: &Rule) -> Effect {
    Effect::new(role, format!("config, line {}", rule.line))
}

/// A door or a link.
fn passage(thing: Thing) -> Result<Option<Effect>, Diagnostic> {
    let flag = |name, usual| {
        let nearest = thing.each(name).next();
        nearest.map_or(Ok(usual), |(owner, property)| property.flag().map_err(|error| thing.blame(owner, error)))
    };
    if thing.is_object_of("door") {
        return Ok(Some(Effect::new(Role::Door { is_open: flag("open", true)? }, "class door")));
    }
    if !thing.is_object_of("link") {
        return Ok(None);
    }
    let cost = thing
        .each("cost")
        .next()
        .map(|(owner, cost)| Property::positive(cost).map_err(|error| thing.blame(owner, error)));
    let role = Role::Link { cost: cost.transpose()?, is_one_way: flag("oneWay", false)?, is_open: flag("open", true)? };
    Ok(Some(Effect::new(role, "class link")))
}
