//! Writing a picture in the format that its file's name asks for.

use super::{raster, scene::Scene, svg};
use anyhow::{Context, Result};
use std::{path::PathBuf, str::FromStr};
use waybake_baker::internal::{Disk, Files};

/// A flag's value that names a picture to write.
#[derive(Clone, Debug)]
pub struct PictureFile {
    pub path: PathBuf,
    is_svg: bool,
}

impl PictureFile {
    /// A failure leaves the old file as it was.
    pub fn save(&self, scene: &Scene) -> Result<()> {
        let bytes =
            if self.is_svg { svg::document(scene)?.into_bytes() } else { raster::render(scene).encode_png()? };
        Disk.write(&self.path, &bytes).with_context(|| format!("cannot write {}", self.path.display()))
    }
}

impl FromStr for PictureFile {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<PictureFile, &'static str> {
        let path = PathBuf::from(text);
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "png" => Ok(PictureFile { path, is_svg: false }),
            Some(extension) if extension == "svg" => Ok(PictureFile { path, is_svg: true }),
            _ => Err("the name must end in .png or .svg"),
        }
    }
}
