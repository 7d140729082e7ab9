//! `waybake view`: a page on this computer that shows what the baker makes of a map, while it is being edited.
//!
//! The command does all the computing and holds all the state, in one [`Session`]. The main thread bakes into it,
//! and the server's threads answer the page from it. The page itself is in the crate's `viewer` folder.

mod api;
mod art;
mod baker;
mod drawing;
mod guard;
mod log;
mod mission;
mod movers;
mod overlays;
mod page;
mod queries;
mod server;
mod session;
mod tuning;
mod world;

use crate::{nav::BakeFlags, output::Output};
use anyhow::{Result, ensure};
use baker::Baker;
use session::{Session, Shared};
use std::{path::PathBuf, process::ExitCode};

#[derive(clap::Args)]
pub struct Arguments {
    /// The map to show. It is baked again whenever it is saved
    map: PathBuf,
    /// The port to listen on, or 0 for any [default: 4747, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    flags: BakeFlags,
}

pub fn run(arguments: Arguments, output: &mut Output) -> Result<ExitCode> {
    let path = &arguments.map;
    let is_blob = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("nav"));
    ensure!(!is_blob, "{}: the viewer shows maps, not blobs\n  help: give the map that was baked", path.display());

    let session = Shared::new(Session::new(path)?);
    let baker = Baker::start(arguments.flags.source(path), &session, output)?;
    let url = format!("http://{}/", server::spawn(arguments.port, session.clone())?);
    let record = serde_json::json!({ "map": path.display().to_string(), "url": url });
    output.report(&record, format_args!("showing {} at {url} (Ctrl+C stops)", path.display()));
    output.flush();
    if !arguments.no_open
        && let Err(error) = open::that_detached(&url)
    {
        output.warn(format_args!("cannot open a browser: {error}\n  help: open {url} yourself"));
    }
    baker.watch(&session, output)
}
