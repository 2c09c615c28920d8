//! An HTTP or HTTPS server on loopback that can go down and come back on the same port.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::Router;
use parking_lot::Mutex;
use rustls::ServerConfig;
use sha2::{Digest, Sha256};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::task::JoinSet;
use tokio_rustls::TlsAcceptor;

use crate::watched::PATIENCE;
use crate::worker::Worker;

const TLS_HANDSHAKE_RECORD: u8 = 0x16;
const PLAIN_REQUEST_TO_TLS_PORT: &str = "HTTP/1.1 400 Bad Request\r\nContent-Type: text/html\r\n\
    Connection: close\r\n\r\n<center>The plain HTTP request was sent to HTTPS port</center>";

/// A loopback port that refuses every connection: bound, so that nobody else gets it, but not listening.
pub struct RefusingAddress(TcpSocket);

impl RefusingAddress {
    pub fn reserve() -> Self {
        Self::at(0).expect("a loopback port is free")
    }

    pub fn address(&self) -> SocketAddr {
        self.0.local_addr().expect("the socket is bound")
    }

    /// Also a value for `OLLAMA_HOST`.
    pub fn url(&self) -> String {
        format!("http://{}", self.address())
    }

    pub fn docker_host(&self) -> String {
        format!("tcp://{}", self.address())
    }

    fn at(port: u16) -> io::Result<Self> {
        let socket = TcpSocket::new_v4()?;
        socket.set_reuseaddr(port != 0)?;
        socket.bind((Ipv4Addr::LOCALHOST, port).into())?;
        Ok(Self(socket))
    }

    fn listen(&self) -> io::Result<TcpListener> {
        self.0.set_reuseport(true)?;
        let socket = TcpSocket::new_v4()?;
        socket.set_reuseaddr(true)?;
        socket.set_reuseport(true)?;
        socket.bind(self.address())?;
        socket.listen(1024)
    }
}

pub struct Server {
    port: RefusingAddress,
    router: Router,
    certificate: Mutex<Option<Certificate>>,
    running: Mutex<Option<Worker>>,
}

impl Server {
    pub fn start(port: u16, certificate: Option<Certificate>, router: Router) -> Self {
        let port = RefusingAddress::at(port).unwrap_or_else(|error| panic!("port {port}: {error}"));
        let server = Self { port, router, certificate: Mutex::new(certificate), running: Mutex::default() };
        server.restart();
        server
    }

    pub fn address(&self) -> SocketAddr {
        self.port.address()
    }

    pub fn url(&self) -> String {
        let scheme = if self.certificate.lock().is_some() { "https" } else { "http" };
        format!("{scheme}://{}", self.address())
    }

    pub fn fingerprint(&self) -> Option<String> {
        self.certificate.lock().as_ref().map(|certificate| certificate.fingerprint.clone())
    }

    pub fn set_certificate(&self, certificate: Option<Certificate>) {
        *self.certificate.lock() = certificate;
        self.restart();
    }

    pub fn stop(&self) {
        self.running.lock().take();
    }

    /// Closes every connection and listens afresh.
    pub fn restart(&self) {
        self.stop();
        let worker = Worker::start();
        let socket = {
            let _runtime = worker.handle().enter();
            self.port.listen().expect("the reserved port can be listened on")
        };
        let tls = self.certificate.lock().as_ref().map(|certificate| certificate.acceptor.clone());
        let listener = Listener { socket, tls, handshakes: JoinSet::new() };
        worker.handle().spawn(axum::serve(listener, self.router.clone()).into_future());
        *self.running.lock() = Some(worker);
    }
}

pub struct Certificate {
    acceptor: TlsAcceptor,
    fingerprint: String,
}

impl Certificate {
    #[allow(deprecated, reason = "ring is the one provider that the workspace links")]
    pub fn self_signed() -> Self {
        let made =
            rcgen::generate_simple_self_signed(["archipelago.local".to_owned()]).expect("a key is made");
        let config = ServerConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()))
            .with_safe_default_protocol_versions()
            .expect("ring has the default versions")
            .with_no_client_auth()
            .with_single_cert(vec![made.cert.der().clone()], made.signing_key.into())
            .expect("the key fits its certificate");
        Self { acceptor: Arc::new(config).into(), fingerprint: hex::encode(Sha256::digest(made.cert.der())) }
    }
}

trait Connection: AsyncRead + AsyncWrite + Unpin + Send {}
impl<T: AsyncRead + AsyncWrite + Unpin + Send> Connection for T {}

struct Listener {
    socket: TcpListener,
    tls: Option<TlsAcceptor>,
    /// Side by side, so that a client that stalls holds up no other.
    handshakes: JoinSet<Option<(Box<dyn Connection>, SocketAddr)>>,
}

impl axum::serve::Listener for Listener {
    type Io = Box<dyn Connection>;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Self::Io, Self::Addr) {
        loop {
            tokio::select! {
                (stream, peer) = axum::serve::Listener::accept(&mut self.socket) => {
                    let opening = tokio::time::timeout(PATIENCE, open(stream, self.tls.clone()));
                    self.handshakes.spawn(async move { Some((opening.await.ok()?.ok()?, peer)) });
                }
                Some(finished) = self.handshakes.join_next() => {
                    if let Ok(Some(connection)) = finished {
                        return connection;
                    }
                }
            }
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }
}

async fn open(mut stream: TcpStream, tls: Option<TlsAcceptor>) -> io::Result<Box<dyn Connection>> {
    stream.set_nodelay(true)?;
    let Some(tls) = tls else { return Ok(Box::new(stream)) };
    let mut start = [0; 8192];
    stream.peek(&mut start).await?;
    if start[0] == TLS_HANDSHAKE_RECORD {
        return Ok(Box::new(tls.accept(stream).await?));
    }
    // Closing with the request unread would reset the connection and lose the answer.
    let _request = stream.read(&mut start).await?;
    stream.write_all(PLAIN_REQUEST_TO_TLS_PORT.as_bytes()).await?;
    Err(io::ErrorKind::InvalidData.into())
}
