//! Which maps to bake, and where each blob goes.

use super::job::Job;
use crate::{
    diagnostic::Diagnostic,
    read::{Files, MapSource, decode_text, holds_a_map, is_map_name},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

/// Folders that hold what tools made, copies of maps among it.
const SKIPPED_FOLDERS: [&str; 2] = ["node_modules", "target"];
/// Ends a circle of links where their targets are not known.
const DEEPEST_FOLDER: usize = 32;

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub jobs: Vec<Job>,
    pub warnings: Vec<Diagnostic>,
    /// Each is a map or a folder that cannot be baked. The jobs still can.
    pub errors: Vec<Diagnostic>,
}

impl Plan {
    /// Each source is a map, or a folder that stands for all the maps in it and below it.
    ///
    /// A blob goes beside its map unless there is an `output`. That is the blob itself if one map is named and it is
    /// not a folder; otherwise it is a folder, in which blobs lie as their maps do.
    pub fn new(sources: &[MapSource], output: Option<&Path>, files: &dyn Files) -> Plan {
        let is_folder = |path: &Path| files.list(path).is_some();
        let blob = output.filter(|path| !is_folder(path) && !path.to_string_lossy().ends_with(std::path::is_separator));
        match (sources, blob) {
            ([source], Some(blob)) if !is_folder(source.path()) => {
                Plan { jobs: vec![Job { source: source.clone(), output: blob.to_owned() }], ..Plan::default() }
            }
            (_, Some(blob)) if blob.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("nav")) => {
                let error = Diagnostic::new("one blob holds one map").with_help("give a folder as the output");
                Plan { errors: vec![error.in_file(blob)], ..Plan::default() }
            }
            _ => Plan::into_folder(sources, output, files),
        }
    }

    pub(super) fn into_folder(sources: &[MapSource], output: Option<&Path>, files: &dyn Files) -> Plan {
        let mut plan = Plan::default();
        let mut maps_by_blob: BTreeMap<PathBuf, PathBuf> = BTreeMap::new();
        for source in sources {
            let (root, maps) = plan.maps_of(source.path(), files);
            for map in maps {
                let place = output.map_or(map.clone(), |folder| folder.join(map.strip_prefix(root).unwrap_or(&map)));
                let blob = place.with_extension("nav");
                match maps_by_blob.get(&blob) {
                    Some(first) => plan.note_clash(first, &map, &blob, map != source.path()),
                    None => {
                        plan.jobs.push(Job { source: source.for_path(&map), output: blob.clone() });
                        maps_by_blob.insert(blob, map);
                    }
                }
            }
        }
        plan
    }

    /// The maps that a path stands for, and the folder that they are all in.
    fn maps_of<'p>(&mut self, path: &'p Path, files: &dyn Files) -> (&'p Path, Vec<PathBuf>) {
        if files.list(path).is_none() {
            return (path.parent().unwrap_or(path), vec![path.to_owned()]);
        }
        let mut maps = Vec::new();
        find_maps(path, files, 0, &mut BTreeSet::new(), &mut maps);
        // Of `town.tmx` and its export `town.json`, the one that is edited comes first.
        maps.sort_by(|a, b| a.with_extension("").cmp(&b.with_extension("")).then(rank(a).cmp(&rank(b))).then(a.cmp(b)));
        if maps.is_empty() {
            let help = "maps end in .tmx, .tmj, .json, .world or .map";
            self.errors.push(Diagnostic::new("there is no map in this folder").with_help(help).in_file(path));
        }
        (path, maps)
    }

    fn note_clash(&mut self, first: &Path, map: &Path, blob: &Path, is_from_folder: bool) {
        if first == map {
            return;
        }
        let clash = Diagnostic::new(format!("not baked, since {} is the blob of {}", blob.display(), first.display()))
            .with_help("rename one of them, or bake this one to a blob of its own")
            .in_file(map);
        let is_export = is_from_folder && first.with_extension("") == map.with_extension("");
        if is_export { self.warnings.push(clash) } else { self.errors.push(clash) }
    }
}

fn rank(map: &Path) -> usize {
    let extension = map.extension().unwrap_or_default();
    ["tmx", "tmj", "json", "xml", "map"]
        .iter()
        .position(|own| extension.eq_ignore_ascii_case(own))
        .unwrap_or(usize::MAX)
}

fn find_maps(path: &Path, files: &dyn Files, depth: usize, seen: &mut BTreeSet<PathBuf>, maps: &mut Vec<PathBuf>) {
    let Some(mut entries) = files.list(path) else {
        // One that cannot be read is a job too if it has Tiled's ending, so that the error is seen.
        let text = || files.read(path).map(|bytes| decode_text(bytes).text).unwrap_or_default();
        if is_map_name(path) && holds_a_map(path, &text()) {
            maps.push(path.to_owned());
        }
        return;
    };
    if depth < DEEPEST_FOLDER && files.full_path(path).is_none_or(|full| seen.insert(full)) {
        entries.sort();
        for entry in entries {
            let name = entry.file_name().unwrap_or_default().to_string_lossy();
            if !name.starts_with('.') && !SKIPPED_FOLDERS.contains(&&*name) {
                find_maps(&entry, files, depth + 1, seen, maps);
            }
        }
    }
}
