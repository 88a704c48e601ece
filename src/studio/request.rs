//! A request and its reply, whatever carries them.

use percent_encoding::percent_decode_str;

use super::routes::{self, Failure};
use super::state::Studio;
use super::view::UPLOAD_BYTES;
use crate::limits;

/// Bytes in any request but an upload.
const MESSAGE_BYTES: u64 = 2 << 20;

pub struct Reply {
    /// As in HTTP.
    pub status: u16,
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
    /// Whether its address names its contents, so that it can be kept.
    pub is_lasting: bool,
}

impl Reply {
    fn failure(status: u16, why: &str) -> Self {
        let bytes = format!("{why}\n").into_bytes();
        Self { status, media_type: "text/plain; charset=utf-8", bytes, is_lasting: false }
    }

    pub fn not_found() -> Self {
        Self::failure(404, "The studio has nothing at this address.")
    }
}

/// Why a body of this length is refused, if it is.
pub fn check_length(route: &str, length: u64) -> Result<(), String> {
    let limit = match route {
        routes::UNPACK => limits::BINARY_FILE_BYTES,
        _ if routes::UPLOADS.contains(&route) => UPLOAD_BYTES,
        _ => MESSAGE_BYTES,
    };
    if length > limit { Err(format!("That is larger than the limit of {} MiB.", limit >> 20)) } else { Ok(()) }
}

/// A request with no body only reads.
pub fn answer(studio: &Studio, route: &str, query: &str, body: Option<Vec<u8>>) -> Reply {
    if let Some(Err(why)) = body.as_ref().map(|body| check_length(route, body.len() as u64)) {
        return Reply::failure(413, &why);
    }
    let answer = match body {
        None => routes::fetch(studio, route, query),
        Some(body) if routes::UPLOADS.contains(&route) => {
            routes::upload(studio, route, &percent_decode_str(query).decode_utf8_lossy(), body)
        }
        Some(body) => routes::call(studio, route, &body),
    };
    match answer {
        Ok(content) => {
            Reply { status: 200, media_type: content.media_type, bytes: content.bytes, is_lasting: content.is_lasting }
        }
        Err(Failure::NotFound) => Reply::not_found(),
        Err(Failure::Malformed(why)) => Reply::failure(400, &why),
        Err(Failure::Broken(why)) => Reply::failure(500, &why),
    }
}
