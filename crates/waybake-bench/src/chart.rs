//! A bar chart of speed-ups, on a logarithmic axis, as SVG.

use crate::table;
use std::fmt::{Error, Write};

const WIDTH: f64 = 860.0;
/// Where the bars start, and how long the axis is.
const LEFT: f64 = 170.0;
const SPAN: f64 = 610.0;
const TOP: f64 = 86.0;
const BAR: f64 = 15.0;
const GAP: f64 = 14.0;
const COLORS: [&str; 3] = ["#e0356b", "#2f7fd1", "#a9b1c0"];

/// Each row is a map's name, and its speed-up over each peer.
pub fn speed_ups(peers: &[&str], rows: &[(String, Vec<f64>)]) -> Result<String, Error> {
    let logs = || rows.iter().flat_map(|row| &row.1).map(|ratio| ratio.log10());
    let (least, most) = (logs().fold(0.0, f64::min).floor(), logs().fold(1.0, f64::max).ceil());
    let x_of = |log: f64| LEFT + SPAN * (log - least) / (most - least);
    let row_height = BAR * peers.len() as f64 + GAP;
    let bottom = TOP + row_height * rows.len() as f64;

    let (mut svg, height) = (String::new(), bottom + 36.0);
    write!(svg, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" "#)?;
    writeln!(svg, r##"viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="13" fill="#20252f">"##)?;
    writeln!(svg, r#"<rect width="{WIDTH}" height="{height}" rx="8" fill="white"/>"#)?;
    writeln!(
        svg,
        r#"<text x="24" y="34" font-size="17" font-weight="bold">How many times faster waybake finds a route</text>"#
    )?;
    for (index, (peer, color)) in peers.iter().zip(COLORS).enumerate() {
        let x = 24.0 + 140.0 * index as f64;
        writeln!(svg, r#"<rect x="{x}" y="49" width="12" height="12" fill="{color}"/>"#)?;
        writeln!(svg, r#"<text x="{}" y="60">than {peer}</text>"#, x + 18.0)?;
    }
    for power in least as i32..=most as i32 {
        let x = x_of(power.into());
        writeln!(svg, r##"<path d="M{x:.1} {}V{bottom}" stroke="#dde1e8"/>"##, TOP - 8.0)?;
        writeln!(svg, r#"<text x="{x:.1}" y="{}" text-anchor="middle">{}×</text>"#, bottom + 18.0, 10_f64.powi(power))?;
    }
    for (index, (name, ratios)) in rows.iter().enumerate() {
        let top = TOP + row_height * index as f64;
        let name = name.replace('&', "&amp;").replace('<', "&lt;");
        writeln!(
            svg,
            r#"<text x="{}" y="{}" text-anchor="end">{name}</text>"#,
            LEFT - 12.0,
            top + (row_height - GAP) / 2.0 + 4.0
        )?;
        for (index, (&ratio, color)) in ratios.iter().zip(COLORS).enumerate() {
            let (y, start, end) = (top + BAR * index as f64, x_of(0.0), x_of(ratio.log10()));
            writeln!(svg, r#"<path d="M{start:.1} {y}H{end:.1}v{}H{start:.1}z" fill="{color}"/>"#, BAR - 2.0)?;
            writeln!(
                svg,
                r#"<text x="{:.1}" y="{}" font-size="12">{}</text>"#,
                start.max(end) + 6.0,
                y + 11.0,
                table::times(ratio)
            )?;
        }
    }
    Ok(svg + "</svg>\n")
}
