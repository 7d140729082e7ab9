//! Users' text, made fit for a message.

/// How many letters of a user's text a message shows.
const LONGEST_QUOTE: usize = 120;

/// The start of a text, for a name or a message.
pub(crate) fn clipped(text: &str, letters: usize) -> &str {
    text.char_indices().nth(letters).map_or(text, |(end, _)| &text[..end])
}

/// A user's text in quotes, cut short and with control characters escaped, for a message. Every script stays legible.
pub(crate) fn quoted(text: &str) -> String {
    let start = clipped(text, LONGEST_QUOTE);
    let mut quoted = String::from('"');
    for letter in start.chars() {
        if letter.is_control() { quoted.extend(letter.escape_default()) } else { quoted.push(letter) }
    }
    quoted + if start.len() < text.len() { "…\"" } else { "\"" }
}
