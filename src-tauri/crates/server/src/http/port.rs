//! The listening socket. It holds only so many connections, so that idle ones cannot use up the app's file handles.

use std::{
    io,
    net::{Ipv4Addr, SocketAddr},
    sync::Arc,
};

use axum::serve::Listener;
use tokio::{
    net::{TcpListener, TcpStream},
    sync::Semaphore,
};
use tokio_util::io::InspectReader;

const MOST_CONNECTIONS: usize = 512;

pub(crate) struct Port {
    listener: TcpListener,
    seats: Arc<Semaphore>,
}

impl Port {
    pub async fn bind(port: u16) -> io::Result<Self> {
        Ok(TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?.into())
    }
}

impl From<TcpListener> for Port {
    fn from(listener: TcpListener) -> Self {
        Self { listener, seats: Arc::new(Semaphore::new(MOST_CONNECTIONS)) }
    }
}

impl Listener for Port {
    /// The closure is there only to hold the connection's seat.
    type Io = InspectReader<TcpStream, Box<dyn FnMut(&[u8]) + Send>>;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Self::Io, SocketAddr) {
        loop {
            let (stream, address) = Listener::accept(&mut self.listener).await;
            let Ok(seat) = self.seats.clone().try_acquire_owned() else { continue };
            // Otherwise each event waits for the one before it to be acknowledged.
            let _ = stream.set_nodelay(true);
            let hold = move |_: &[u8]| {
                let _ = &seat;
            };
            return (InspectReader::new(stream, Box::new(hold)), address);
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }
}
