//! `waybake init`: a first `waybake.toml`, from what some maps hold.

use super::plan::Plan;
use crate::{
    diagnostic::Diagnostic,
    read::{
        CONFIG_NAME, CONVENTIONS, Convention, Files, MapSource, ReadMap,
        advice::{Advice, RuleText, Suggestion, toml_pattern, toml_text},
        is_map_name,
        quote::quoted,
    },
};
use serde_json::{Value, json};
use std::{
    collections::BTreeSet,
    f64::consts::FRAC_1_SQRT_2,
    fmt,
    path::{Path, PathBuf},
};

/// The radius as a share of a tile. Such a mover passes a gap of one tile with room to spare.
const RADIUS_IN_TILES: f64 = 0.375;
/// How many of the default rules' matches the config lists.
const MOST_LISTED: usize = 12;

/// A config that has not been written yet. It prints as the line for standard output.
#[derive(Clone, Debug)]
pub struct FirstConfig {
    pub path: PathBuf,
    pub text: String,
    pub warnings: Vec<Diagnostic>,
    maps: usize,
    rules: usize,
    candidates: usize,
}

/// What is kept of each map, since all of their levels might not fit in memory.
struct Summary {
    advice: Advice,
    tile_size: [f64; 2],
    /// Such as `layer "walls" (layer name)`.
    solid: Vec<String>,
}

/// A suggestion, and how many maps make it.
struct Candidate {
    suggestion: Suggestion,
    maps: usize,
}

impl FirstConfig {
    /// Each path is a map or a folder of them. Without an `output`, it is for the folder that holds them all.
    pub fn new(paths: &[PathBuf], output: Option<&Path>, files: &dyn Files) -> Result<FirstConfig, Diagnostic> {
        let mut warnings = Vec::new();
        let mut sources = Vec::new();
        // One plan for each path, since maps whose blobs would clash are no problem here.
        for path in paths {
            let plan = Plan::into_folder(&[MapSource::new(path)], None, files);
            if let ([], [error, ..]) = (&plan.jobs[..], &plan.errors[..]) {
                return Err(error.clone());
            }
            sources.extend(plan.jobs.into_iter().map(|job| job.source));
        }
        let mut summaries = summaries(&sources, "", files, &mut warnings)?;
        let convention = summaries.iter().find_map(|summary| summary.advice.convention);
        if let Some(convention) = convention {
            summaries = self::summaries(&sources, &convention_line(convention), files, &mut Vec::new())?;
        }

        let candidates = candidates(&summaries);
        let path = match output {
            Some(folder) if files.list(folder).is_some() => folder.join(CONFIG_NAME),
            Some(file) => file.to_owned(),
            None => common_folder(paths, files).join(CONFIG_NAME),
        };
        let in_use: BTreeSet<_> = sources.iter().filter_map(|source| source.nearest_config(files)).collect();
        warnings.extend(in_use.iter().filter(|other| **other != path).map(|other| {
            let warning =
                Diagnostic::new("some of the maps use this config now, and the new one has none of its settings");
            warning.with_help("each map uses only the config nearest to it, so merge the two").in_file(other)
        }));
        let rules = candidates.iter().filter(|candidate| candidate.suggestion.is_likely).count();
        let text = text(&summaries, convention, &candidates);
        Ok(FirstConfig { path, text, warnings, maps: summaries.len(), rules, candidates: candidates.len() - rules })
    }

    /// It never replaces a file.
    pub fn write(&self, files: &dyn Files) -> Result<(), Diagnostic> {
        files.create(&self.path, self.text.as_bytes()).map_err(|error| {
            let problem = match error.kind() {
                std::io::ErrorKind::AlreadyExists => {
                    Diagnostic::new("there is a file here already, and it is not replaced")
                        .with_help("give --print to see what would be written, or -o to name another file")
                }
                _ => Diagnostic::new(format!("cannot write the config: {error}")),
            };
            problem.in_file(&self.path)
        })
    }

    /// The object that `--json` prints.
    pub fn json(&self) -> Value {
        json!({ "output": self.path.to_string_lossy(), "maps": self.maps, "rules": self.rules, "candidates": self.candidates, "text": self.text })
    }
}

impl fmt::Display for FirstConfig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let FirstConfig { maps, rules, candidates, .. } = self;
        write!(f, "wrote {} (maps: {maps}, rules: {rules}, candidates in comments: {candidates})", self.path.display())
    }
}

/// A map that cannot be read is a warning, unless none can.
fn summaries(
    sources: &[MapSource],
    config: &str,
    files: &dyn Files,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Summary>, Diagnostic> {
    let mut summaries = Vec::new();
    let mut errors = Vec::new();
    for source in sources {
        match source.read_with_config(files, config) {
            Ok(map) => summaries.push(summary(map)),
            Err(error) => errors.push(error),
        }
    }
    if summaries.is_empty() {
        return Err(errors.into_iter().next().unwrap_or_else(|| Diagnostic::new("name a map, or a folder of maps")));
    }
    warnings.extend(errors.into_iter().map(|error| error.caused("the config is made without")));
    Ok(summaries)
}

fn summary(map: ReadMap) -> Summary {
    let solid = map.matches().iter().filter(|found| found.meaning() == "solid");
    Summary {
        solid: solid.map(|found| format!("layer {} ({})", quoted(found.layer()), found.rule())).collect(),
        tile_size: map.level().tile_size,
        advice: map.advice,
    }
}

/// In the order in which they were first made. One is likely if it is so in any map.
fn candidates(summaries: &[Summary]) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> = Vec::new();
    for suggestion in summaries.iter().flat_map(|summary| &summary.advice.suggestions) {
        match candidates.iter_mut().find(|known| known.suggestion.rule == suggestion.rule) {
            Some(known) => {
                known.maps += 1;
                known.suggestion.is_likely |= suggestion.is_likely;
            }
            None => candidates.push(Candidate { suggestion: suggestion.clone(), maps: 1 }),
        }
    }
    candidates
}

/// The paragraphs of the file. Each can be turned on or off alone.
fn text(summaries: &[Summary], convention: Option<Convention>, candidates: &[Candidate]) -> String {
    let mut paragraphs = vec![
        "# How waybake reads the maps in this folder and below it. `waybake render MAP -o map.png` shows the result.\n\
         # To turn a commented setting or rule on, remove the # before each of its lines."
            .to_owned(),
        radius_paragraph(summaries),
        convention_paragraph(convention),
    ];
    if summaries.iter().any(|summary| summary.advice.has_tile_shapes) {
        paragraphs.push("# Shapes from the collision editor block. If the game ignores them, and blocks whole cells:\n# tile_shapes = false".into());
    }
    paragraphs.extend(solid_paragraph(summaries));
    paragraphs.extend(metric_paragraph(summaries));

    let is_of_many = summaries.len() > 1;
    let (likely, possible): (Vec<_>, Vec<_>) = candidates.iter().partition(|candidate| candidate.suggestion.is_likely);
    for Candidate { suggestion, maps } in likely.into_iter().chain(possible) {
        let rule = rule_lines(&suggestion.rule, *maps < summaries.len());
        let lead = if suggestion.is_likely { "Likely" } else { "Perhaps" };
        paragraphs.push(format!(
            "# {lead}: {}.\n{}",
            suggestion.reason,
            if suggestion.is_likely { rule } else { commented(&rule) }
        ));
    }
    paragraphs.extend(floor_paragraphs(summaries));
    let mut seen = BTreeSet::new();
    let idle = summaries.iter().flat_map(|summary| &summary.advice.idle_layers).map(|name| toml_pattern(name));
    let idle: Vec<_> = idle.filter(|name| seen.insert(name.clone())).collect();
    if !idle.is_empty() {
        let rule = RuleText { kind: "solid", conditions: vec![("layer", format!("[{}]", idle.join(", ")))] };
        paragraphs.push(format!(
            "# Nothing blocks on these layers. Keep those that should:\n{}",
            commented(&rule_lines(&rule, is_of_many))
        ));
    }
    paragraphs.join("\n\n") + "\n"
}

/// For the smallest tiles of any map.
fn radius_paragraph(summaries: &[Summary]) -> String {
    // On the ground, a diamond is a square whose diagonal is the diamond's width.
    let side = |Summary { advice, tile_size: [width, height], .. }: &Summary| match advice.diamond {
        Some(_) => (width * FRAC_1_SQRT_2).floor(),
        None => width.min(*height),
    };
    let smallest = summaries.iter().min_by(|a, b| side(a).total_cmp(&side(b)));
    let ([width, height], side) = smallest.map(|summary| (summary.tile_size, side(summary))).unwrap_or_default();
    let radius = RADIUS_IN_TILES * side;
    format!("# How far routes keep from walls, in pixels. The tiles are {width} by {height}.\nradius = {radius}")
}

fn metric_paragraph(summaries: &[Summary]) -> Option<String> {
    summaries.iter().any(|summary| summary.advice.slant() != 1.0).then(|| {
        "# The tiles are squares seen aslant. Lengths, radii and speeds are measured on the ground, not on the screen.\n\
         [coordinates]\nmetric = \"ground\""
            .to_owned()
    })
}

/// Storeys and exits. They are comments, since only the game knows whether it has floors.
fn floor_paragraphs(summaries: &[Summary]) -> Vec<String> {
    let storeys: BTreeSet<_> = summaries.iter().flat_map(|summary| &summary.advice.storeys).collect();
    let exits: Vec<_> = summaries.iter().filter_map(|summary| summary.advice.exits.as_ref()).collect();
    let files = exits.iter().flat_map(|exits| &exits.maps).map(|map| {
        let has_ending = is_map_name(Path::new(map));
        if has_ending { map.clone() } else { format!("{map}.tmx") }
    });
    let files: BTreeSet<_> = files.collect();
    // A layer such as `bridge ramps` goes with `bridge`.
    let is_part = |name: &str| storeys.iter().any(|other| name.starts_with(&format!("{} ", other.trim())));
    let of_layers = storeys.iter().map(|name| name.trim()).filter(|name| !is_part(name)).map(|name| {
        let parts = toml_text(&format!("{} *", name.replace('*', "?")));
        (name.to_owned(), format!("layer = [{}, {parts}]\noptional = true", toml_pattern(name)))
    });
    let of_maps = files.iter().map(|file| {
        (
            Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            format!("map = {}", toml_text(file)),
        )
    });
    let mut names = BTreeSet::from(["ground".to_owned()]);
    let floors = of_layers.chain(of_maps).filter(|(name, _)| names.insert(name.clone()));
    let floors: String = floors.map(|(name, source)| format!("\n[floors.{}]\n{source}", toml_text(&name))).collect();
    let lead = "# Perhaps: these are floors of their own, which ramps, links and exits join. Keep those that are.";
    let floors = (!floors.is_empty()).then(|| format!("{lead}\n{}", commented(&format!("[floors.ground]{floors}"))));
    let lead =
        "# Perhaps: some objects are exits, which become links to the maps that are floors or in the same world.";
    let rule = exits.first().map(|exits| format!("{lead}\n{}", commented(&rule_lines(&exits.rule, true))));
    floors.into_iter().chain(rule).collect()
}

fn convention_line(convention: Convention) -> String {
    format!("conventions = \"{}\"", convention.name)
}

fn convention_paragraph(found: Option<Convention>) -> String {
    match found {
        Some(convention) => {
            format!("# The maps have the marks of {}.\n{}", convention.name, convention_line(convention))
        }
        None => {
            let names = CONVENTIONS.map(|convention| convention.name).join(", ");
            format!(
                "# The rules of an engine or a game: one of {names}.\n{}",
                commented(&convention_line(CONVENTIONS[0]))
            )
        }
    }
}

fn solid_paragraph(summaries: &[Summary]) -> Option<String> {
    let solid: BTreeSet<_> = summaries.iter().flat_map(|summary| &summary.solid).collect();
    let more = (solid.len() > MOST_LISTED).then(|| format!("\n#   and {} more", solid.len() - MOST_LISTED));
    let lines: String = solid.iter().take(MOST_LISTED).map(|line| format!("\n#   {line}")).chain(more).collect();
    (!solid.is_empty()).then(|| format!("# Without any rule below, things block on:{lines}"))
}

/// A rule that only some of the maps need is optional, so that the others get no warning of it.
fn rule_lines(rule: &RuleText, is_optional: bool) -> String {
    format!("{rule}{}", if is_optional { "\noptional = true" } else { "" })
}

fn commented(lines: &str) -> String {
    format!("# {}", lines.replace('\n', "\n# "))
}

/// The deepest folder that holds all the paths. It keeps the user's spelling if the first path's ancestors allow that.
fn common_folder(paths: &[PathBuf], files: &dyn Files) -> PathBuf {
    let folder_of = |path: &PathBuf| if files.list(path).is_some() { path.clone() } else { path.with_file_name("") };
    let folders: Vec<_> = paths.iter().map(folder_of).collect();
    let full = |folder: &Path| files.full_path(folder).unwrap_or_else(|| folder.to_owned());
    let first = folders.first().cloned().unwrap_or_default();
    let full_first = full(&first);
    let holds_all = |outer: &&Path| folders.iter().all(|folder| full(folder).starts_with(full(outer)));
    first.ancestors().chain(full_first.ancestors()).find(holds_all).unwrap_or(&first).to_owned()
}
