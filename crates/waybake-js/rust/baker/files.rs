//! The baker's files, supplied by an object that implements `Files` in TypeScript.

use crate::input::field;
use std::{
    io,
    path::{Path, PathBuf},
};
use wasm_bindgen::prelude::*;
use waybake_baker::internal::Files;

#[wasm_bindgen]
extern "C" {
    pub type HostFiles;

    #[wasm_bindgen(method, catch, js_name = read)]
    fn read_file(this: &HostFiles, path: &str) -> Result<Option<Vec<u8>>, JsValue>;
    #[wasm_bindgen(method, catch, js_name = write)]
    fn write_file(this: &HostFiles, path: &str, bytes: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = list)]
    fn list_names(this: &HostFiles, folder: &str) -> Result<Option<Vec<String>>, JsValue>;
    #[wasm_bindgen(method, catch, js_name = listUnwatched)]
    fn list_names_unwatched(this: &HostFiles, folder: &str) -> Result<Option<Vec<String>>, JsValue>;
    #[wasm_bindgen(method, catch, js_name = create)]
    fn create_file(this: &HostFiles, path: &str, bytes: &[u8]) -> Result<bool, JsValue>;
    #[wasm_bindgen(method, catch, js_name = fullPath)]
    fn find_full_path(this: &HostFiles, folder: &str) -> Result<Option<String>, JsValue>;
}

impl Files for HostFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read_file(&path.to_string_lossy()).map_err(cause)?.ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.write_file(&path.to_string_lossy(), bytes).map_err(cause)
    }

    fn list(&self, path: &Path) -> Option<Vec<PathBuf>> {
        within(path, self.list_names(&path.to_string_lossy()))
    }

    fn list_unwatched(&self, path: &Path) -> Option<Vec<PathBuf>> {
        within(path, self.list_names_unwatched(&path.to_string_lossy()))
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let is_new = self.create_file(&path.to_string_lossy(), bytes).map_err(cause)?;
        if is_new { Ok(()) } else { Err(io::ErrorKind::AlreadyExists.into()) }
    }

    fn full_path(&self, folder: &Path) -> Option<PathBuf> {
        self.find_full_path(&folder.to_string_lossy()).ok()?.map(PathBuf::from)
    }
}

fn within(folder: &Path, names: Result<Option<Vec<String>>, JsValue>) -> Option<Vec<PathBuf>> {
    Some(names.ok()??.iter().map(|name| folder.join(name)).collect())
}

fn cause(thrown: JsValue) -> io::Error {
    io::Error::other(field(&thrown, "message").ok().and_then(|message| message.as_string()).unwrap_or_default())
}
