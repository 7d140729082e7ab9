//! The custom classes and enums of a `.tiled-project`. A map stores only the values that differ from their defaults.

use super::value::{Members, Value};
use crate::{
    diagnostic::Diagnostic,
    read::{
        config::ProjectChoice,
        inputs::Inputs,
        quotas::{Budget, PROJECT_BYTES},
    },
};
use serde_json::Value as Json;
use std::{
    collections::BTreeMap,
    ffi::OsStr,
    path::{Path, PathBuf},
};

const ENDING: &str = ".tiled-project";
/// Defaults are filled in this far down. That also ends a class that holds itself.
const DEEPEST_DEFAULT: usize = 8;

#[derive(Default)]
pub(crate) struct Project {
    classes: BTreeMap<String, Class>,
    enums: BTreeMap<String, Enum>,
}

struct Class {
    members: Members,
    /// What it can be the class of, such as `tile`. Older projects do not say.
    uses: Option<Vec<String>>,
}

struct Enum {
    names: Vec<String>,
    is_flags: bool,
}

impl Project {
    /// A project that was not asked for by name, and cannot be read, is only a warning.
    pub fn find(choice: &ProjectChoice, map: &Path, inputs: &mut Inputs) -> Result<Project, Diagnostic> {
        let nearest = match choice {
            ProjectChoice::Named(path) => return Project::read(path, inputs),
            ProjectChoice::Nearest => nearest_projects(map, inputs),
            ProjectChoice::None => Vec::new(),
        };
        let Some(path) = nearest.first() else { return Ok(Project::default()) };
        if nearest.len() > 1 {
            let warning = Diagnostic::new("classes are read from this project, and not from the others beside it");
            inputs
                .warnings
                .push(warning.with_help("choose one in waybake.toml: project = \"NAME.tiled-project\"").in_file(path));
        }
        Ok(Project::read(path, inputs).unwrap_or_else(|error| {
            let warning = error.caused("baked without the classes and enums of the project");
            inputs.warnings.push(warning.with_help("mend the project, or write project = false in waybake.toml"));
            Project::default()
        }))
    }

    fn read(path: &Path, inputs: &mut Inputs) -> Result<Project, Diagnostic> {
        let text = inputs.text(path)?;
        PROJECT_BYTES.check(text.len()).map_err(|error| error.in_file(path))?;
        let root: Json = serde_json::from_str(&text)
            .map_err(|error| Diagnostic::new(format!("the JSON is damaged: {error}")).in_file(path))?;
        let mut project = Project::default();
        for custom in items(&root["propertyTypes"]) {
            let name = text_of(&custom["name"]);
            if custom["type"] == "class" {
                let members =
                    items(&custom["members"]).map(|member| (text_of(&member["name"]), described(member))).collect();
                let uses = custom["useAs"].as_array().map(|uses| uses.iter().map(text_of).collect());
                project.classes.insert(name, Class { members, uses });
            } else {
                let names = items(&custom["values"]).map(text_of).collect();
                project.enums.insert(name, Enum { names, is_flags: custom["valuesAsFlags"] == true });
            }
        }
        Ok(project)
    }

    /// The properties that something has by its class alone. `usage` is what it is, in the project's words.
    pub fn defaults(&self, class: &str, usage: &str, budget: &mut Budget) -> Result<Members, Diagnostic> {
        let is_for_this = |class: &&Class| class.uses.as_ref().is_none_or(|uses| uses.iter().any(|one| one == usage));
        let Some(class) = self.classes.get(class).filter(is_for_this) else { return Ok(Members::default()) };
        budget.spend(class.members.weight())?;
        self.complete(class.members.clone(), budget)
    }

    /// Names the values of enums, and fills in the members that classes leave out.
    pub fn complete(&self, members: Members, budget: &mut Budget) -> Result<Members, Diagnostic> {
        self.complete_members(members, 0, budget)
    }

    fn complete_members(&self, members: Members, depth: usize, budget: &mut Budget) -> Result<Members, Diagnostic> {
        members.into_pairs().map(|(name, value)| Ok((name, self.complete_value(value, depth, budget)?))).collect()
    }

    fn complete_value(&self, value: Value, depth: usize, budget: &mut Budget) -> Result<Value, Diagnostic> {
        Ok(match value {
            Value::Enum { kind, stored, .. } => {
                let names = self.enums.get(&kind).and_then(|known| known.names_of(&stored));
                budget.spend(names.as_ref().map_or(0, Value::weight))?;
                Value::Enum { kind, stored, names: names.map(Box::new) }
            }
            Value::List(items) => {
                let items = items.into_iter().map(|item| self.complete_value(item, depth + 1, budget));
                Value::List(items.collect::<Result<_, _>>()?)
            }
            Value::Class { kind, mut members } => {
                if let Some(class) = self.classes.get(&kind).filter(|_| depth < DEEPEST_DEFAULT) {
                    budget.spend(class.members.weight())?;
                    members = overlaid(class.members.clone(), members);
                }
                Value::Class { members: self.complete_members(members, depth + 1, budget)?, kind }
            }
            plain => plain,
        })
    }
}

impl Enum {
    fn names_of(&self, stored: &Value) -> Option<Value> {
        let text = |name: &str| Value::Text(name.to_owned());
        match (stored, self.is_flags) {
            (&Value::Int(index), false) => Some(text(self.names.get(usize::try_from(index).ok()?)?)),
            (&Value::Int(bits), true) => {
                let set = (0..i64::BITS).zip(&self.names).filter(|(bit, _)| bits >> bit & 1 == 1);
                Some(Value::List(set.map(|(_, name)| text(name)).collect()))
            }
            (Value::Text(names), true) => {
                Some(Value::List(names.split(',').filter(|name| !name.is_empty()).map(text).collect()))
            }
            _ => None,
        }
    }
}

/// The projects in the nearest folder that has any, by name.
fn nearest_projects(map: &Path, inputs: &Inputs) -> Vec<PathBuf> {
    let projects_in = |folder: PathBuf| {
        let listed =
            inputs.files.list_unwatched(if folder.as_os_str().is_empty() { Path::new(".") } else { &folder })?;
        let is_project = |name: &&OsStr| {
            let name = name.to_string_lossy().to_lowercase();
            // On some drives macOS keeps a file's attributes beside it, under its name after `._`.
            name.ends_with(ENDING) && !name.starts_with("._")
        };
        let mut projects: Vec<_> = listed
            .iter()
            .filter_map(|path| path.file_name())
            .filter(is_project)
            .map(|name| folder.join(name))
            .collect();
        projects.sort();
        Some(projects).filter(|projects| !projects.is_empty())
    };
    inputs.folders_above(map).into_iter().find_map(projects_in).unwrap_or_default()
}

/// The given members in place of the usual ones. JSON leaves out their custom types, so those come from the usual ones.
fn overlaid(usual: Members, given: Members) -> Members {
    let mut all: BTreeMap<_, _> = usual.into_pairs().collect();
    for (name, given) in given.into_pairs() {
        let value = match (all.remove(&name), given) {
            (Some(Value::Class { kind, members: usual }), Value::Class { members, .. }) => {
                Value::Class { kind, members: overlaid(usual, members) }
            }
            (Some(Value::Enum { kind, .. }), stored @ (Value::Int(_) | Value::Text(_))) => {
                Value::Enum { kind, stored: stored.into(), names: None }
            }
            (Some(Value::Object(_)), Value::Int(id)) => Value::Object(id.try_into().unwrap_or(0)),
            (Some(Value::Float(_)), Value::Int(number)) => Value::Float(number as f64),
            (_, given) => given,
        };
        all.insert(name, value);
    }
    all.into_iter().collect()
}

/// From an object that gives a value with its type.
fn described(member: &Json) -> Value {
    let kind = text_of(member.get("propertyType").unwrap_or(&member["propertytype"]));
    match (member["type"].as_str(), bare(&member["value"])) {
        (Some("class"), Value::Class { members, .. }) => Value::Class { kind, members },
        (Some("class"), _) => Value::Class { kind, members: Members::default() },
        (_, stored) if !kind.is_empty() => Value::Enum { kind, stored: stored.into(), names: None },
        (Some("object"), Value::Int(id)) => Value::Object(id.try_into().unwrap_or(0)),
        (Some("float"), Value::Int(number)) => Value::Float(number as f64),
        (_, value) => value,
    }
}

fn bare(value: &Json) -> Value {
    match value {
        Json::Bool(flag) => Value::Bool(*flag),
        Json::Number(number) => number.as_i64().map_or(Value::Float(number.as_f64().unwrap_or_default()), Value::Int),
        Json::Array(items) => Value::List(
            items.iter().map(|item| if item.get("value").is_some() { described(item) } else { bare(item) }).collect(),
        ),
        Json::Object(members) => Value::Class {
            kind: String::new(),
            members: members.iter().map(|(name, member)| (name.clone(), bare(member))).collect(),
        },
        Json::String(_) | Json::Null => Value::Text(text_of(value)),
    }
}

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}

fn text_of(value: &Json) -> String {
    value.as_str().unwrap_or_default().to_owned()
}
