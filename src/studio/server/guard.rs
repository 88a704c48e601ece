//! Which requests are answered: those from the studio's own page, within the limits of size.

use super::http::{Head, Reply};
use crate::studio::request::check_length;
use crate::studio::routes::PREFIX;

pub fn admit(head: &Head, port: u16) -> Result<(), Reply> {
    let forbidden = |why: &str| Err(Reply::refusal("403 Forbidden", why));
    // A site can point a name of its own at this computer, but its requests then carry that name.
    let host = head.header("host").unwrap_or_default().to_ascii_lowercase();
    let (name, host_port) = host.split_once(':').unwrap_or((&host, "80"));
    if !matches!(name, "127.0.0.1" | "localhost") || host_port != port.to_string() {
        return forbidden(&format!("The studio answers only at http://127.0.0.1:{port}/"));
    }
    let is_foreign = head.header("origin").is_some_and(|origin| origin != format!("http://{host}"))
        || head.header("sec-fetch-site").is_some_and(|site| !matches!(site, "same-origin" | "none"));
    if is_foreign {
        return forbidden("The studio refuses requests from other sites. Type its address into the browser.");
    }
    let checked = match head.method.as_str() {
        "GET" if head.length > 0 => Err("A GET has no body.".to_owned()),
        "GET" => Ok(()),
        // A form cannot set a header, and a script's custom header needs a CORS preflight, which we never grant.
        "POST" if head.header("x-coverstock").is_none() => return forbidden("Only the studio's page may ask that."),
        "POST" => check_length(head.path.strip_prefix(PREFIX).unwrap_or_default(), head.length),
        _ => return Err(Reply::refusal("405 Method Not Allowed", "The studio takes only GET and POST.")),
    };
    checked.map_err(|why| Reply::refusal("413 Content Too Large", &why))
}
