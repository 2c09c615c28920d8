//! A SOCKS5 server in place of Tor's. It knows only the names that it is given, and takes no IP address.

use std::collections::HashMap;
use std::io;
use std::net::SocketAddr;

use tokio::io::{AsyncReadExt, AsyncWriteExt, copy_bidirectional};
use tokio::net::TcpStream;

use super::relay::serve;
use crate::watched::Watched;
use crate::worker::Worker;

const VERSION: u8 = 5;
const NO_AUTHENTICATION: u8 = 0;
const CONNECT_BY_NAME: [u8; 4] = [VERSION, 1, 0, 3];
const SUCCEEDED: u8 = 0;
const HOST_UNREACHABLE: u8 = 4;

type Names = HashMap<String, SocketAddr>;

pub struct Socks {
    address: SocketAddr,
    asked: Watched<Vec<String>>,
    names: Watched<Names>,
    _worker: Worker,
}

impl Socks {
    pub fn start() -> Self {
        let (names, asked) = (Watched::new(Names::new()), Watched::new(Vec::new()));
        let shared = (names.clone(), asked.clone());
        let (address, _worker) = serve(move |client| connect(client, shared.0.clone(), shared.1.clone()));
        Self { address, asked, names, _worker }
    }

    pub fn mapping(name: &str, target: SocketAddr) -> Self {
        let socks = Self::start();
        socks.map(name, target);
        socks
    }

    /// Every port of `name` leads to `target`.
    pub fn map(&self, name: &str, target: SocketAddr) {
        self.names.edit(|names| names.insert(name.to_owned(), target));
    }

    pub fn url(&self) -> String {
        format!("socks5://{}", self.address)
    }

    /// The `name:port` of each connection asked for.
    pub fn asked(&self) -> Vec<String> {
        self.asked.read(Vec::clone)
    }
}

async fn connect(
    mut client: TcpStream,
    names: Watched<Names>,
    asked: Watched<Vec<String>>,
) -> io::Result<()> {
    if client.read_u8().await? != VERSION || !counted(&mut client).await?.contains(&NO_AUTHENTICATION) {
        return Ok(());
    }
    client.write_all(&[VERSION, NO_AUTHENTICATION]).await?;
    if client.read_u32().await?.to_be_bytes() != CONNECT_BY_NAME {
        return Ok(());
    }
    let name = String::from_utf8_lossy(&counted(&mut client).await?).into_owned();
    let port = client.read_u16().await?;
    asked.edit(|asked| asked.push(format!("{name}:{port}")));

    let server = match names.read(|names| names.get(&name).copied()) {
        Some(target) => TcpStream::connect(target).await.ok(),
        None => None,
    };
    let status = if server.is_some() { SUCCEEDED } else { HOST_UNREACHABLE };
    client.write_all(&[VERSION, status, 0, 1, 0, 0, 0, 0, 0, 0]).await?;
    if let Some(mut server) = server {
        copy_bidirectional(&mut client, &mut server).await?;
    }
    Ok(())
}

/// A length byte, and then that many bytes.
async fn counted(client: &mut TcpStream) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; client.read_u8().await?.into()];
    client.read_exact(&mut bytes).await?;
    Ok(bytes)
}
