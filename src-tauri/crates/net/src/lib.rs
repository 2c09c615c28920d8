//! Builds every outgoing client, so that these hold everywhere: no redirect is followed, no system
//! proxy is used, no request is repeated, every wait has a deadline and every body a cap.

mod client;
mod error;
mod hosts;
mod outside;
mod proxy;
mod resolver;
mod response;
mod tls;
mod websocket;

pub use bytes::Bytes;
pub use client::{CONNECT_DEADLINE, Client, Deadlines, Request};
pub use error::NetError;
pub use hosts::{is_local_address, is_loopback, is_on_local_network, is_onion, is_public};
pub use outside::{Leaving, Outside, Witness};
pub use proxy::{is_socks, parse_proxy};
pub use resolver::Resolver;
pub use response::Response;
pub use websocket::{Frame, WebSocket};
