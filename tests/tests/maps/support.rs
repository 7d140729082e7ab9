//! Maps written as text, in a file system that lives in memory.

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
};
use waybake::{NavMap, ProfileId};
use waybake_baker::{Diagnostic, MapSource, ReadMap, internal::Files};

/// A map named `maps/map.tmx`, and the files round it.
#[derive(Clone)]
pub struct Project(BTreeMap<String, Vec<u8>>);

pub const MAP: &str = "maps/map.tmx";

impl Project {
    pub fn of_file(map: impl Into<Vec<u8>>) -> Project {
        Project(BTreeMap::new()).with(MAP, map)
    }

    /// A row of six cells of 16 pixels.
    pub fn row(body: &str) -> Project {
        Project::of_file(tmx(r#"width="6" height="1""#, body))
    }

    pub fn with(mut self, path: &str, contents: impl Into<Vec<u8>>) -> Project {
        self.0.insert(path.into(), contents.into());
        self
    }

    pub fn config(self, text: &str) -> Project {
        self.with("waybake.toml", text)
    }

    pub fn files(&self) -> Project {
        self.clone()
    }

    pub fn try_read(&self) -> Result<ReadMap, Diagnostic> {
        MapSource::new(MAP).read_from(&self.files())
    }

    pub fn read(&self) -> ReadMap {
        self.try_read().unwrap_or_else(|error| panic!("{error}"))
    }

    pub fn bake(&self) -> NavMap {
        self.read().bake().unwrap_or_else(|error| panic!("{error}")).into_map()
    }

    pub fn error(&self) -> String {
        self.try_read().map(drop).expect_err("the map was read").to_string().replace('\\', "/")
    }

    pub fn warnings(&self) -> Vec<String> {
        self.read().warnings().iter().map(|warning| warning.to_string().replace('\\', "/")).collect()
    }

    /// The middles of the first row's six cells: `.` where walkable, and `#` elsewhere.
    pub fn walls(&self) -> String {
        let map = self.bake();
        middles().map(|point| if is_walkable(&map, point) { '.' } else { '#' }).collect()
    }

    pub fn costs(&self) -> Vec<f32> {
        let map = self.bake();
        middles().map(|point| map.ground_at(first_profile(&map), point).unwrap().cost()).collect()
    }
}

impl Files for Project {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = self.0.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|(_, bytes)| bytes.clone()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Path) -> Option<Vec<PathBuf>> {
        let folder = folder.strip_prefix(".").unwrap_or(folder);
        let entries =
            self.0.keys().flat_map(|name| Path::new(name).ancestors()).filter(|path| path.parent() == Some(folder));
        let mut entries: Vec<_> = entries.map(Path::to_owned).collect();
        entries.dedup();
        Some(entries).filter(|entries| !entries.is_empty())
    }
}

pub fn middles() -> impl Iterator<Item = [f32; 2]> {
    (0..6).map(|cell| [16.0 * cell as f32 + 8.0, 8.0])
}

pub fn first_profile(map: &NavMap) -> ProfileId {
    map.profiles()[0].id()
}

pub fn is_walkable(map: &NavMap, point: [f32; 2]) -> bool {
    map.is_walkable(first_profile(map), point).unwrap()
}

pub fn tmx(attributes: &str, body: &str) -> String {
    format!(r#"<map {attributes} tilewidth="16" tileheight="16">{body}</map>"#)
}

/// From `a=1 b=2`.
pub fn properties(pairs: &str) -> String {
    let property = |pair: &str| {
        let (name, value) = pair.split_once('=').unwrap();
        format!(r#"<property name="{name}" value="{value}"/>"#)
    };
    format!("<properties>{}</properties>", pairs.split_whitespace().map(property).collect::<String>())
}

/// Its tiles have gids from 1, and these properties.
pub fn tileset(tiles: &[&str]) -> String {
    let tile = |(id, pairs): (usize, &&str)| format!(r#"<tile id="{id}">{}</tile>"#, properties(pairs));
    let tiles: String = tiles.iter().enumerate().map(tile).collect();
    format!(r#"<tileset firstgid="1" name="things" tilewidth="16" tileheight="16">{tiles}</tileset>"#)
}

/// Its tiles have gids from 1, and these classes and properties.
pub fn classed_tileset(tiles: &[(&str, &str)]) -> String {
    let plain = tileset(&tiles.iter().map(|(_, pairs)| *pairs).collect::<Vec<_>>());
    let with_class = |text: String, (id, (class, _)): (usize, &(&str, &str))| {
        text.replace(&format!(r#"<tile id="{id}">"#), &format!(r#"<tile id="{id}" type="{class}">"#))
    };
    tiles.iter().enumerate().fold(plain, with_class)
}

/// A tile object that covers one cell of the row.
pub fn tile_on_cell(column: u32, gid: u32, attributes: &str, pairs: &str) -> String {
    on_cell(column, &format!(r#"gid="{gid}" {attributes}"#), pairs).replace(r#"y="0""#, r#"y="16""#)
}

/// Its one tile, with gid 1, has these collision shapes.
pub fn shaped_tileset(shapes: &str) -> String {
    tileset(&[""]).replace("</tile>", &format!("<objectgroup>{shapes}</objectgroup></tile>"))
}

pub fn layer(name: &str, gids: &str) -> String {
    layer_with(name, "", gids)
}

pub fn layer_with(name: &str, pairs: &str, gids: &str) -> String {
    format!(r#"<layer name="{name}">{}<data encoding="csv">{gids}</data></layer>"#, properties(pairs))
}

pub fn objects(name: &str, objects: &[String]) -> String {
    format!(r#"<objectgroup name="{name}">{}</objectgroup>"#, objects.concat())
}

/// A rectangle that covers one cell of the row. Its id is one more than the cell's column.
pub fn on_cell(column: u32, attributes: &str, pairs: &str) -> String {
    let (id, x, properties) = (column + 1, 16 * column, properties(pairs));
    format!(r#"<object id="{id}" {attributes} x="{x}" y="0" width="16" height="16">{properties}</object>"#)
}

#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in {text:?}");
    }
}
