//! The studio over HTTP, for a browser on the same computer.

mod guard;
mod http;

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::{io, thread};

use super::state::Studio;
use super::{request, routes};
use crate::files::Loc;
use crate::limits::STACK_BYTES;
use crate::project::OpenOptions;
use http::{Head, Reply};

const USUAL_PORT: u16 = 4652;
const ANY_PORT: u16 = 0;

pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    studio: Studio,
}

impl Server {
    /// Listens on loopback. A deck with errors is served, so that the page can show them.
    pub fn bind(deck: Option<Loc>, options: OpenOptions, port: Option<u16>) -> io::Result<Self> {
        let listen = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match port {
            Some(port) => listen(port)?,
            None => listen(USUAL_PORT).or_else(|_| listen(ANY_PORT))?,
        };
        Ok(Self { address: listener.local_addr()?, listener, studio: Studio::new(deck, options) })
    }

    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Answers requests until the process ends.
    pub fn run(&self) {
        thread::scope(|scope| {
            // The cards are drawn while the browser starts. Without a thread for that, the first request draws them.
            let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || self.studio.look());
            let admit = |head: &Head| guard::admit(head, self.address.port());
            http::serve(&self.listener, &admit, &|head, body| self.answer(head, body));
        });
    }

    fn answer(&self, head: &Head, body: Vec<u8>) -> Reply {
        let route = if head.path == "/" { Some("") } else { head.path.strip_prefix(routes::PREFIX) };
        let body = (head.method != "GET").then_some(body);
        let reply = match route {
            Some(route) => request::answer(&self.studio, route, &head.query, body),
            None => request::Reply::not_found(),
        };
        let status = match reply.status {
            200 => "200 OK",
            400 => "400 Bad Request",
            404 => "404 Not Found",
            413 => "413 Content Too Large",
            _ => "500 Internal Server Error",
        };
        let sent = Reply::new(reply.media_type, reply.bytes).with_status(status);
        if reply.is_lasting { sent.lasting() } else { sent }
    }
}
