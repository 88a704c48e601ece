//! Bytes to text, in the encodings that editors and spreadsheets save.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text without its byte order mark, and the encoding that it had. `None` if the bytes are not text.
pub fn decode(bytes: &[u8]) -> Option<(String, &'static Encoding)> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..])?;
    (!text.contains('\0')).then(|| (text.into_owned(), encoding))
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // UTF-16 pads every separator and line ending with a zero, and always on the same side.
    let zeros = |first: usize| bytes.iter().take(4096).skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (0, 0) if std::str::from_utf8(bytes).is_ok() => UTF_8,
        (0, 0) => WINDOWS_1252,
        (even, odd) if odd >= even => UTF_16LE,
        _ => UTF_16BE,
    }
}
