//! One request over HTTP, as the system would make it: with its certificates, and through its proxy.

use std::io::Read;
use std::time::Duration;

use ureq::Body;
use ureq::http::{Response, Uri};
use ureq::tls::{RootCerts, TlsConfig};

use super::{check_kind, failure, refused, too_large};
use crate::diag::{Diagnostic, Result};
use crate::limits;

pub fn download(url: &str, time_limit: Duration) -> Result<Vec<u8>> {
    let reply = match request(url, RootCerts::PlatformVerifier, time_limit) {
        // A bare container has no certificates of its own, and then no verifier can be made.
        Err(ureq::Error::Rustls(rustls::Error::General(_))) => request(url, RootCerts::WebPki, time_limit),
        reply => reply,
    };
    let reply = reply.map_err(|error| explain(error, time_limit))?;
    check_kind(reply.body().mime_type().unwrap_or_default())?;
    let mut bytes = Vec::new();
    let mut body = reply.into_body().into_reader().take(limits::TEXT_FILE_BYTES + 1);
    body.read_to_end(&mut bytes).map_err(|error| explain(error.into(), time_limit))?;
    if bytes.len() as u64 > limits::TEXT_FILE_BYTES {
        return Err(too_large());
    }
    Ok(bytes)
}

fn request(url: &str, roots: RootCerts, time_limit: Duration) -> std::result::Result<Response<Body>, ureq::Error> {
    // This fails only if an earlier download has installed it.
    #[expect(deprecated, reason = "ring lacks post-quantum key exchange, which a publicly shared sheet can do without")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let tls = TlsConfig::builder().root_certs(roots).build();
    let mut config = ureq::Agent::config_builder().timeout_global(Some(time_limit)).tls_config(tls);
    if url.parse::<Uri>().is_ok_and(|url| matches!(url.host(), Some("127.0.0.1" | "localhost" | "[::1]"))) {
        config = config.proxy(None);
    }
    config.build().new_agent().get(url).call()
}

fn explain(error: ureq::Error, time_limit: Duration) -> Diagnostic {
    let of_tls = match &error {
        ureq::Error::Rustls(cause) => Some(cause),
        ureq::Error::Io(cause) => cause.get_ref().and_then(|cause| cause.downcast_ref()),
        _ => None,
    };
    if let Some(rustls::Error::InvalidCertificate(why)) = of_tls {
        let way_out = "if your network inspects traffic, install its certificate on this computer";
        return failure(format!("this computer does not trust the server's certificate: {why}")).hint(way_out);
    }
    match error {
        ureq::Error::StatusCode(status) => refused(status),
        ureq::Error::Timeout(_) => {
            Diagnostic::limit(format!("the download took over {} seconds", time_limit.as_secs()))
        }
        ureq::Error::ConnectProxyFailed(why) => {
            failure(format!("the proxy would not connect: {why}")).hint("check its address and password in HTTPS_PROXY")
        }
        other => failure(format!("the download failed: {other}")).hint("check the link and your connection"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diag::Code;

    #[test]
    fn a_silent_server_is_given_up_on() {
        let server = tiny_http::Server::http("127.0.0.1:0").unwrap();
        let problem = download(&format!("http://{}/", server.server_addr()), Duration::from_millis(50)).unwrap_err();
        assert_eq!(problem.code, Code::Limit);
    }
}
