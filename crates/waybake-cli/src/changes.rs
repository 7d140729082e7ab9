//! The flags that change a map before it is asked anything, as a game would at run time.

use crate::pixels;
use anyhow::{Context, Result, bail};
use waybake::NavMap;
use waybake_baker::{Edits, MapEdit, Paint};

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
    /// Take away the baked walls in a rectangle
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", allow_hyphen_values = true, value_parser = pixels::rectangle)]
    dig: Vec<[f64; 4]>,
    /// Give a rectangle a cost: a number, `blocked`, or the name of one of the map's terrains
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT,COST", allow_hyphen_values = true, value_parser = stroke)]
    paint: Vec<([f64; 4], Paint)>,
}

impl Changes {
    pub fn apply(&self, map: &mut NavMap) -> Result<()> {
        for (name, is_open) in switches(&self.close, &self.open)? {
            map.set_door_open(map.door(name)?, is_open)?;
        }
        for (name, is_open) in switches(&self.close_link, &self.open_link)? {
            map.set_link_open(map.link(name)?, is_open)?;
        }
        let (coordinates, mut edit) = (map.coordinates(), MapEdit::new());
        let polygon = |&[x, y, width, height]: &[f64; 4]| {
            [[x, y], [x + width, y], [x + width, y + height], [x, y + height]].map(|corner| coordinates.to_game(corner))
        };
        for rectangle in &self.dig {
            edit.dig(polygon(rectangle));
        }
        for (rectangle, paint) in &self.paint {
            edit.paint(polygon(rectangle), paint);
        }
        for rectangle in &self.obstacle {
            edit.place_obstacle(polygon(rectangle));
        }
        map.edit(&edit).context("the map cannot be changed as --dig, --paint and --obstacle say")?;
        Ok(())
    }
}

/// Reads a flag's value of the form `X,Y,WIDTH,HEIGHT,COST`.
fn stroke(text: &str) -> Result<([f64; 4], Paint), String> {
    let (comma, _) = text.match_indices(',').nth(3).ok_or("expected 4 numbers and a cost, with commas between them")?;
    let paint = match text[comma + 1..].trim() {
        "blocked" => Paint::blocked(),
        cost => cost.parse().map_or_else(|_| Paint::terrain(cost), Paint::costing),
    };
    Ok((pixels::rectangle(&text[..comma])?, paint))
}

/// Each name, with whether it is to be open.
fn switches<'a>(close: &'a [String], open: &'a [String]) -> Result<impl Iterator<Item = (&'a String, bool)>> {
    if let Some(name) = close.iter().find(|name| open.contains(name)) {
        bail!("{name:?} is both opened and closed");
    }
    Ok(close.iter().map(|name| (name, false)).chain(open.iter().map(|name| (name, true))))
}
