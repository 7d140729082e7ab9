//! `waybake init`: a first `waybake.toml`, from what the maps hold.

use crate::output::Output;
use anyhow::Result;
use std::{path::PathBuf, process::ExitCode};
use waybake_baker::internal::{Disk, FirstConfig};

#[derive(clap::Args)]
pub struct Arguments {
    /// Tiled maps, or folders of them
    #[arg(value_name = "MAP", required = true)]
    maps: Vec<PathBuf>,
    /// The file to write, which must not exist [default: waybake.toml in the folder that holds all the maps]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print the config, and write nothing
    #[arg(long, conflicts_with = "output")]
    print: bool,
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<ExitCode> {
    let config = FirstConfig::new(&arguments.maps, arguments.output.as_deref(), &Disk)?;
    config.warnings.iter().for_each(|warning| output.warn(warning));
    if arguments.print {
        output.report(&config.json(), config.text.trim_end());
    } else {
        config.write(&Disk)?;
        output.report(&config.json(), &config);
    }
    Ok(ExitCode::SUCCESS)
}
