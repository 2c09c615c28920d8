//! Builds every outgoing client, so that these hold everywhere: no redirect is followed, no system
//! proxy is used, no request is repeated, every wait has a deadline and every body a cap.

mod client;
mod error;
mod loopback;
mod response;
mod tls;
mod websocket;

pub use bytes::Bytes;
pub use client::{CONNECT_DEADLINE, Client, Deadlines, Request};
pub use error::NetError;
pub use loopback::is_loopback;
pub use response::Response;
pub use tls::presented_fingerprint;
pub use websocket::{Frame, WebSocket};
