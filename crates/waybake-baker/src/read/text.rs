//! Text as editors save it.

/// Decodes UTF-8, UTF-16 or, failing those, Windows-1252 (and so Latin-1). Drops a byte order mark, and ends every
/// line with `\n`.
pub fn decode_text(bytes: Vec<u8>) -> String {
    let text = match bytes.as_slice() {
        [0xFF, 0xFE, ..] | [1..=0xFF, 0, ..] => from_utf16(&bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0xFF, ..] => from_utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes).unwrap_or_else(|error| from_windows_1252(error.as_bytes())),
    };
    tidy(text)
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    char::decode_utf16(units).map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn from_windows_1252(bytes: &[u8]) -> String {
    /// The bytes from 0x80 on, where Windows-1252 differs from Latin-1.
    const EXTRAS: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";
    let extras: Vec<char> = EXTRAS.chars().collect();
    let letter = |&byte: &u8| extras.get(usize::from(byte).wrapping_sub(0x80)).copied().unwrap_or(char::from(byte));
    bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes).iter().map(letter).collect()
}

/// Works in place, since the text may be as large as the limit on files.
fn tidy(mut text: String) -> String {
    text.drain(..text.len() - text.trim_start_matches('\u{FEFF}').len());
    if !text.contains('\r') {
        return text;
    }
    let (mut bytes, mut follows_return) = (text.into_bytes(), false);
    bytes.retain_mut(|byte| {
        let is_second_half = follows_return && *byte == b'\n';
        follows_return = *byte == b'\r';
        if follows_return {
            *byte = b'\n';
        }
        !is_second_half
    });
    String::from_utf8(bytes).expect("only ASCII bytes changed")
}

#[cfg(test)]
mod tests {
    use super::decode_text;

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        for bytes in [
            "café €\nb\n".into(),
            "\u{FEFF}café €\r\nb\r\n".into(),
            b"caf\xE9 \x80\rb\r".to_vec(),
            utf16("\u{FEFF}café €\r\nb\r\n", u16::to_le_bytes),
            utf16("\u{FEFF}café €\nb\n", u16::to_be_bytes),
            utf16("café €\nb\n", u16::to_le_bytes),
            utf16("café €\nb\n", u16::to_be_bytes),
        ] {
            assert_eq!(decode_text(bytes), "café €\nb\n");
        }
    }
}
