//! The warnings and the advice that a survey comes to.

use super::{
    clue::Suspicion,
    evidence::{LayerRecord, Survey},
    finding::Case,
};
use crate::{
    diagnostic::Diagnostic,
    level::Level,
    read::{
        advice::{Advice, RuleText, Suggestion, toml_pattern},
        config::{Config, Convention, GRID_ENGINE, STARDEW_VALLEY, TUXEMON},
        tiled::place::layer_place,
    },
};

/// One mistake made many times should not bury the others.
const MOST_WARNINGS: usize = 20;

/// `layers` lists the map's layers, for a message. A storey is bounded by its own tiles, and needs no wall.
pub(crate) fn review(
    survey: &Survey,
    level: &Level,
    config: &Config,
    layers: &str,
    is_storey: bool,
) -> (Vec<Diagnostic>, Advice) {
    let blocks_nothing = level.walls.is_empty()
        && level.ledges.is_empty()
        && level.terrain.iter().all(|(_, terrain)| terrain.cost.is_some())
        && !is_storey
        && !config.says_what_is_walkable();
    let mut advice =
        Advice { convention: convention(survey), has_tile_shapes: survey.has_tile_shapes, ..Advice::default() };
    let mut warnings = Vec::new();
    if blocks_nothing && !survey.has_quiet_things {
        let help =
            "name a layer \"collision\", give tiles the property collides = true, or run `waybake init` for a config";
        let unmarked = survey.layers.iter().filter(|layer| layer.has_unmarked).take(MOST_WARNINGS);
        let rules =
            unmarked.map(|layer| RuleText { kind: "solid", conditions: vec![("layer", toml_pattern(&layer.name))] });
        warnings.push(Diagnostic::new(format!("nothing is solid; {layers}")).with_help(help).settled_by(rules));
    }
    if advice.convention == Some(STARDEW_VALLEY) && !config.has_convention && !survey.has_settled_things {
        let help = format!("if so, add this to the top of waybake.toml\n    conventions = \"{}\"", STARDEW_VALLEY.name);
        warnings.push(
            Diagnostic::new("the layers Back, Buildings and Front suggest a map for Stardew Valley").with_help(help),
        );
    }

    let mut has_suggestion = vec![false; survey.layers.len()];
    for ((suspicion, subject), evidence) in &survey.clues {
        let case = Case { survey, level, blocks_nothing, suspicion: *suspicion, subject, evidence };
        if *suspicion == Suspicion::UnknownTile {
            warnings.push(unknown_tile(&case));
        }
        let Some(finding) = case.finding() else { continue };
        if finding.cure == "solid" && config.lists_all_walls {
            continue;
        }
        let rule = RuleText { kind: finding.cure, conditions: subject.conditions.clone() };
        let reason = format!("{} {}", subject.in_words, finding.doubt);
        warnings.push(misreading(&case, finding.doubt, &rule));
        advice.suggestions.push(Suggestion { rule, reason, is_likely: finding.is_likely });
        evidence.layers.iter().for_each(|&layer| has_suggestion[layer] |= subject.is_layer);
    }
    let is_idle = |(layer, has_suggestion): &(&LayerRecord, bool)| {
        layer.has_unmarked && layer.blocking_kinds == 0 && !has_suggestion
    };
    advice.idle_layers =
        survey.layers.iter().zip(has_suggestion).filter(is_idle).map(|(layer, _)| layer.name.clone()).collect();

    if warnings.len() > MOST_WARNINGS {
        let unlisted = warnings.split_off(MOST_WARNINGS).len();
        warnings.push(
            Diagnostic::new(format!("and {unlisted} more things may be misread"))
                .with_help("`waybake init` lists them all"),
        );
    }
    (warnings, advice)
}

fn convention(survey: &Survey) -> Option<Convention> {
    let has_layer = |name: &&str| survey.layers.iter().any(|layer| layer.is_of_tiles && layer.name == *name);
    if ["Back", "Buildings", "Front"].iter().all(has_layer) && !survey.has_collision_layer() {
        return Some(STARDEW_VALLEY);
    }
    let is_one_sided_by = |start: &str| {
        let properties = survey.clues.iter().filter(|((suspicion, _), _)| *suspicion == Suspicion::OneSided);
        properties.flat_map(|((_, subject), _)| &subject.conditions).any(|(_, value)| value.contains(start))
    };
    if is_one_sided_by("\"enter_from\"") && is_one_sided_by("\"exit_from\"") {
        return Some(TUXEMON);
    }
    let is_grid_engines = survey.blocking_properties.iter().eq(&["ge_collide"]);
    (is_grid_engines && !survey.has_collision_layer()).then_some(GRID_ENGINE)
}

fn misreading(case: &Case, doubt: &str, rule: &RuleText) -> Diagnostic {
    let is_the_place = case.subject.in_words == format!("the {}", place(case));
    let subject = if is_the_place { "this layer" } else { &case.subject.in_words };
    let lines = rule.to_string().replace('\n', "\n    ");
    let help =
        format!("add this to waybake.toml or, if all is well, the same with [[quiet]] as its first line\n    {lines}");
    let quiet = RuleText { kind: "quiet", ..rule.clone() };
    warning(case, &format!("{subject} {doubt}")).with_help(help).settled_by([rule, &quiet])
}

fn unknown_tile(case: &Case) -> Diagnostic {
    let first = case.evidence.first_tile.as_deref().unwrap_or_default();
    warning(case, &format!("it uses tiles that no tileset has, such as {first}"))
        .with_help("they have no properties and no shapes; restore the tileset, or paint over them in Tiled")
}

/// With how many things it is about, and where the first is.
fn warning(case: &Case, message: &str) -> Diagnostic {
    let count = case.evidence.count;
    let noun = if case.is_of_tiles() { "tile" } else { "object" };
    let plural = if count == 1 { "" } else { "s" };
    let warning = Diagnostic::new(format!("{message}: {count} {noun}{plural}")).in_place(&*place(case));
    case.evidence.samples.first().into_iter().copied().fold(warning, Diagnostic::at)
}

fn place(case: &Case) -> String {
    layer_place(case.layers().next().map_or("", |layer| &layer.path))
}
