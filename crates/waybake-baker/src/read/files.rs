//! The one way to files, so that the baker also runs where another program supplies them.

use std::{
    io,
    path::{Path, PathBuf},
};

/// A file system. Reading a map needs `read` alone, so a closure will do.
pub trait Files {
    /// A file that does not exist must give [`io::ErrorKind::NotFound`].
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Reads what was baked before, which may be larger than any map.
    fn read_blob(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read(path)
    }

    /// Replaces a file in one step, making its folder if need be. A failure must leave the old file whole.
    fn write(&self, _path: &Path, _bytes: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Writes a new file. If there is one already, it must give [`io::ErrorKind::AlreadyExists`] and change nothing.
    fn create(&self, _path: &Path, _bytes: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// The paths of what a folder holds, in any order. `None` for anything but a folder.
    fn list(&self, _path: &Path) -> Option<Vec<PathBuf>> {
        None
    }

    /// As [`Files::list`], but a change to the folder is no reason to bake again.
    fn list_unwatched(&self, path: &Path) -> Option<Vec<PathBuf>> {
        self.list(path)
    }

    /// The path of a folder from the root, with links followed, if it is known.
    fn full_path(&self, _folder: &Path) -> Option<PathBuf> {
        None
    }
}

impl<F: Fn(&Path) -> io::Result<Vec<u8>>> Files for F {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self(path)
    }
}
