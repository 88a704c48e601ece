//! One request, as a browser makes it for a page.

use super::{SHARE_IT, check_kind, failure, refused, too_large};
use crate::diag::Result;
use crate::host::Host;
use crate::limits;

pub fn download(host: &dyn Host, url: &str) -> Result<Vec<u8>> {
    // A browser does not tell a page why. A sheet that is not shared fails in this way too, at the page for signing in.
    let unanswered = || {
        failure("there was no answer, or its host does not let other sites read it")
            .hint(SHARE_IT)
            .hint("or download it yourself, and choose that file")
    };
    let reply = host.download(url).ok_or_else(unanswered)?;
    if !(200..300).contains(&reply.status) {
        return Err(refused(reply.status));
    }
    check_kind(&reply.media_type)?;
    if reply.bytes.len() as u64 > limits::TEXT_FILE_BYTES { Err(too_large()) } else { Ok(reply.bytes) }
}
