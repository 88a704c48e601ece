//! Checks a JPEG by its segments, without decoding it.

use crate::frame::JpegCoding;

/// Comes before each marker, and may be repeated as padding.
const PREFIX: u8 = 0xff;
// Markers.
/// The frame headers of baseline, extended and progressive JPEGs, which are the kinds that PDF takes.
const BASELINE: u8 = 0xc0;
const PROGRESSIVE: u8 = 0xc2;
const END: u8 = 0xd9;
const SCAN: u8 = 0xda;
const JFIF: u8 = 0xe0;
const EXIF: u8 = 0xe1;
const ADOBE: u8 = 0xee;
/// With its prefix.
const MARKER_BYTES: usize = 2;
// Offsets in a frame header, where each channel has three bytes that start with its name.
const BITS_AT: usize = 4;
const CHANNELS_AT: usize = 9;
const CHANNEL_BYTES: usize = 3;
/// The offset in Adobe's segment of the byte that is 0 if the channels are stored as they are.
const TRANSFORM_AT: usize = 15;

/// All that comes before the compressed data.
struct Head<'a> {
    /// Each starts with its marker.
    segments: Vec<&'a [u8]>,
    /// Where the data starts.
    end: usize,
}

impl<'a> Head<'a> {
    fn of(bytes: &'a [u8]) -> Option<Self> {
        let mut segments = Vec::new();
        let mut at = MARKER_BYTES;
        loop {
            let &[prefix, marker, high, low] = bytes.get(at..)?.first_chunk()?;
            // Stray bytes and padding between segments are passed over.
            if prefix != PREFIX || marker == PREFIX {
                at += 1;
                continue;
            }
            let length = usize::from(u16::from_be_bytes([high, low]));
            let segment = bytes.get(at..at + MARKER_BYTES + length)?;
            if marker == SCAN {
                return Some(Self { segments, end: at });
            }
            segments.push(segment);
            at += segment.len();
        }
    }

    fn find(&self, is_wanted: impl Fn(u8) -> bool) -> Option<&'a [u8]> {
        self.segments.iter().copied().rfind(|segment| is_wanted(segment[1]))
    }
}

/// What the channels hold, if this is a JPEG that a PDF can take. These are libjpeg's rules.
pub fn coding(bytes: &[u8]) -> Option<JpegCoding> {
    let head = Head::of(bytes)?;
    let frame = head.find(|marker| (BASELINE..=PROGRESSIVE).contains(&marker))?;
    if frame.get(BITS_AT) != Some(&8) {
        return None;
    }
    let adobe = head.find(|marker| marker == ADOBE);
    let is_rgb = match adobe {
        _ if head.find(|marker| marker == JFIF).is_some() => false,
        Some(adobe) => adobe.get(TRANSFORM_AT) == Some(&0),
        None => frame.iter().skip(CHANNELS_AT + 1).step_by(CHANNEL_BYTES).eq(b"RGB"),
    };
    match frame.get(CHANNELS_AT)? {
        1 => Some(JpegCoding::Grey),
        3 if is_rgb => Some(JpegCoding::Rgb),
        3 => Some(JpegCoding::YCbCr),
        4 => Some(JpegCoding::Cmyk { inverted: adobe.is_some() }),
        _ => None,
    }
}

/// The JPEG less its EXIF block, which may say where a photo was taken. `None` if it is cut short.
pub fn without_exif(bytes: &[u8]) -> Option<Vec<u8>> {
    let head = Head::of(bytes)?;
    let data = &bytes[head.end..];
    if !data.windows(MARKER_BYTES).rev().any(|pair| pair == [PREFIX, END]) {
        return None;
    }
    let mut kept = Vec::with_capacity(bytes.len());
    kept.extend_from_slice(&bytes[..MARKER_BYTES]);
    // Where JFIF's segment and Adobe's disagree, browsers go by the first and PDF readers by the second.
    let is_transformed = coding(bytes) == Some(JpegCoding::YCbCr);
    let is_overruled = |segment: &[u8]| is_transformed && segment[1] == ADOBE && segment.get(TRANSFORM_AT) == Some(&0);
    for segment in head.segments.into_iter().filter(|segment| segment[1] != EXIF && !is_overruled(segment)) {
        kept.extend_from_slice(segment);
    }
    kept.extend_from_slice(data);
    Some(kept)
}
