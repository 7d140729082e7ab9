//! Tables of numbers, as people and spreadsheets save them.
//!
//! The header is the first line that names every column wanted. That one line settles the separator, and all
//! above it is a title. What could be read in two ways is an error or a warning, never a silent guess.

mod number;

use crate::output::Output;
use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::StringRecord;
use number::Notation;
use std::{fs, io, path::Path};
use waybake_baker::internal::decode_text;

/// In the order in which they are tried. A space stands for any run of spaces.
const SEPARATORS: [u8; 5] = *b"\t,;| ";
/// How far down the header may be, in lines that are not empty.
const HEADER_SEARCH_LINES: usize = 100;
const TOTAL_LABELS: [&str; 4] = ["total", "totals", "grandtotal", "sum"];

/// The wanted values of one row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row<const N: usize> {
    /// Its line in the file, counted from 1.
    pub line: usize,
    pub values: [f64; N],
}

/// Reads the named columns of a file, or of standard input if the path is `-`. Every value is finite.
pub fn read<const N: usize>(path: &Path, columns: [&str; N], output: &mut Output) -> Result<Vec<Row<N>>> {
    let mut read = || -> Result<_> {
        let mut bytes = Vec::new();
        if path == Path::new("-") {
            io::copy(&mut io::stdin(), &mut bytes)?;
        } else {
            bytes = fs::read(path)?;
        }
        ensure!(!bytes.starts_with(b"PK\x03\x04"), "this is a workbook or an archive\n  help: save the sheet as CSV");
        let decoded = decode_text(bytes);
        if let Some(warning) = decoded.warning {
            output.warn(format_args!("{}: {warning}", path.display()));
        }
        parse(&decoded.text, columns, |doubt| output.warn(format_args!("{}: {doubt}", path.display())))
    };
    read().with_context(|| path.display().to_string())
}

fn parse<const N: usize>(text: &str, columns: [&str; N], warn: impl FnOnce(String)) -> Result<Vec<Row<N>>> {
    let header = Header::find(text, &columns)?;
    let records = header.records_below(text)?;
    if let [_, .., (line, last)] = &records[..] {
        let is_total = last.iter().any(|field| TOTAL_LABELS.contains(&key(field).as_str()));
        ensure!(!is_total, "line {line}: the last row seems to hold totals\n  help: remove it, or rename it");
    }
    let fields = records.iter().flat_map(|(_, record)| header.positions.iter().filter_map(|&at| record.get(at)));
    let notation = Notation::infer(fields.clone(), header.separator == b';');
    // Where a thousand is written `1.000`, spreadsheets save tabs or semicolons, and never commas.
    if let Some(field) = notation.doubtful(fields).filter(|_| header.separator != b',') {
        warn(format!("the point in {field:?} is read as a decimal point, not as a mark between thousands"));
    }

    let parse_row = |(line, record): &(usize, StringRecord)| {
        let mut values = [0.0; N];
        for ((value, column), &position) in values.iter_mut().zip(columns).zip(&header.positions) {
            let field = record.get(position).unwrap_or_default();
            ensure!(!field.is_empty(), "line {line}: {column} has no value");
            *value = notation.parse(field).map_err(|cause| anyhow!("line {line}: {column} is {field:?}, {cause}"))?;
        }
        Ok(Row { line: *line, values })
    };
    records.iter().map(parse_row).collect()
}

struct Header {
    line: usize,
    /// Where the next line starts, in bytes.
    end: usize,
    separator: u8,
    names: StringRecord,
    /// Of each wanted column.
    positions: Vec<usize>,
}

impl Header {
    fn find(text: &str, columns: &[&str]) -> Result<Header> {
        let lines = text.split_inclusive('\n').zip(1..).scan(0, |end, (text, line)| {
            *end += text.len();
            Some((text, line, *end))
        });
        let mut closest = (0, Vec::from(columns));
        for (text, line, end) in lines.filter(|(text, ..)| !text.trim().is_empty()).take(HEADER_SEARCH_LINES) {
            for separator in SEPARATORS {
                let Some(Ok(names)) = reader(text, separator).records().next() else { continue };
                let names = tidy(&names, separator);
                let keys: Vec<String> = names.iter().map(key).collect();
                let count = |column: &str| keys.iter().filter(|&name| *name == key(column)).count();
                let missing: Vec<&str> = columns.iter().copied().filter(|column| count(column) == 0).collect();
                if missing.is_empty() {
                    if let Some(column) = columns.iter().find(|column| count(column) > 1) {
                        bail!("line {line}: two columns are named {column}\n  help: rename or remove one");
                    }
                    let position = |column: &&str| keys.iter().position(|name| *name == key(column));
                    let positions = columns.iter().filter_map(position).collect();
                    return Ok(Header { line, end, separator, names, positions });
                }
                if missing.len() < closest.1.len() {
                    closest = (line, missing);
                }
            }
        }
        let help = format!("help: start the table with the line {}", columns.join(","));
        match closest {
            _ if text.trim().is_empty() => bail!("the file is empty\n  {help}"),
            (0, _) => bail!("no line names the columns\n  {help}"),
            (line, missing) => bail!("line {line}: the header lacks {}\n  {help}", missing.join(" and ")),
        }
    }

    /// Each row with its line.
    fn records_below(&self, text: &str) -> Result<Vec<(usize, StringRecord)>> {
        let body = &text[self.end..];
        let (mut records, mut line, mut counted) = (Vec::new(), self.line + 1, 0);
        for record in reader(body, self.separator).records() {
            let record = record?;
            // The reader places a record at the first of the empty lines above it.
            let start = record.position().map_or(counted, |position| position.byte() as usize);
            let start = body.len() - body[start..].trim_start_matches('\n').len();
            line += body[counted..start].matches('\n').count();
            counted = start;
            let has_open_quote = record.iter().any(|field| field.contains('\n'))
                && body[start..].matches('"').count() % 2 == 1
                && record.iter().next_back().is_some_and(|field| body.ends_with(field));
            ensure!(!has_open_quote, "line {line}: a quotation mark is never closed");

            let record = tidy(&record, self.separator);
            if !self.is_data(&record) {
                continue;
            }
            if record.iter().skip(self.names.len()).any(|field| !field.is_empty()) {
                bail!(
                    "line {line}: the row has {} values, but the header names {}\n  \
                     help: a value that holds the separator, such as a decimal comma, needs quotation marks",
                    record.len(),
                    self.names.len()
                );
            }
            records.push((line, record));
        }
        Ok(records)
    }

    /// Empty rows, ruled lines, comments and repeats of the header are not data. `#N/A` and a row named `#1` are.
    fn is_data(&self, record: &StringRecord) -> bool {
        let is_rule = |field: &str| ["---", ":--", "===", "```"].iter().any(|rule| field.starts_with(rule));
        let filled = record.iter().filter(|field| !field.is_empty() && !is_rule(field)).count();
        let is_comment = record
            .get(0)
            .and_then(|first| first.strip_prefix('#'))
            .is_some_and(|rest| filled == 1 || (self.positions.contains(&0) && rest.starts_with(' ')));
        filled > 0 && !is_comment && *record != self.names
    }
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// Strips padding, and the quotation marks that padding hid from the reader.
fn tidy(record: &StringRecord, separator: u8) -> StringRecord {
    let is_padding = |letter: char| letter.is_whitespace() || matches!(letter, '"' | '\'' | '\u{feff}' | '\u{200b}');
    let fields = record.iter().map(|field| field.trim_matches(is_padding));
    fields.filter(|field| separator != b' ' || !field.is_empty()).collect()
}

/// `goal_x`, `Goal X`, `goalX` and `Goal X (px)` are one name.
fn key(name: &str) -> String {
    let name = name.to_lowercase();
    let name = name.strip_suffix("(px)").or_else(|| name.strip_suffix("[px]")).unwrap_or(&name);
    name.chars().filter(|letter| letter.is_alphanumeric()).collect()
}

#[cfg(test)]
mod tests {
    use super::{decode_text, parse};

    fn values(text: &str) -> Vec<[f64; 2]> {
        parse(&decode_text(text.into()).text, ["x", "goal_x"], |doubt| panic!("{doubt}"))
            .unwrap()
            .iter()
            .map(|row| row.values)
            .collect()
    }

    fn error(text: &str) -> String {
        parse(text, ["x", "goal_x"], drop).unwrap_err().to_string()
    }

    #[test]
    fn every_way_of_saving_a_table_gives_the_same_values() {
        for text in [
            "x\tgoal_x\n1.5\t-2\n3\t1200\n",
            "x,goal_x\r\n1.5,-2\r\n3,1200",
            "x,goal_x\r1.5,-2\r3,1200\r",
            "X;Goal X\n1,5;-2\n3;1.200\n",
            "sep=;\nx;goal_x;\n1,5;\u{2212}2;\n3;1\u{a0}200;\n",
            "Routes, \"by x\n\n,,\nname,goalX,x (px)\n#1,-2,1.5\n,,\n\n\"b,\nc\",\"1,200\",3\n",
            "x, \"goal_x\"\n# first\n1.5, \"-2\"\nx, goal_x\n+3, 1.2E+03\n",
            "  x   goal_x\n1.5       -2\n  3     1200\n",
            "```\n| x | goal_x |\n|---|---:|\n| 1.5 | -2 |\n| 3 | 1200 |\n```\n",
            "x|goal-x\n1.5 px|-2px\n3|1'200\n",
        ] {
            assert_eq!(values(text), [[1.5, -2.0], [3.0, 1200.0]], "{text:?}");
        }
    }

    #[test]
    fn a_point_that_might_stand_between_thousands_draws_a_warning() {
        let mut warning = String::new();
        let rows = parse("x\ty\n168\t2.232\n", ["x", "y"], |doubt| warning = doubt).unwrap();
        assert_eq!(rows[0].values, [168.0, 2.232]);
        assert!(warning.contains("\"2.232\" is read as a decimal point"));
        assert_eq!(values("x\tgoal_x\n168.000\t2.232\n"), [[168.0, 2.232]]);
    }

    #[test]
    fn an_error_names_the_line_the_value_and_the_cause() {
        for (text, expected) in [
            ("Title\n\nx,goal_x\n\n1,2\n\n\n3,far\n", "line 8: goal_x is \"far\", which is not a number"),
            ("x,goal_x\n1,NaN\n", "line 2: goal_x is \"NaN\", which is not a number"),
            ("x,goal_x\n1,1e60\n", "line 2: goal_x is \"1e60\", which is too large"),
            ("x,goal_x\n1,\n", "line 2: goal_x has no value"),
            ("x,goal_x\n1,5,2,5\n", "line 2: the row has 4 values, but the header names 2"),
            ("x\tgoal_x\n1,234\t2\n", "line 2: x is \"1,234\", which could be 1234 or 1.234"),
            ("x;goal_x\n1.234;2\n", "line 2: x is \"1.234\", which could be 1234 or 1.234"),
            ("x,goal_x,note\n1,2,\"oops\n3,4,lost\n", "line 2: a quotation mark is never closed"),
            ("x,goal_x\n#DIV/0!,2\n", "line 2: x is \"#DIV/0!\", which is not a number"),
            ("name,x,goal_x\na,1,2\nTotal:,1,2\n", "line 3: the last row seems to hold totals"),
            ("x,X,goal_x\n", "line 1: two columns are named x"),
            ("Title\nx,to_x\n", "line 2: the header lacks goal_x"),
            ("1,2\n", "no line names the columns"),
            ("\n", "the file is empty"),
        ] {
            assert!(error(text).starts_with(expected), "{text:?}: {}", error(text));
        }
    }
}
