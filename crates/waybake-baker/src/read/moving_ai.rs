//! The grids of the Moving AI benchmarks: a short header, then a letter a cell. A cell is one pixel.

use super::{Reading, RuleMatch, limits::CELLS};
use crate::{Diagnostic, Level, Shape};

const OPEN: &[u8] = b".GS";
const BLOCKED: &[u8] = b"@OTW";

pub(super) fn is_moving_ai(text: &str) -> bool {
    let first_word = text.split_whitespace().next().unwrap_or_default();
    ["type", "height", "width"].iter().any(|key| key.eq_ignore_ascii_case(first_word))
}

pub(super) fn read(text: &str) -> Result<Reading, Diagnostic> {
    let mut lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
    let [width, height] = read_header(&mut lines)?;
    CELLS.check((width as usize).saturating_mul(height as usize))?;
    let mut is_blocked = Vec::new();
    for (line, number) in lines {
        read_row(line, width, &mut is_blocked).map_err(|error| error.in_place(&*format!("line {number}")))?;
    }
    let rows = is_blocked.len() / width as usize;
    if rows != height as usize {
        return Err(Diagnostic::new(format!("the header gives a height of {height}, but there are {rows} rows")));
    }

    let tiles = is_blocked.iter().filter(|&&is_blocked| is_blocked).count();
    let found = RuleMatch { tiles, ..RuleMatch::new("solid", "letters @, O, T and W", "map") };
    let walls = Shape::cells(width, height, 1.0, |x, y| is_blocked[(y * width + x) as usize]);
    let mut level = Level::new(width.into(), height.into());
    level.set_tile_size(1.0, 1.0).add_obstacle(walls.labelled(found.rule()));
    Ok(Reading { level, matches: vec![found], warnings: Vec::new() })
}

fn read_header<'a>(lines: impl Iterator<Item = (&'a str, usize)>) -> Result<[u32; 2], Diagnostic> {
    let mut size = [None; 2];
    for (line, number) in lines.take_while(|(line, _)| !line.eq_ignore_ascii_case("map")) {
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if let Some(axis) = ["width", "height"].iter().position(|name| name.eq_ignore_ascii_case(key)) {
            let wrong = || Diagnostic::new(format!("{key} is {value:?}, which is not a whole number above 0"));
            let cells = value.trim().parse().ok().filter(|&cells| cells > 0);
            size[axis] = Some(cells.ok_or_else(|| wrong().in_place(&*format!("line {number}")))?);
        }
    }
    match size {
        [Some(width), Some(height)] => Ok([width, height]),
        _ => Err(Diagnostic::new("the header does not give both a width and a height")
            .with_help("a Moving AI map starts with the lines `type octile`, `height N`, `width N` and `map`")),
    }
}

fn read_row(line: &str, width: u32, is_blocked: &mut Vec<bool>) -> Result<(), Diagnostic> {
    for letter in line.chars() {
        match u8::try_from(letter.to_ascii_uppercase()) {
            Ok(letter) if OPEN.contains(&letter) => is_blocked.push(false),
            Ok(letter) if BLOCKED.contains(&letter) => is_blocked.push(true),
            _ => {
                return Err(Diagnostic::new(format!("{letter:?} is no kind of cell"))
                    .with_help("use ., G or S for open ground, and @, O, T or W for a wall"));
            }
        }
    }
    if line.len() != width as usize {
        return Err(Diagnostic::new(format!(
            "the row has {} cells, but the header gives a width of {width}",
            line.len()
        )));
    }
    Ok(())
}
