//! The cells of a tile layer. They stay encoded until the layer's turn comes, so that one layer is in memory at a time.

use crate::{diagnostic::Diagnostic, read::quote::quoted};
use base64::{
    alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
    read::DecoderReader,
};
use flate2::read::{GzDecoder, ZlibDecoder};
use std::{
    borrow::Cow,
    io::{self, Read},
};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Encoding {
    #[default]
    Csv,
    Base64,
    Zlib,
    Gzip,
    Zstd,
}

/// A layer of a finite map is one chunk.
#[derive(Default)]
pub(crate) struct Cells<'a> {
    pub encoding: Encoding,
    pub chunks: Vec<Chunk<'a>>,
}

pub(crate) struct Chunk<'a> {
    /// Its first cell.
    pub corner: [i32; 2],
    pub size: [u32; 2],
    pub text: Cow<'a, str>,
}

impl Chunk<'_> {
    pub fn count(&self) -> usize {
        (self.size[0] as usize).saturating_mul(self.size[1] as usize)
    }

    /// Its gids, row by row. Decoding stops soon after the last cell, however far the data would inflate.
    pub fn decode(&self, encoding: Encoding) -> Result<Vec<u32>, Diagnostic> {
        let cells = self.count();
        let bytes = || DecoderReader::new(WithoutSpaces(self.text.as_bytes()), &BASE64);
        let gids = match encoding {
            _ if self.text.is_empty() => Ok(Vec::new()),
            Encoding::Csv => from_csv(&self.text, cells),
            Encoding::Base64 => from_bytes(bytes(), cells),
            Encoding::Zlib => from_bytes(ZlibDecoder::new(bytes()), cells),
            Encoding::Gzip => from_bytes(GzDecoder::new(bytes()), cells),
            Encoding::Zstd => from_zstd(bytes(), cells),
        };
        let [width, height] = self.size;
        let reason = match gids {
            Ok(gids) if gids.len() == cells => return Ok(gids),
            Ok(gids) if gids.len() < cells => {
                format!("it holds {} cells, and {width} by {height} needs {cells}", gids.len())
            }
            Ok(_) => format!("it holds more than the {cells} cells that {width} by {height} needs"),
            Err(error) => error.to_string(),
        };
        Err(Diagnostic::new(format!("the tile data is damaged: {reason}"))
            .with_help("restore the file, or save it from Tiled again"))
    }
}

fn from_csv(text: &str, cells: usize) -> io::Result<Vec<u32>> {
    let mut gids = Vec::with_capacity(cells.min(text.len()) + 1);
    let mut rest = text.trim_ascii_start();
    while !rest.is_empty() && gids.len() <= cells {
        let length = rest.bytes().position(|byte| byte == b',' || byte.is_ascii_whitespace()).unwrap_or(rest.len());
        let (word, after) = rest.split_at(length);
        let wrong =
            || io::Error::other(format!("cell {} is {}, which is not a tile's number", gids.len() + 1, quoted(word)));
        gids.push(word.parse().ok().or_else(|| unusual_gid(word)).ok_or_else(wrong)?);
        let after = after.trim_ascii_start();
        rest = after.strip_prefix(',').unwrap_or(after).trim_ascii_start();
    }
    Ok(gids)
}

/// Scripts write `7.0` or `"7"`, and a flipped tile as a signed number. But -1 is some other format's empty cell.
fn unusual_gid(word: &str) -> Option<u32> {
    let number: f64 = word.trim_matches('"').parse().ok()?;
    let is_gid =
        (0.0..=f64::from(u32::MAX)).contains(&number) || (f64::from(i32::MIN)..-f64::from(1 << 28)).contains(&number);
    (is_gid && number.fract() == 0.0).then_some(number as i64 as u32)
}

fn from_bytes(source: impl Read, cells: usize) -> io::Result<Vec<u32>> {
    /// Bytes decoded at a time; a whole number of cells.
    const BLOCK: u64 = 1 << 16;
    let mut source = source.take(4 * (cells as u64 + 1));
    let (mut gids, mut block) = (Vec::with_capacity(cells + 1), Vec::new());
    while source.by_ref().take(BLOCK).read_to_end(&mut block)? > 0 {
        let (words, rest) = block.as_chunks();
        if !rest.is_empty() {
            return Err(io::Error::other("it ends in the middle of a cell"));
        }
        gids.extend(words.iter().copied().map(u32::from_le_bytes));
        block.clear();
    }
    Ok(gids)
}

fn from_zstd(source: impl Read, cells: usize) -> io::Result<Vec<u32>> {
    /// The decoder fills its whole window before it gives a byte. This one holds a layer of 4096 by 4096 tiles.
    const WIDEST_WINDOW: u64 = 64 << 20;
    let decoder = ruzstd::decoding::StreamingDecoder::new_with_max_window_size(source, WIDEST_WINDOW);
    from_bytes(decoder.map_err(|error| io::Error::other(error.to_string()))?, cells)
}

/// Base64 may be broken into lines.
struct WithoutSpaces<'a>(&'a [u8]);

impl Read for WithoutSpaces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0 = self.0.trim_ascii_start();
        let length = self.0.iter().take(buffer.len()).take_while(|byte| !byte.is_ascii_whitespace()).count();
        self.0.read(&mut buffer[..length])
    }
}
