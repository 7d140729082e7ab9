//! The flags that change a map before it is asked anything, as a game would at run time.

use crate::pixels;
use anyhow::{Context, Result, bail};
use waybake::NavMap;
use waybake_baker::Obstacles;

#[derive(clap::Args)]
#[command(next_help_heading = "Changes to the map (each may be repeated)")]
pub struct Changes {
    /// Close a door
    #[arg(long, value_name = "DOOR")]
    close: Vec<String>,
    /// Open a door
    #[arg(long, value_name = "DOOR")]
    open: Vec<String>,
    /// Switch a link off
    #[arg(long, value_name = "LINK")]
    close_link: Vec<String>,
    /// Switch a link on
    #[arg(long, value_name = "LINK")]
    open_link: Vec<String>,
    /// Place a rectangular obstacle
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", allow_hyphen_values = true, value_parser = pixels::rectangle)]
    obstacle: Vec<[f64; 4]>,
}

impl Changes {
    pub fn apply(&self, map: &mut NavMap) -> Result<()> {
        for (name, is_open) in switches(&self.close, &self.open)? {
            map.set_door_open(map.door(name)?, is_open)?;
        }
        for (name, is_open) in switches(&self.close_link, &self.open_link)? {
            map.set_link_open(map.link(name)?, is_open)?;
        }
        let coordinates = map.coordinates();
        for &[x, y, width, height] in &self.obstacle {
            let corners = [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
            map.place_obstacle(corners.map(|corner| coordinates.to_game(corner)))
                .with_context(|| format!("--obstacle {x},{y},{width},{height}"))?;
        }
        Ok(())
    }
}

/// Each name, with whether it is to be open.
fn switches<'a>(close: &'a [String], open: &'a [String]) -> Result<impl Iterator<Item = (&'a String, bool)>> {
    if let Some(name) = close.iter().find(|name| open.contains(name)) {
        bail!("{name:?} is both opened and closed");
    }
    Ok(close.iter().map(|name| (name, false)).chain(open.iter().map(|name| (name, true))))
}
