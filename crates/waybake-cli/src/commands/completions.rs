//! `waybake completions`: a script that teaches a shell the commands and flags.

use crate::{Cli, output::Output};
use clap::CommandFactory;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// The shell to write it for
    shell: clap_complete::Shell,
}

pub fn run(arguments: Arguments, output: &mut Output) -> anyhow::Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Cli::command(), "waybake", &mut script);
    let script = String::from_utf8(script)?;
    output.report(&serde_json::json!({ "script": script }), script.trim_end());
    Ok(ExitCode::SUCCESS)
}
