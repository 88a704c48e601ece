//! A PNG by its chunks. PDF compresses rows just as PNG does, so most pictures go from one to the other undecoded.

use super::{UNPACKED_TO_CHECK, damaged};
use crate::colour::Model;
use crate::diag::Result;

const SIGNATURE_BYTES: usize = 8;
/// Those of a chunk's length, of its name, and of its checksum.
const FIELD_BYTES: usize = 4;
// The kinds of pixel.
const GREY: u8 = 0;
const RGB: u8 = 2;
const INDEXED: u8 = 3;
const GREY_ALPHA: u8 = 4;
const RGB_ALPHA: u8 = 6;
// The filters, of which each row names one in its first byte.
const NONE: u8 = 0;
const SUB: u8 = 1;
pub const UP: u8 = 2;
const AVERAGE: u8 = 3;
const PAETH: u8 = 4;

struct Chunk<'a> {
    name: &'a [u8],
    data: &'a [u8],
    checksum: u32,
}

/// The chunks up to the last of the picture's data.
fn chunks(file: &[u8]) -> Result<Vec<Chunk<'_>>> {
    let mut chunks: Vec<Chunk<'_>> = Vec::new();
    let mut rest = file.get(SIGNATURE_BYTES..).unwrap_or_default();
    loop {
        let is_in_data = chunks.last().is_some_and(|chunk| chunk.name == b"IDAT");
        if is_in_data && rest.get(FIELD_BYTES..2 * FIELD_BYTES).is_some_and(|name| name != b"IDAT") {
            return Ok(chunks);
        }
        chunks.push(next_chunk(&mut rest).ok_or_else(|| damaged("the PNG is cut short"))?);
    }
}

fn next_chunk<'a>(rest: &mut &'a [u8]) -> Option<Chunk<'a>> {
    let length = u32::from_be_bytes(rest.split_off(..FIELD_BYTES)?.try_into().ok()?);
    let name = rest.split_off(..FIELD_BYTES)?;
    let data = rest.split_off(..length as usize)?;
    let checksum = u32::from_be_bytes(rest.split_off(..FIELD_BYTES)?.try_into().ok()?);
    Some(Chunk { name, data, checksum })
}

/// Fails unless the file is whole.
pub(super) fn check(file: &[u8]) -> Result<()> {
    let is_sound = |chunk: &Chunk<'_>| {
        let mut sum = flate2::Crc::new();
        sum.update(chunk.name);
        sum.update(chunk.data);
        sum.sum() == chunk.checksum
    };
    let is_checked = chunks(file).is_ok_and(|chunks| chunks.iter().filter(|chunk| chunk.name == b"IDAT").all(is_sound));
    if is_checked && file.len() > UNPACKED_TO_CHECK {
        return Ok(());
    }
    // The decoder has the last word, as it forgives some faults, such as a missing end.
    super::decode::file(file).map(drop)
}

/// A picture's rows, each behind the byte that names its filter.
pub enum Rows {
    /// Just as the file has them.
    Packed(Packed),
    /// Unpacked, with colour and opacity apart. There is no opacity if the picture is opaque.
    Split { model: Model, colours: Vec<u8>, alpha: Option<Vec<u8>> },
}

pub struct Packed {
    pub model: Model,
    /// If there is one, each pixel is a place in it.
    pub palette: Option<Vec<u8>>,
    pub data: Vec<u8>,
}

/// The rows of a file, unless it is of a kind that has to be decoded.
pub fn rows(file: &[u8], width: u32, height: u32) -> Option<Rows> {
    let chunks = chunks(file).ok()?;
    let find = |name: &[u8; 4]| chunks.iter().find(|chunk| chunk.name == name).map(|chunk| chunk.data);
    let &[.., bits, kind, _compression, _filtering, interlacing] = find(b"IHDR")? else { return None };
    if interlacing != 0 || bits != 8 || find(b"tRNS").is_some() {
        return None;
    }
    let parts: Vec<&[u8]> = chunks.iter().filter(|chunk| chunk.name == b"IDAT").map(|chunk| chunk.data).collect();
    let data = parts.concat();
    let width = width as usize;
    let height = height as usize;
    let (model, palette) = match kind {
        GREY_ALPHA => return split::<2, 1>(&data, width, height, Model::Grey),
        RGB_ALPHA => return split::<4, 3>(&data, width, height, Model::Rgb),
        GREY => (Model::Grey, None),
        RGB => (Model::Rgb, None),
        INDEXED => (Model::Rgb, Some(find(b"PLTE").filter(|colours| colours.len() >= 3)?.to_vec())),
        _ => return None,
    };
    // Some programs can save a PNG with no compression at all.
    let is_stored = data.len() > UNPACKED_TO_CHECK && data.len() >= width * height * model.channels();
    (!is_stored).then_some(Rows::Packed(Packed { model, palette, data }))
}

/// Parts pixels of `PIXEL` bytes into their `COLOUR` bytes and their last. A filter predicts each channel from the same
/// channel of other pixels, so the rows need not be unfiltered first.
fn split<const PIXEL: usize, const COLOUR: usize>(
    data: &[u8],
    width: usize,
    height: usize,
    model: Model,
) -> Option<Rows> {
    let row_bytes = 1 + width * PIXEL;
    let mut whole = vec![0; row_bytes * height];
    let mut unpacker = fdeflate::Decompressor::new();
    let (_, length) = unpacker.read(data, &mut whole, 0, true).ok()?;
    if length < whole.len() {
        return None;
    }
    let colour_bytes = 1 + width * COLOUR;
    let mut colour_row = vec![0; colour_bytes];
    let mut alpha = vec![0; (1 + width) * height];
    let mut is_opaque = true;
    for (y, alpha_row) in alpha.chunks_exact_mut(1 + width).enumerate() {
        let row = &whole[y * row_bytes..][..row_bytes];
        if row[0] > PAETH {
            return None;
        }
        colour_row[0] = row[0];
        alpha_row[0] = row[0];
        let pixels = row[1..].as_chunks::<PIXEL>().0;
        for (colour, pixel) in colour_row[1..].as_chunks_mut::<COLOUR>().0.iter_mut().zip(pixels) {
            colour.copy_from_slice(&pixel[..COLOUR]);
        }
        for (opacity, pixel) in alpha_row[1..].iter_mut().zip(pixels) {
            *opacity = pixel[COLOUR];
        }
        is_opaque = is_opaque && is_opaque_row(alpha_row, y == 0);
        // The colours are gathered in the room that rows already read have left.
        whole[y * colour_bytes..][..colour_bytes].copy_from_slice(&colour_row);
    }
    whole.truncate(colour_bytes * height);
    Some(Rows::Split { model, colours: whole, alpha: (!is_opaque).then_some(alpha) })
}

/// Whether a filtered row of opacities is all 255, given that those above it are.
fn is_opaque_row(row: &[u8], is_first: bool) -> bool {
    // What is left of 255 in the first pixel and in the rest. Past the picture's edge, a filter sees 0.
    let (first, rest) = match (row[0], is_first) {
        (NONE, _) | (UP, true) => (255, 255),
        (SUB, _) | (PAETH, true) => (255, 0),
        (AVERAGE, true) => (255, 128),
        (AVERAGE, false) => (128, 0),
        _ => (0, 0),
    };
    row[1] == first && row[2..].iter().all(|byte| *byte == rest)
}
