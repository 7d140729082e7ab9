//! A map on disk, and the same map once it has been read.

use super::{
    advice::Advice,
    config::{Config, FILE_NAME, FloorSource},
    disk::Disk,
    files::Files,
    gather,
    inputs::Inputs,
    matches::RuleMatch,
    reading::Reading,
    tiled::Art,
};
use crate::{
    bake::{Baked, bake},
    diagnostic::Diagnostic,
    level::Level,
    options::{BakeOptions, CellChoice, GridOptions},
};
use std::path::{Path, PathBuf};

/// A map on disk, and how to bake it. The map is a Tiled map, as TMX or JSON, a Tiled `.world` of several, or a Moving AI
/// `.map`.
///
/// ```no_run
/// let baked = waybake_baker::MapSource::new("assets/town.tmx").radius(6.0).bake()?;
/// std::fs::write("assets/town.nav", baked.to_bytes())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct MapSource {
    path: PathBuf,
    config: Option<PathBuf>,
    radius: Option<f64>,
    grid_cell: Option<CellChoice>,
}

impl MapSource {
    /// The map at this path, with the `waybake.toml` beside it or in the nearest folder above, if there is one.
    pub fn new(path: impl Into<PathBuf>) -> MapSource {
        MapSource { path: path.into(), config: None, radius: None, grid_cell: None }
    }

    /// Uses this config file instead.
    #[must_use]
    pub fn config(self, path: impl Into<PathBuf>) -> MapSource {
        MapSource { config: Some(path.into()), ..self }
    }

    /// Sets the radius of the first profile, in pixels, whatever the config says.
    #[must_use]
    pub fn radius(self, pixels: f64) -> MapSource {
        MapSource { radius: Some(pixels), ..self }
    }

    /// Also bakes a grid with cells of this size, in pixels, whatever the config says.
    #[must_use]
    pub fn grid_cell(self, pixels: f64) -> MapSource {
        MapSource { grid_cell: Some(CellChoice::Upright(Some([pixels; 2]))), ..self }
    }

    /// Also bakes a grid of the map's own tiles, whatever the config says.
    #[must_use]
    pub fn grid_of_tiles(self) -> MapSource {
        MapSource { grid_cell: Some(CellChoice::Tile), ..self }
    }

    /// The map's path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads the map and bakes it.
    pub fn bake(&self) -> Result<Baked, Diagnostic> {
        self.read()?.bake()
    }

    /// Reads the map, its config, its Tiled project, its tilesets and its templates.
    pub fn read(&self) -> Result<ReadMap, Diagnostic> {
        self.read_from(&Disk)
    }

    #[doc(hidden)]
    pub fn read_from(&self, files: &dyn Files) -> Result<ReadMap, Diagnostic> {
        self.read_with(files, |inputs| Config::find(self.config.as_deref(), &self.path, inputs))
    }

    /// Reads it with the rules in this text after those of its config.
    #[doc(hidden)]
    pub fn read_with_rules(&self, files: &dyn Files, rules: &str) -> Result<ReadMap, Diagnostic> {
        self.read_with(files, |inputs| Config::find(self.config.as_deref(), &self.path, inputs)?.with_rules(rules))
    }

    /// Reads it with this text in place of any config file.
    pub(crate) fn read_with_config(&self, files: &dyn Files, config: &str) -> Result<ReadMap, Diagnostic> {
        self.read_with(files, |_| Config::parse(Path::new(""), config))
    }

    fn read_with(
        &self,
        files: &dyn Files,
        config: impl FnOnce(&mut Inputs) -> Result<Config, Diagnostic>,
    ) -> Result<ReadMap, Diagnostic> {
        let mut inputs = Inputs::new(files);
        let text = inputs.text(&self.path)?;
        let mut config = config(&mut inputs)?;
        let mut reading =
            gather::read(&self.path, &text, &mut config, &mut inputs).map_err(|error| error.in_file(&self.path))?;
        reading.warnings.splice(..0, reading.idle_rules.drain(..).map(|(_, warning)| warning));
        reading.warnings.extend(config.coordinates.doubt(reading.advice.slant()));
        let level = reading.take_level(config.floors.iter().map(|floor| &*floor.name));
        let options = self.with_overrides(config.into_options(&reading));
        let is_of_tiles = options.grid.is_some_and(|grid| grid.cell == CellChoice::Tile);
        reading.warnings.extend(reading.off_grid.take().filter(|_| is_of_tiles));
        let Reading { matches, warnings, advice, .. } = reading;
        inputs.add_to_hash(self.overrides_as_text().as_bytes());
        let warnings = inputs.warnings.drain(..).chain(warnings).map(|warning| warning.in_file(&self.path)).collect();
        let (files, source_hash) = inputs.finish();
        Ok(ReadMap { path: self.path.clone(), level, options, matches, warnings, advice, files, source_hash })
    }

    /// What Tiled draws of the map. A Moving AI map has no art.
    #[doc(hidden)]
    pub fn art(&self, files: &dyn Files) -> Result<Art, Diagnostic> {
        let mut inputs = Inputs::new(files);
        let text = inputs.text(&self.path)?;
        gather::art(&self.path, &text, &Config::parse(Path::new(""), "")?, 0, &mut inputs)
            .map_err(|error| error.in_file(&self.path))
    }

    /// What Tiled draws of the map that a floor is made of, if that is another than this one.
    #[doc(hidden)]
    pub fn art_of_floor(&self, files: &dyn Files, name: &str) -> Result<Option<Art>, Diagnostic> {
        let mut inputs = Inputs::new(files);
        let config = Config::find(self.config.as_deref(), &self.path, &mut inputs)?;
        let floor =
            config.floors.iter().position(|floor| floor.name == name && matches!(floor.source, FloorSource::Map(_)));
        floor.map(|floor| gather::art(&self.path, &inputs.text(&self.path)?, &config, floor, &mut inputs)).transpose()
    }

    /// The config beside the map or above it.
    pub(crate) fn nearest_config(&self, files: &dyn Files) -> Option<PathBuf> {
        let folders = Inputs::new(files).folders_above(&self.path);
        folders.into_iter().map(|folder| folder.join(FILE_NAME)).find(|path| files.read(path).is_ok())
    }

    /// Another map, to be baked in the same way.
    pub(crate) fn for_path(&self, path: &Path) -> MapSource {
        MapSource { path: path.to_owned(), ..self.clone() }
    }

    /// For the hash, so that a bake with other flags is not up to date.
    fn overrides_as_text(&self) -> String {
        let cell = match self.grid_cell {
            Some(CellChoice::Upright(size)) => format!("{:?}", size.map(|[side, _]| side.to_bits())),
            other => format!("{other:?}"),
        };
        format!("{:?} {cell}", self.radius.map(f64::to_bits))
    }

    fn with_overrides(&self, mut options: BakeOptions) -> BakeOptions {
        if let Some(radius) = self.radius {
            let first = options.profiles.first().map_or("default", |profile| &profile.name).to_owned();
            options = options.radius_of(&first, radius);
        }
        if let Some(cell) = self.grid_cell {
            options.grid = Some(GridOptions { cell, divisions: 1, ..options.grid.unwrap_or_default() });
        }
        options
    }
}

/// A map that has been read, and is ready to bake.
#[derive(Clone, Debug)]
pub struct ReadMap {
    path: PathBuf,
    level: Level,
    options: BakeOptions,
    matches: Vec<RuleMatch>,
    warnings: Vec<Diagnostic>,
    pub(crate) advice: Advice,
    files: Vec<PathBuf>,
    source_hash: [u8; 32],
}

impl ReadMap {
    /// The map as plain shapes. To add to it before baking, clone it and call [`bake`](crate::bake()).
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The profiles, coordinates and grid that the config asks for.
    pub fn options(&self) -> &BakeOptions {
        &self.options
    }

    /// What each rule found, layer by layer.
    pub fn matches(&self) -> &[RuleMatch] {
        &self.matches
    }

    /// What is probably a mistake. [`Baked::warnings`] has these too.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Every file that was read.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// A hash of all that goes into the blob: the text of the files, the options and the baker's version.
    #[doc(hidden)]
    pub fn source_hash(&self) -> [u8; 32] {
        self.source_hash
    }

    /// Whether a blob is whole, and was baked from just this.
    pub(crate) fn is_source_of(&self, blob: &[u8]) -> bool {
        waybake::internal::format::source_hash(blob).is_ok_and(|hash| hash == self.source_hash)
    }

    /// Bakes it.
    pub fn bake(&self) -> Result<Baked, Diagnostic> {
        let mut baked = self.bake_with(&self.options)?;
        baked.source_hash = self.source_hash;
        Ok(baked)
    }

    /// Bakes it for other options than its own. Such a blob is never up to date.
    pub fn bake_with(&self, options: &BakeOptions) -> Result<Baked, Diagnostic> {
        let mut baked = bake(&self.level, options).map_err(|error| error.in_file(&self.path))?;
        let of_the_bake = baked.warnings.drain(..).map(|warning| warning.in_file(&self.path));
        baked.warnings = self.warnings.iter().cloned().chain(of_the_bake).collect();
        Ok(baked)
    }
}
