//! Bytes into text. `xhtmlchardet` reads what a file says of its encoding, `chardetng` guesses where that cannot be
//! right, and `encoding_rs` decodes.

use crate::diagnostic::Diagnostic;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// The detector takes a country's domain as its prior. With a Western one, a few Latin-1 letters stay Latin-1.
const WESTERN: &[u8] = b"de";

/// The text of a file, without a byte order mark, and with `\n` at the end of each line.
pub struct Text {
    /// What could not be decoded is U+FFFD.
    pub text: String,
    /// There is one if the encoding is a guess, or some bytes are not valid in it.
    pub warning: Option<Diagnostic>,
}

/// Decodes a map, a config or a table.
pub fn decode_text(bytes: Vec<u8>) -> Text {
    let (text, warning) = decode(&bytes);
    drop(bytes);
    let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text };
    Text { text, warning: warning.map(|message| Diagnostic::new(message).with_help("save the file as UTF-8")) }
}

fn decode(bytes: &[u8]) -> (String, Option<String>) {
    let (text, stated, is_damaged) = stated_encoding(bytes).decode(bytes);
    // An editor that saves a file in another encoding leaves its declaration as it was.
    let is_really_utf8 = stated != UTF_8 && !bytes.is_ascii() && str::from_utf8(bytes).is_ok();
    if is_really_utf8 || is_damaged && is_mostly_lost(&text) {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        let (text, guessed, _) = detector.guess(Some(WESTERN), Utf8Detection::Allow).decode(bytes);
        if guessed != stated {
            return (
                text.into(),
                Some(format!("the text is not {}; it is read as {}, which is a guess", stated.name(), guessed.name())),
            );
        }
    }
    let line =
        text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_damaged).map(|at| 1 + text[..at].matches('\n').count());
    (
        text.into(),
        line.map(|line| format!("line {line} has bytes that are not {}; they are read as \u{FFFD}", stated.name())),
    )
}

/// By its byte order mark or its XML declaration. XML, JSON and TOML are UTF-8 otherwise.
fn stated_encoding(mut bytes: &[u8]) -> &'static Encoding {
    let labels = xhtmlchardet::detect(&mut bytes, None).unwrap_or_default();
    // A file that really is UTF-16 is reported with its byte order.
    labels
        .iter()
        .filter(|label| *label != "utf-16")
        .find_map(|label| Encoding::for_label(label.as_bytes()))
        .unwrap_or(UTF_8)
}

/// Whether most of what is not ASCII failed to decode, as opposed to a stray byte among good letters.
fn is_mostly_lost(text: &str) -> bool {
    2 * text.matches(char::REPLACEMENT_CHARACTER).count() > text.chars().filter(|letter| !letter.is_ascii()).count()
}
