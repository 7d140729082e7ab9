//! `waybake view`: a page on this computer that shows what the baker makes of a map, while it is being edited.
//!
//! The command does all the computing and holds all the state, in one [`Session`]. The main thread bakes into it,
//! and the server's threads answer the page from it. The page itself is in the crate's `viewer` folder.
//!
//! A file uses only those in the rows below its own:
//!
//! ```text
//! api, baker                          which request goes where; baking again after each save
//! world, page, server                 the map in JSON; the page's files; HTTP
//! session, overlays, route, probe     the state; the answers that need only a snapshot of it
//! movers, edited_map, bake, art       the parts of that state
//! snapshot, drawing, guard            what those answers read and draw into; who may ask
//! strokes, packet, reply              digging and painting; the forms of an answer
//! ```

mod api;
mod art;
mod bake;
mod baker;
mod drawing;
mod edited_map;
mod guard;
mod movers;
mod overlays;
mod packet;
mod page;
mod probe;
mod reply;
mod route;
mod server;
mod session;
mod snapshot;
mod strokes;
mod world;

use crate::{nav::BakeFlags, output::Output};
use anyhow::{Result, ensure};
use api::Api;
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
    let address = server::spawn(arguments.port, Api { session: session.clone() })?;
    let url = format!("http://{address}/");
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
