//! The grids of the Moving AI benchmarks: a short header, then a letter a cell. A cell is one pixel.

use super::{
    matches::RuleMatch,
    quotas::{CORNERS, LAYER_CELLS, RUNS},
    quote::quoted,
    reading::Reading,
};
use crate::{
    diagnostic::Diagnostic,
    level::{
        Level, Shape,
        cells::{CellSet, Run},
    },
};

const OPEN: &[u8] = b".GS";
const BLOCKED: &[u8] = b"@OTW";

pub(super) fn is_moving_ai(text: &str) -> bool {
    let first_word = text.split_whitespace().next().unwrap_or_default();
    ["type", "height", "width"].iter().any(|key| key.eq_ignore_ascii_case(first_word))
}

pub(super) fn read(text: &str) -> Result<Reading, Diagnostic> {
    let mut lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
    let [width, height] = read_header(&mut lines)?;
    LAYER_CELLS.check((width as usize).saturating_mul(height as usize))?;
    let (mut blocked, mut rows) = (CellSet::default(), 0);
    for (line, number) in lines {
        read_row(line, rows as i32, width, &mut blocked).map_err(|error| error.in_place(&*format!("line {number}")))?;
        rows += 1;
    }
    if rows != height {
        return Err(Diagnostic::new(format!("the header gives a height of {height}, but there are {rows} rows")));
    }

    let tiles = blocked.runs.iter().map(|run| (run.end - run.start) as usize).sum();
    let found = RuleMatch { tiles, ..RuleMatch::new("solid", "letters @, O, T and W", "map") };
    let outlines = blocked.outlines(CORNERS.most).ok_or_else(|| CORNERS.exceeded())?;
    let to_pixels = |outline: Vec<[i32; 2]>| outline.into_iter().map(|corner| corner.map(f64::from)).collect();
    let walls = Shape::traced(outlines.into_iter().map(to_pixels)).labelled(found.rule());
    let size = [width, height].map(f64::from);
    let mut level = Level::new(size[0], size[1]);
    level.set_tile_size(1.0, 1.0).add_wall(walls);
    Ok(Reading { levels: vec![level], bounds: [[0.0; 2], size], matches: vec![found], ..Reading::default() })
}

fn read_header<'a>(lines: impl Iterator<Item = (&'a str, usize)>) -> Result<[u32; 2], Diagnostic> {
    let mut size = [None; 2];
    for (line, number) in lines.take_while(|(line, _)| !line.eq_ignore_ascii_case("map")) {
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if let Some(axis) = ["width", "height"].iter().position(|name| name.eq_ignore_ascii_case(key)) {
            let wrong = || Diagnostic::new(format!("{key} is {}, which is not a whole number above 0", quoted(value)));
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

fn read_row(line: &str, row: i32, width: u32, blocked: &mut CellSet) -> Result<(), Diagnostic> {
    for (letter, column) in line.chars().zip(0..) {
        match u8::try_from(letter.to_ascii_uppercase()) {
            Ok(letter) if OPEN.contains(&letter) => {}
            Ok(letter) if BLOCKED.contains(&letter) => {
                blocked.add(Run { row, start: column, end: column + 1 });
                RUNS.check(blocked.runs.len())?;
            }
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
