//! Markdown tables whose columns also line up as plain text.

use crate::timing::{self, Run};
use std::io::{self, ErrorKind, Write};

pub struct Table {
    title: String,
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(title: impl Into<String>, header: impl IntoIterator<Item = impl Into<String>>) -> Table {
        Table { title: title.into(), rows: vec![header.into_iter().map(Into::into).collect()] }
    }

    pub fn row(&mut self, name: &str, cells: impl IntoIterator<Item = String>) {
        self.rows.push([name.replace('|', "\\|")].into_iter().chain(cells).collect());
    }

    /// Prints nothing if the table has no rows.
    pub fn print(&self) -> io::Result<()> {
        if self.rows.len() == 1 {
            return Ok(());
        }
        let width =
            |column: usize| self.rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max();
        let widths: Vec<usize> = (0..self.rows[0].len()).map(|column| width(column).unwrap_or(0).max(3)).collect();
        let line = |cell: &dyn Fn(usize, usize) -> String| {
            format!(
                "| {} |",
                widths.iter().enumerate().map(|(column, &width)| cell(column, width)).collect::<Vec<_>>().join(" | ")
            )
        };
        let row_line = |row: &Vec<String>| {
            line(&|column, width| {
                let cell = row.get(column).map_or("", String::as_str);
                if column == 0 { format!("{cell:width$}") } else { format!("{cell:>width$}") }
            })
        };
        let mut lines: Vec<String> = self.rows.iter().map(row_line).collect();
        lines.insert(1, line(&|column, width| "-".repeat(width - 1) + if column == 0 { "-" } else { ":" }));
        match writeln!(io::stdout(), "### {}\n\n{}\n", self.title, lines.join("\n")) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            outcome => outcome,
        }
    }
}

/// With three significant digits, or all those before the point.
pub fn figure(value: f64) -> String {
    let decimals = (2.0 - value.abs().log10().floor()).clamp(0.0, 3.0) as usize;
    if value.is_nan() { "–".into() } else { format!("{value:.decimals$}") }
}

pub fn micros(seconds: f64) -> String {
    figure(seconds * 1e6)
}

pub fn millis(seconds: f64) -> String {
    figure(seconds * 1e3)
}

pub fn megabytes(bytes: usize) -> String {
    figure(bytes as f64 / 1e6)
}

pub fn times(ratio: f64) -> String {
    figure(ratio) + "×"
}

/// As `1/N`.
pub fn fraction(share: f64) -> String {
    format!("1/{}", figure(1.0 / share))
}

/// The mean and the worst excess over the optimum, and any failures.
pub fn quality(run: &Run, queries: &[crate::maps::Query]) -> String {
    let excess = run.excess(queries);
    // Adding zero turns -0 into 0.
    let [mean, worst] = [timing::mean(&excess), timing::worst(&excess)].map(|share| (share * 1e5).round() / 1e3 + 0.0);
    let figures = if excess.is_empty() { "–".into() } else { format!("{mean:.3}% / {worst:.2}%") };
    match run.failures(queries) {
        0 => figures,
        failures => format!("{figures}, {failures} failed"),
    }
}
