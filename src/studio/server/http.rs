//! As much HTTP/1.1 as a browser on the same computer needs. A request is judged by its head before its body is read.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use crate::limits::STACK_BYTES;

/// Bytes in a request's line and headers. Cookies that other programs set for `localhost` count.
const HEAD_BYTES: u64 = 64 << 10;
/// Connections open at once.
const CONNECTIONS: usize = 128;
/// How long a connection may be silent.
const PATIENCE: Duration = Duration::from_secs(120);
/// How much of a refused request is read and dropped, so that its sender gets to see the refusal.
const DRAINED_BYTES: u64 = 64 << 20;

/// Sent with every reply: the page runs only its own script, and no other site may frame or embed any of it.
const SAFETY: &str = "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'\r\n\
    X-Content-Type-Options: nosniff\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    Cross-Origin-Opener-Policy: same-origin\r\n\
    Referrer-Policy: same-origin\r\n";

pub struct Head {
    pub method: String,
    pub path: String,
    pub query: String,
    /// The length of the body.
    pub length: u64,
    headers: Vec<(String, String)>,
}

impl Head {
    /// The value of the header with this lower-case name.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    fn parse(text: &str) -> Option<Self> {
        let mut lines = text.lines();
        let [method, target, "HTTP/1.1" | "HTTP/1.0"] = lines.next()?.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let mut head =
            Self { method: method.into(), path: path.into(), query: query.into(), length: 0, headers: vec![] };
        for line in lines.take_while(|line| !line.is_empty()) {
            let (name, value) = line.split_once(':')?;
            let name = name.to_ascii_lowercase();
            let is_single = matches!(name.as_str(), "host" | "origin" | "content-length");
            if name == "transfer-encoding" || is_single && head.header(&name).is_some() {
                return None;
            }
            head.headers.push((name, value.trim().into()));
        }
        head.length = head.header("content-length").map_or(Ok(0), str::parse).ok()?;
        Some(head)
    }
}

pub struct Reply {
    status: &'static str,
    kind: &'static str,
    cache: &'static str,
    body: Vec<u8>,
}

impl Reply {
    pub fn new(kind: &'static str, body: impl Into<Vec<u8>>) -> Self {
        Self { status: "200 OK", kind, cache: "no-store", body: body.into() }
    }

    pub fn refusal(status: &'static str, why: &str) -> Self {
        Self { status, ..Self::new("text/plain; charset=utf-8", format!("{why}\n")) }
    }

    pub fn with_status(self, status: &'static str) -> Self {
        Self { status, ..self }
    }

    /// Marks a reply whose address names its contents.
    pub fn lasting(self) -> Self {
        Self { cache: "private, max-age=86400, immutable", ..self }
    }

    fn send(&self, mut stream: &TcpStream, connection: &str) -> io::Result<()> {
        let Self { status, kind, cache, body } = self;
        let head = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {}\r\nCache-Control: {cache}\r\n\
             Connection: {connection}\r\n{SAFETY}\r\n",
            body.len()
        );
        stream.write_all(head.as_bytes())?;
        stream.write_all(body)
    }
}

type Admit<'a> = &'a (dyn Fn(&Head) -> Result<(), Reply> + Sync);
type Answer<'a> = &'a (dyn Fn(&Head, Vec<u8>) -> Reply + Sync);

/// Gives each connection a thread. `admit` must refuse a body that is too long to hold.
pub fn serve(listener: &TcpListener, admit: Admit<'_>, answer: Answer<'_>) {
    /// Counts a connection out when its thread ends, however that is.
    struct Counted<'a>(&'a AtomicUsize);
    impl Drop for Counted<'_> {
        fn drop(&mut self) {
            self.0.fetch_sub(1, Ordering::Relaxed);
        }
    }
    let open = AtomicUsize::new(0);
    std::thread::scope(|scope| {
        for stream in listener.incoming().flatten() {
            let already_open = open.fetch_add(1, Ordering::Relaxed);
            let counted = Counted(&open);
            if already_open < CONNECTIONS {
                let _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                    let _counted = counted;
                    converse(&stream, admit, answer)
                });
            }
        }
    });
}

fn converse(stream: &TcpStream, admit: Admit<'_>, answer: Answer<'_>) -> io::Result<()> {
    // Without this, the end of a reply can wait 40 ms for an acknowledgement, which a typist sees.
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let mut reader = BufReader::new(stream);
    while !reader.fill_buf()?.is_empty() {
        let head =
            read_head(&mut reader)?.ok_or_else(|| Reply::refusal("400 Bad Request", "The request is malformed."));
        let head = match head.and_then(|head| admit(&head).map(|()| head)) {
            Ok(head) => head,
            Err(refusal) => {
                refusal.send(stream, "close")?;
                stream.shutdown(Shutdown::Write)?;
                return io::copy(&mut reader.take(DRAINED_BYTES), &mut io::sink()).map(drop);
            }
        };
        let mut body = vec![0; head.length as usize];
        reader.read_exact(&mut body)?;
        if head.header("connection").is_some_and(|value| value.eq_ignore_ascii_case("close")) {
            return answer(&head, body).send(stream, "close");
        }
        answer(&head, body).send(stream, "keep-alive")?;
    }
    Ok(())
}

fn read_head(reader: &mut impl BufRead) -> io::Result<Option<Head>> {
    let mut bytes = Vec::new();
    let mut limited = reader.take(HEAD_BYTES);
    while !bytes.ends_with(b"\r\n\r\n") {
        if limited.read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
    }
    Ok(Head::parse(&String::from_utf8_lossy(&bytes)))
}
