//! An HTTP proxy that leads every name to one server.

use std::io;
use std::net::SocketAddr;

use tokio::io::{AsyncReadExt, AsyncWriteExt, copy_bidirectional};
use tokio::net::TcpStream;

use super::relay::serve;
use crate::watched::Watched;
use crate::worker::Worker;

pub struct HttpProxy {
    address: SocketAddr,
    asked: Watched<Vec<String>>,
    _worker: Worker,
}

impl HttpProxy {
    pub fn to(target: SocketAddr) -> Self {
        let asked = Watched::new(Vec::new());
        let shared = asked.clone();
        let (address, _worker) = serve(move |client| carry(client, target, shared.clone()));
        Self { address, asked, _worker }
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// The first line of each connection.
    pub fn asked(&self) -> Vec<String> {
        self.asked.read(Vec::clone)
    }
}

async fn carry(mut client: TcpStream, target: SocketAddr, asked: Watched<Vec<String>>) -> io::Result<()> {
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        head.push(client.read_u8().await?.into());
    }
    asked.edit(|asked| asked.extend(head.lines().next().map(str::to_owned)));
    let mut server = TcpStream::connect(target).await?;
    if head.starts_with("CONNECT ") {
        client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await?;
    } else {
        server.write_all(head.as_bytes()).await?;
    }
    copy_bidirectional(&mut client, &mut server).await.map(drop)
}
