//! A TCP relay: a second address for a server, over a link that a test can spoil.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

use crate::watched::Watched;
use crate::worker::Worker;

/// Applies to open connections too, from their next bytes on.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Passage {
    #[default]
    Open,
    /// Holds each piece back this long, in both directions.
    Slow(Duration),
    /// Takes connections and bytes, and never passes anything on.
    BlackHole,
    /// Closes each connection at its first bytes.
    Closed,
}

/// Where in an exchange its connection is dropped.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cut {
    /// The server gets half of the request.
    MidRequest,
    /// The server gets the request, and the client half of the reply's first piece.
    MidReply,
}

pub struct Relay {
    address: SocketAddr,
    link: Watched<Link>,
    _worker: Worker,
}

#[derive(Default)]
struct Link {
    passage: Passage,
    cuts: Vec<(String, Cut)>,
    /// Every so many pieces from the client, the reply is cut.
    drop_every: Option<usize>,
    pieces: usize,
    connections: usize,
}

impl Relay {
    pub fn to(target: SocketAddr) -> Self {
        let link = Watched::new(Link::default());
        let shared = link.clone();
        let (address, _worker) = serve(move |client| carry(client, target, shared.clone()));
        Self { address, link, _worker }
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn set(&self, passage: Passage) {
        self.link.edit(|link| link.passage = passage);
    }

    /// Cuts the next plain HTTP request that holds `text`.
    pub fn cut_once(&self, text: &str, cut: Cut) {
        self.link.edit(|link| link.cuts.push((text.to_owned(), cut)));
    }

    /// Cuts the reply to every `nth` piece that a client sends.
    pub fn drop_every(&self, nth: usize) {
        self.link.edit(|link| link.drop_every = Some(nth));
    }

    /// How many it has taken so far.
    pub fn connections(&self) -> usize {
        self.link.read(|link| link.connections)
    }
}

impl Link {
    fn cut_for(&mut self, piece: &[u8]) -> Option<Cut> {
        self.pieces += 1;
        let piece = String::from_utf8_lossy(piece);
        match self.cuts.iter().position(|(text, _)| piece.contains(text)) {
            Some(index) => Some(self.cuts.remove(index).1),
            None => self.drop_every.filter(|&nth| self.pieces.is_multiple_of(nth)).map(|_| Cut::MidReply),
        }
    }
}

/// Hands each connection on a free loopback port to `handle`, until the worker is dropped.
pub(super) fn serve<Done: Future<Output = io::Result<()>> + Send + 'static>(
    handle: impl Fn(TcpStream) -> Done + Send + 'static,
) -> (SocketAddr, Worker) {
    let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).expect("a loopback port is free");
    listener.set_nonblocking(true).expect("a new socket can be set up");
    let (address, worker) = (listener.local_addr().expect("the socket is bound"), Worker::start());
    worker.handle().spawn(async move {
        let listener = TcpListener::from_std(listener).expect("this runs in a runtime");
        while let Ok((client, _)) = listener.accept().await {
            tokio::spawn(handle(client));
        }
    });
    (address, worker)
}

async fn carry(mut client: TcpStream, target: SocketAddr, link: Watched<Link>) -> io::Result<()> {
    link.edit(|link| link.connections += 1);
    let mut server = TcpStream::connect(target).await?;
    client.set_nodelay(true).and(server.set_nodelay(true))?;
    let (mut request, mut reply) = (vec![0; 1 << 16], vec![0; 1 << 16]);
    let mut cut = None;
    loop {
        let (piece, to, is_last) = tokio::select! {
            read = client.read(&mut request) => {
                let piece = &request[..read?];
                if !piece.is_empty() {
                    cut = cut.or(link.edit(|link| link.cut_for(piece)));
                }
                (piece, &mut server, cut == Some(Cut::MidRequest))
            }
            read = server.read(&mut reply) => (&reply[..read?], &mut client, cut == Some(Cut::MidReply)),
        };
        match link.read(|link| link.passage) {
            Passage::Open => {}
            Passage::Slow(delay) => tokio::time::sleep(delay).await,
            Passage::BlackHole => std::future::pending().await,
            Passage::Closed => return Ok(()),
        }
        if is_last || piece.is_empty() {
            return to.write_all(&piece[..piece.len() / 2]).await;
        }
        to.write_all(piece).await?;
    }
}
