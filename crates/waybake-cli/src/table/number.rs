//! Numbers with either decimal mark, and with or without marks between the thousands.
//!
//! Most numbers show which mark is which. One like `1,234` does not, and follows the others in its table.

const MARKS: [char; 2] = ['.', ','];
/// What stands between thousands, and never before a fraction.
const GROUP_MARKS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];
const NOT_A_NUMBER: &str = "which is not a number";

/// How one table writes its numbers.
pub(super) struct Notation {
    /// The decimal mark, where the table leaves no doubt of it.
    mark: Option<char>,
    /// Whether a point is a decimal point unless the number itself shows otherwise.
    trusts_points: bool,
}

impl Notation {
    /// Semicolons between the columns are a sign of a language that writes a thousand as `1.000`.
    pub fn infer<'a>(fields: impl Iterator<Item = &'a str>, has_semicolons: bool) -> Notation {
        let shown: Vec<char> = fields.filter_map(|field| shown_mark(&bare(field))).collect();
        let mark = shown.first().copied().filter(|first| shown.iter().all(|mark| mark == first));
        Notation { mark, trusts_points: shown.is_empty() && !has_semicolons }
    }

    /// A number whose point is taken on trust, among whole numbers that are all too small to show how the
    /// table writes its thousands.
    pub fn doubtful<'a>(&self, fields: impl Iterator<Item = &'a str>) -> Option<&'a str> {
        let (pointed, whole): (Vec<&str>, Vec<&str>) = fields.partition(|field| field.contains('.'));
        let is_small = |field: &&str| field.matches(char::is_numeric).count() <= 3;
        pointed.first().copied().filter(|_| self.trusts_points && !whole.is_empty() && whole.iter().all(is_small))
    }

    /// The error continues the sentence `x is "…", `.
    pub fn parse(&self, field: &str) -> Result<f64, String> {
        let number = bare(field);
        let mark = match shown_mark(&number).or(self.mark) {
            Some(mark) => mark,
            None if number.contains(',') || (number.contains('.') && !self.trusts_points) => {
                let [whole, fraction] = ["", "."].map(|mark| number.replace(MARKS, mark));
                return Err(format!(
                    "which could be {whole} or {fraction}\n  help: write {whole} or {fraction}0, whichever is meant"
                ));
            }
            None => '.',
        };
        let (whole, fraction) = number.split_once(mark).unwrap_or((&number, ""));
        let whole = ungrouped(whole).ok_or(NOT_A_NUMBER)?;
        let plain = if number.contains(mark) { format!("{whole}.{fraction}") } else { whole };
        match plain.parse::<f64>() {
            Ok(value) if (value as f32).is_finite() => Ok(value),
            Ok(_) if plain.contains(|letter: char| letter.is_ascii_digit()) => Err("which is too large".into()),
            _ => Err(NOT_A_NUMBER.into()),
        }
    }
}

/// Without its unit, and with a plain minus sign.
fn bare(field: &str) -> String {
    field.strip_suffix("px").unwrap_or(field).trim_end().replace(['\u{2212}', '\u{2013}'], "-")
}

/// The decimal mark that a number shows by itself.
fn shown_mark(number: &str) -> Option<char> {
    let last = number.chars().rfind(|letter| MARKS.contains(letter))?;
    if number.matches(last).count() > 1 {
        return MARKS.into_iter().find(|&mark| mark != last);
    }
    let could_be_thousands = number.matches(is_mark).count() == 1 && ungrouped(number).is_some();
    (!could_be_thousands).then_some(last)
}

fn is_mark(letter: char) -> bool {
    MARKS.contains(&letter) || GROUP_MARKS.contains(&letter)
}

/// A whole number without the marks between its thousands. `None` if they stand anywhere else.
fn ungrouped(whole: &str) -> Option<String> {
    let groups: Vec<&str> = whole.trim_start_matches(['+', '-']).split(is_mark).collect();
    let is_digits = |group: &&str| group.bytes().all(|byte| byte.is_ascii_digit());
    let is_grouped = (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3)
        && groups.iter().all(is_digits);
    (groups.len() == 1 || is_grouped).then(|| whole.replace(is_mark, ""))
}

#[cfg(test)]
mod tests {
    use super::Notation;

    fn first_of(fields: &[&str]) -> Result<f64, String> {
        Notation::infer(fields.iter().copied(), false).parse(fields[0])
    }

    #[test]
    fn a_number_that_shows_its_marks_needs_no_others() {
        for (field, value) in [
            ("1,234.5", 1234.5),
            ("1.234,5", 1234.5),
            ("1 234,567", 1234.567),
            ("1.234.567", 1_234_567.0),
            ("0,125", 0.125),
            ("1234,125", 1234.125),
            ("-.5", -0.5),
            ("1,5e2", 150.0),
        ] {
            assert_eq!(first_of(&[field]), Ok(value), "{field}");
        }
    }

    #[test]
    fn three_digits_after_a_mark_follow_the_rest_of_the_table() {
        assert_eq!(first_of(&["1.250"]), Ok(1.25));
        assert_eq!(first_of(&["1.250", "0,5"]), Ok(1250.0));
        assert_eq!(first_of(&["1,250", "0,5"]), Ok(1.25));
        assert_eq!(first_of(&["1,250", "0.5"]), Ok(1250.0));
        assert!(first_of(&["1.250", "0.5", "0,5"]).is_err());
    }

    #[test]
    fn misplaced_marks_are_not_dropped() {
        for field in ["1 2", "1,2,3", "1.2.3", "12,34.5", "--1", ".", "inf"] {
            assert_eq!(first_of(&[field]), Err("which is not a number".into()), "{field}");
        }
    }
}
