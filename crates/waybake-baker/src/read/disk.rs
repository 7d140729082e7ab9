//! The real file system.

use super::{files::Files, quotas::FILE_BYTES};
use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    time::SystemTime,
};

/// The real file system.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        // A map can name any path, and a pipe or a device might never end.
        let details = fs::metadata(path)?;
        if !details.is_file() {
            return Err(io::Error::other(if details.is_dir() { "it is a folder" } else { "it is not a plain file" }));
        }
        if details.len() > FILE_BYTES.most as u64 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut bytes = Vec::with_capacity(details.len() as usize);
        File::open(path)?.take(FILE_BYTES.most as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn read_blob(&self, path: &Path) -> io::Result<Vec<u8>> {
        if path.is_file() { fs::read(path) } else { Err(io::ErrorKind::NotFound.into()) }
    }

    #[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        // Renaming would replace a link or a device itself.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if path.exists() && !path.is_file() {
            return fs::write(path, bytes);
        }
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
        io::Write::write_all(&mut file, bytes)?;
        file.commit()
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        io::Write::write_all(&mut File::create_new(path)?, bytes)
    }

    fn list(&self, path: &Path) -> Option<Vec<PathBuf>> {
        Some(fs::read_dir(path).ok()?.flatten().map(|entry| entry.path()).collect())
    }

    fn full_path(&self, folder: &Path) -> Option<PathBuf> {
        fs::canonicalize(Path::new(".").join(folder)).ok()
    }
}

/// The real file system, remembering every file and folder that was asked for, found or not, so that it can tell when one changes.
///
/// It compares times and sizes. That also works on network drives, and for editors that save by renaming.
#[derive(Debug, Default)]
pub struct WatchedDisk {
    seen: Mutex<BTreeMap<PathBuf, Stamp>>,
}

type Stamp = Option<(Option<SystemTime>, u64)>;

fn stamp(path: &Path) -> Stamp {
    fs::metadata(path).ok().map(|details| (details.modified().ok(), details.len()))
}

impl WatchedDisk {
    /// Whether a file has been saved, made or removed since it was first asked for.
    pub fn has_changed(&self) -> bool {
        self.seen().iter().any(|(path, before)| stamp(path) != *before)
    }

    fn watch(&self, path: &Path) {
        self.seen().entry(path.to_owned()).or_insert_with(|| stamp(path));
    }

    fn seen(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Stamp>> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for WatchedDisk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.watch(path);
        Disk.read(path)
    }

    fn read_blob(&self, path: &Path) -> io::Result<Vec<u8>> {
        Disk.read_blob(path)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        Disk.write(path, bytes)
    }

    fn list(&self, path: &Path) -> Option<Vec<PathBuf>> {
        if path.is_dir() {
            self.watch(path);
        }
        Disk.list(path)
    }

    fn list_unwatched(&self, path: &Path) -> Option<Vec<PathBuf>> {
        Disk.list(path)
    }

    fn full_path(&self, folder: &Path) -> Option<PathBuf> {
        Disk.full_path(folder)
    }
}
