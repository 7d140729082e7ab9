//! The record of all that goes into one bake: the files' paths, and a hash of their text.

use super::{
    files::Files,
    quotas::FILE_BYTES,
    text::{Text, decode_text},
};
use crate::diagnostic::Diagnostic;
use sha2::{Digest, Sha256};
use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    path::{Path, PathBuf},
};

pub(crate) struct Inputs<'a> {
    pub files: &'a dyn Files,
    paths: Vec<PathBuf>,
    bytes_read: usize,
    image_sizes: BTreeMap<PathBuf, Option<[u32; 2]>>,
    hash: Sha256,
    /// About the files themselves, such as their encodings.
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Inputs<'a> {
    pub fn new(files: &'a dyn Files) -> Inputs<'a> {
        let mut inputs = Inputs {
            files,
            paths: Vec::new(),
            bytes_read: 0,
            image_sizes: BTreeMap::new(),
            hash: Sha256::new(),
            warnings: Vec::new(),
        };
        inputs.add_to_hash(env!("CARGO_PKG_VERSION").as_bytes());
        inputs
    }

    pub fn text(&mut self, path: &Path) -> Result<String, Diagnostic> {
        self.text_if_present(path)?.ok_or_else(|| Diagnostic::new("there is no such file").in_file(path))
    }

    /// A file that the map names.
    pub fn named_text(&mut self, path: &Path) -> Result<String, Diagnostic> {
        let missing = || {
            Diagnostic::new("there is no such file").with_help("put it there, or open the map in Tiled and locate it")
        };
        self.text_if_present(path)?.ok_or_else(missing)
    }

    pub fn text_if_present(&mut self, path: &Path) -> Result<Option<String>, Diagnostic> {
        let bytes = match self.files.read(path) {
            Ok(bytes) => bytes,
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return Ok(None);
            }
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                return Err(FILE_BYTES.exceeded().in_file(path));
            }
            Err(error) => return Err(Diagnostic::new(format!("cannot read the file: {error}")).in_file(path)),
        };
        self.bytes_read += bytes.len();
        FILE_BYTES.check(self.bytes_read).map_err(|error| error.in_file(path))?;
        let Text { text, warning } = decode_text(bytes);
        self.warnings.extend(warning.map(|warning| warning.in_file(path)));
        self.add_to_hash(text.as_bytes());
        self.paths.push(path.to_owned());
        Ok(Some(text))
    }

    pub fn is_same_file(&self, one: &Path, other: &Path) -> bool {
        let folder = |path: &Path| self.files.full_path(path.parent()?);
        one == other
            || one.file_name() == other.file_name() && folder(one).is_some_and(|own| Some(own) == folder(other))
    }

    /// Each map of a world may read as much as one that is baked alone.
    pub fn start_map(&mut self) {
        self.bytes_read = 0;
    }

    /// What a folder holds, where a new file in it changes the bake.
    pub fn list(&mut self, folder: &Path) -> Vec<PathBuf> {
        // Cargo watches all that is below a folder, which for the package's own is also what it builds.
        let is_current = folder.as_os_str().is_empty();
        self.paths.extend((!is_current).then(|| folder.to_owned()));
        let folder = if is_current { Path::new(".") } else { folder };
        self.files.list(folder).or_else(|| self.files.list_unwatched(folder)).unwrap_or_default()
    }

    /// The size of an image, if it exists and its format is known.
    pub fn image_size(&mut self, path: &Path) -> Option<[u32; 2]> {
        let size = self.image_sizes.get(path).copied().unwrap_or_else(|| self.measure(path));
        self.image_sizes.insert(path.to_owned(), size);
        size
    }

    fn measure(&mut self, path: &Path) -> Option<[u32; 2]> {
        let size = imagesize::blob_size(&self.files.read(path).ok()?).ok()?;
        let size = [size.width.try_into().ok()?, size.height.try_into().ok()?];
        self.add_to_hash(size.map(u32::to_le_bytes).as_flattened());
        self.paths.push(path.to_owned());
        Some(size)
    }

    /// The map's folder and each one above it. They keep the user's spelling for as long as that names the same folder.
    pub fn folders_above(&self, map: &Path) -> Vec<PathBuf> {
        let folder = map.parent().unwrap_or(map);
        let Some(full) = self.files.full_path(folder) else {
            return folder.ancestors().map(Path::to_owned).collect();
        };
        let mut spelled = folder.ancestors();
        let mut respell = |full: &Path| {
            spelled
                .next()
                .filter(|short| self.files.full_path(short).as_deref() == Some(full))
                .unwrap_or(full)
                .to_owned()
        };
        full.ancestors().map(&mut respell).collect()
    }

    pub fn add_to_hash(&mut self, bytes: &[u8]) {
        self.hash.update((bytes.len() as u64).to_le_bytes());
        self.hash.update(bytes);
    }

    /// Each path once, and the hash.
    pub fn finish(mut self) -> (Vec<PathBuf>, [u8; 32]) {
        let mut seen = BTreeSet::new();
        self.paths.retain(|path| seen.insert(path.clone()));
        (self.paths, self.hash.finalize().into())
    }
}
