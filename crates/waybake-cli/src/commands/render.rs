//! `waybake render`: a picture of what the bake made.

use crate::{
    changes::Changes,
    nav::{NavArguments, ProfileFlag},
    output::Output,
    picture::{PictureFile, PictureFlags, Subject},
};
use anyhow::Result;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// The picture to write: a .png or an .svg
    #[arg(short, long, value_name = "FILE")]
    output: PictureFile,
    #[command(flatten)]
    profile: ProfileFlag,
    #[command(flatten)]
    nav: NavArguments,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    picture: PictureFlags,
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<ExitCode> {
    let mut map = arguments.nav.load(output)?;
    arguments.changes.apply(&mut map)?;
    let profile = arguments.profile.of(&map)?;
    let scene = arguments.picture.scene(&arguments.nav, &map, profile, Subject::Bake, output)?;
    arguments.output.save(&scene)?;

    let (file, [width, height]) = (arguments.output.path.display().to_string(), scene.size());
    let record = serde_json::json!({ "picture": file, "width": width, "height": height, "scale": scene.scale() });
    output.report(&record, format_args!("wrote {file}, {width} by {height}"));
    Ok(ExitCode::SUCCESS)
}
