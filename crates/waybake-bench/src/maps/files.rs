//! Reads a folder of maps and their query tables. The crate's README has the formats.

use super::{BLOCKED, Cells, Map, PLAIN, Query, generate};
use anyhow::{Context, Result, ensure};
use std::{fs, path::Path};

/// The lines of a Moving AI map above its cells.
const MOVING_AI_HEADER_LINES: usize = 4;

pub fn read_folder(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<Map>> {
    let entries = fs::read_dir(folder).with_context(|| folder.display().to_string())?;
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.sort_by_key(|path| path.to_string_lossy().to_lowercase());

    let mut maps = Vec::new();
    for path in paths {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let is_moving_ai = match path.extension().and_then(|extension| extension.to_str()) {
            Some("map") => true,
            Some("txt") if path.with_extension("queries.tsv").exists() => false,
            _ => continue,
        };
        if is_wanted(&name) {
            let cells = read_cells(&path, is_moving_ai).with_context(|| path.display().to_string())?;
            let queries_in = |extension, span| {
                let table = path.with_extension(extension);
                let queries = if table.exists() { read_queries(&table) } else { Ok(generate::queries(&cells, span)) };
                queries.with_context(|| table.display().to_string())
            };
            let (queries, short_queries) =
                (queries_in("queries.tsv", None)?, queries_in("short.tsv", Some(generate::SHORT_SPAN))?);
            maps.push(Map { name, cells, queries, short_queries });
        }
    }
    Ok(maps)
}

fn read_cells(path: &Path, is_moving_ai: bool) -> Result<Cells> {
    let text = fs::read_to_string(path)?;
    let lines = text.lines().skip(if is_moving_ai { MOVING_AI_HEADER_LINES } else { 0 });
    let rows: Vec<&[u8]> = lines.filter(|line| !line.is_empty()).map(str::as_bytes).collect();
    let width = rows.first().context("the map has no cells")?.len();
    ensure!(rows.iter().all(|row| row.len() == width), "the map's rows differ in length");
    let cells =
        Cells::new(width as i32, rows.len() as i32, |x, y| match (rows[y as usize][x as usize], is_moving_ai) {
            (b'.', _) | (b'G' | b'S', true) => PLAIN,
            (b'=', false) => 8,
            (b',', false) => 15,
            (b'~', false) => 30,
            (b'^', false) => 50,
            _ => BLOCKED,
        });
    ensure!(cells.open_prices().next().is_some(), "the map has no open cell");
    Ok(cells)
}

fn read_queries(path: &Path) -> Result<Vec<Query>> {
    #[derive(serde::Deserialize)]
    struct Row {
        x: f32,
        y: f32,
        goal_x: f32,
        goal_y: f32,
        optimal: Option<f64>,
    }
    let query = |row: Row| Query { start: [row.x, row.y], goal: [row.goal_x, row.goal_y], optimal: row.optimal };
    let rows = csv::ReaderBuilder::new().delimiter(b'\t').from_path(path)?.into_deserialize();
    let mut queries = rows.map(|row| row.map(query)).collect::<Result<Vec<_>, _>>()?;
    ensure!(!queries.is_empty(), "the table has no rows");
    // Published tables are sorted by length, which would flatter caches and branch predictors.
    generate::seeded().shuffle(&mut queries);
    Ok(queries)
}
