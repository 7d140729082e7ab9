//! The order in which the rules apply.

use super::{
    effect::{Effect, Role},
    ground,
    passage::passage,
    selection::{Selected, selects},
    solid,
    thing::Thing,
};
use crate::{
    diagnostic::Diagnostic,
    read::{
        config::{Action, Config, Rule},
        quotas::{Budget, CORNERS},
        tiled::{
            geometry::{has_shapes, listed_corners},
            place::layer_place,
        },
    },
};

/// Applies the rules, and remembers which of the config's have matched.
pub(crate) struct Rules<'c> {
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
            if selects(&rule.selector, thing)? {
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
