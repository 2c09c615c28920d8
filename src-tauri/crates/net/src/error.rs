//! Failures, sorted by whether the server may have acted. No message holds an address.

use std::{error::Error, io, iter, time::Duration};

use skerry_protocol::Problem;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum NetError {
    /// No connection was made. The text says why in a few words.
    #[error("{0}")]
    Unreachable(&'static str),
    #[error("its certificate is not the pinned one")]
    CertificateChanged,
    #[error("its name leads somewhere new")]
    Moved,
    /// Something answered, but no secure connection came of it.
    #[error("{0}")]
    Tls(&'static str),
    #[error("the request could not be built")]
    Unsendable,
    /// The [`Witness`](crate::Witness) stopped it, in these words.
    #[error("{0}")]
    Blocked(Problem),
    #[error("no answer came within {} s", .0.as_secs())]
    TimedOut(Duration),
    #[error("the connection broke")]
    Broken,
    #[error("the reply is larger than {}", size(*.limit))]
    TooLarge { limit: usize },
    #[error("the WebSocket was refused with HTTP {status}")]
    NotUpgraded { status: u16 },
}

impl NetError {
    /// True if not one byte of the request left. Otherwise the server may have acted on it.
    pub fn surely_not_sent(&self) -> bool {
        match self {
            Self::Unreachable(_)
            | Self::CertificateChanged
            | Self::Moved
            | Self::Tls(_)
            | Self::Unsendable
            | Self::Blocked(_) => true,
            Self::TimedOut(_) | Self::Broken | Self::TooLarge { .. } | Self::NotUpgraded { .. } => false,
        }
    }

    pub(crate) const CONNECT_TIMED_OUT: Self = Self::Unreachable("the connection timed out");
    pub(crate) const NOT_PUBLIC: Self = Self::Unreachable("it leads to this computer or a private network");
    pub(crate) const NOT_FOUND: Self = Self::Unreachable("its name or address was not found");

    pub(crate) fn from_request(error: reqwest::Error) -> Self {
        if error.is_builder() {
            Self::Unsendable
        } else if !error.is_connect() {
            Self::Broken
        } else if error.is_timeout() {
            Self::CONNECT_TIMED_OUT
        } else {
            Self::from_connecting(&error)
        }
    }

    fn from_connecting(error: &(dyn Error + 'static)) -> Self {
        if let Some(own) = causes(error).find_map(|cause| cause.downcast_ref::<Self>()) {
            return own.clone();
        }
        if let Some(tls) = causes(error).find_map(|cause| cause.downcast_ref::<rustls::Error>()) {
            return match tls {
                rustls::Error::InvalidCertificate(why) if *why == crate::tls::PIN_MISMATCH => {
                    Self::CertificateChanged
                }
                rustls::Error::InvalidCertificate(_) => Self::Tls("its certificate is not trusted"),
                _ => Self::Tls("the TLS handshake failed"),
            };
        }
        let kind = causes(error).filter_map(|cause| cause.downcast_ref::<io::Error>()).last();
        Self::Unreachable(match kind.map(io::Error::kind) {
            Some(io::ErrorKind::ConnectionRefused) => "the connection was refused",
            Some(io::ErrorKind::HostUnreachable | io::ErrorKind::NetworkUnreachable) => {
                "there is no route to it"
            }
            Some(io::ErrorKind::ConnectionReset | io::ErrorKind::UnexpectedEof) => "it closed the connection",
            _ => return Self::NOT_FOUND,
        })
    }
}

/// `io::Error::source` skips the error that it wraps, and that is where rustls puts its own.
fn causes<'a>(error: &'a (dyn Error + 'static)) -> impl Iterator<Item = &'a (dyn Error + 'static)> {
    iter::successors(Some(error), |&error| match error.downcast_ref::<io::Error>() {
        Some(wrapper) => wrapper.get_ref().map(|inner| inner as _),
        None => error.source(),
    })
}

fn size(bytes: usize) -> String {
    match bytes {
        ..0x400 => format!("{bytes} bytes"),
        0x400..0x10_0000 => format!("{} KiB", bytes >> 10),
        _ => format!("{} MiB", bytes >> 20),
    }
}
