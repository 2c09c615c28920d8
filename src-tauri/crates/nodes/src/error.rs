//! What can go wrong with a node. Each message ends with the next step. A model may read it, so
//! only the errors of finding a node hold its address.

use skerry_net::NetError;
use skerry_protocol::{ErrorCode, Link, Problem};
use skerry_store::KeyringError;

#[derive(Debug, Clone, thiserror::Error)]
pub enum NodeError {
    /// What was typed is never repeated, as it may hold a password.
    #[error("{0}. Give the node's host name or address, such as attic.local.")]
    BadAddress(&'static str),
    #[error(
        "{address} would be reached over plain HTTP, where anyone on the network can read your password \
         and take control of the node. Use HTTPS if the node has it, or allow plain HTTP \
         (`--allow-http`) on a network that you trust."
    )]
    NeedsHttpConsent { address: String },
    #[error(
        "{address} would be reached over plain HTTP. Tor encrypts it, but no certificate shows that this \
         onion is your node. Check the address, then allow plain HTTP (`--allow-http`)."
    )]
    NeedsOnionConsent { address: String },
    #[error(
        "A node cannot be added by its onion address. Add it by its LAN or VPN address first, then run \
         `skerry node addresses NAME ADDRESS ONION --proxy socks5://127.0.0.1:9050`."
    )]
    OnionFirst,
    #[error(
        "{address} presents another certificate than the node's, so it may be another device. Check the \
         address. If the node's certificate was renewed, run `skerry node trust NAME` first."
    )]
    OtherCertificate { address: String },
    #[error(
        "Could not reach {address}: {why}. Check the address, that the node is on, and that this \
         computer is on its network or VPN."
    )]
    NothingAt { address: String, why: NetError },
    #[error(
        "{address} is not an Archipelago node: {why}. Use the address at which you open the node's dashboard."
    )]
    NotANode { address: String, why: &'static str },
    #[error("This node has no password yet. Finish setting it up in its dashboard, then add it again.")]
    NotSetUp,

    #[error("The password is empty. Enter the one that opens the node's dashboard.")]
    EmptyPassword,
    #[error("Wrong password. Enter the one that opens the node's dashboard.")]
    WrongPassword,
    #[error("This node uses two-factor sign-in. Enter the six-digit code from your app, or a backup code.")]
    NeedsCode,
    #[error("The node did not accept that code. Each works only once: try the next one, or a backup code.")]
    WrongCode,
    #[error("The node has paused sign-ins after too many attempts. Wait a minute, then try again.")]
    TooManySignIns,
    #[error(
        "The node would not give Skerry a device token; it keeps 32 at most. Remove an unused device in \
         the node's dashboard, then try again."
    )]
    NoDeviceToken,
    #[error(
        "Skerry is signed out of the node: its device token is missing or was revoked. Sign in again \
         under Settings > Nodes, or run `skerry node login NAME`."
    )]
    SignedOut,
    #[error(
        "The node's certificate has changed, so nothing was sent to it. That is expected after a rename \
         or a renewal; otherwise someone may be posing as the node. Review it under Settings > Nodes, or \
         run `skerry node trust NAME`."
    )]
    CertificateChanged,
    #[error(
        "The node's addresses present different certificates, so at least one leads to another device. \
         Try again on the node's own network, or drop that address with `skerry node addresses NAME`."
    )]
    CertificatesDiffer,
    #[error(
        "The node's name now leads somewhere new, and plain HTTP cannot show that it is still your node, \
         so nothing was sent to it. Review the move under Settings > Nodes, or run `skerry node trust NAME`."
    )]
    Moved,
    #[error(
        "This node is reached over plain HTTP and has no certificate. To use HTTPS, give it an https:// \
         address with `skerry node addresses NAME`."
    )]
    NoCertificate,
    #[error(transparent)]
    Keyring(#[from] KeyringError),

    #[error(
        "Could not reach the node: {0}. Check that it is on and that this computer is on its network or \
         VPN."
    )]
    Offline(NetError),
    /// Holds the most telling failure. No write was sent, whatever that one was.
    #[error("None of the node's addresses works. {0}")]
    NoAddressWorks(Box<NodeError>),
    #[error(
        "The node's web server is up, but its Archipelago service is not answering (HTTP {0}). It may be \
         starting or overloaded: try again in a minute."
    )]
    ServiceDown(u16),
    #[error("The node is getting too many requests and turned this one away. Try again in a minute.")]
    RateLimited,
    #[error(
        "The node answered \"not found\" (HTTP 404), as it does to callers outside its private network. \
         Join its network or VPN, then try again."
    )]
    Outsider,
    /// Whatever answered does not speak the node's protocol.
    #[error("The node's reply made no sense: {0}. Check that its address still leads to the node.")]
    Garbled(&'static str),
    #[error("Skerry refused the node's answer, because {0}. Ask for less, or use the node's dashboard.")]
    TooLarge(NetError),
    #[error(
        "Skerry refused the node's answer, because it holds over {} million values. Ask for less, or use \
         the node's dashboard.",
        .0 / 1_000_000
    )]
    TooManyValues(usize),
    #[error("This node's version of Archipelago does not offer that. Update the node from its dashboard.")]
    UnknownMethod,
    /// The node's own words, scrubbed.
    #[error("The node could not do that. It said: {0:?}. Try again, or look in the node's dashboard.")]
    Refused(String),
    #[error(
        "The node has no log for {0}: a stopped app may have no container. Start the app, then ask again."
    )]
    NoLog(String),
    #[error("{0} is no longer installed. List the apps to see what is there now.")]
    AppGone(String),
    /// A fault of one read or write alone, in Skerry's own words.
    #[error("{1}")]
    Particular(ErrorCode, String),

    #[error(
        "No Podman or Docker is running on this computer, so it has no apps to show. Install Podman \
         (`sudo apt install podman`) and run `systemctl --user enable --now podman.socket`, or start Docker."
    )]
    NoEngine,
    #[error(
        "Your account may not use this computer's Podman or Docker socket. Run `systemctl --user enable \
         --now podman.socket`, or join the `docker` group and log in again."
    )]
    EngineForbidden,
    #[error(
        "No Podman or Docker answers at DOCKER_HOST. Start it there, or set DOCKER_HOST to the right \
         unix:// or tcp:// address."
    )]
    NoEngineAtHost,
    #[error("Podman or Docker gave no usable answer. Restart it, then run `skerry doctor`.")]
    EngineSilent,
    /// The engine's own words, scrubbed.
    #[error("Podman or Docker could not do that. It said: {0:?}. Put that right, then try again.")]
    EngineRefused(String),
    #[error("This computer's figures could not be read in time. Check for a stuck disk, then try again.")]
    FiguresUnreadable,
}

pub(crate) fn fault(message: impl Into<String>) -> NodeError {
    NodeError::Particular(ErrorCode::Node, message.into())
}

pub(crate) fn invalid(message: impl Into<String>) -> NodeError {
    NodeError::Particular(ErrorCode::Invalid, message.into())
}

impl NodeError {
    pub fn code(&self) -> ErrorCode {
        match self {
            Self::BadAddress(_) | Self::OnionFirst | Self::EmptyPassword | Self::NoCertificate => {
                ErrorCode::Invalid
            }
            Self::NeedsHttpConsent { .. } | Self::NeedsOnionConsent { .. } => ErrorCode::NeedsHttpConsent,
            Self::NotANode { .. } | Self::Garbled(_) => ErrorCode::NotANode,
            Self::WrongPassword => ErrorCode::WrongPassword,
            Self::NeedsCode => ErrorCode::NeedsCode,
            Self::WrongCode => ErrorCode::WrongCode,
            Self::SignedOut => ErrorCode::SignedOut,
            Self::CertificateChanged | Self::OtherCertificate { .. } | Self::CertificatesDiffer => {
                ErrorCode::CertificateChanged
            }
            Self::Moved => ErrorCode::Moved,
            Self::NoAddressWorks(error) => error.code(),
            Self::Keyring(_) => ErrorCode::Keyring,
            Self::TooManySignIns | Self::RateLimited | Self::TooLarge(_) | Self::TooManyValues(_) => {
                ErrorCode::Limit
            }
            Self::Particular(code, _) => *code,
            Self::AppGone(_) => ErrorCode::NotFound,
            Self::NothingAt { .. } | Self::Offline(_) | Self::ServiceDown(_) | Self::Outsider => {
                ErrorCode::Offline
            }
            Self::NotSetUp
            | Self::NoDeviceToken
            | Self::UnknownMethod
            | Self::Refused(_)
            | Self::NoLog(_)
            | Self::NoEngine
            | Self::EngineForbidden
            | Self::NoEngineAtHost
            | Self::EngineSilent
            | Self::EngineRefused(_)
            | Self::FiguresUnreadable => ErrorCode::Node,
        }
    }

    /// Whether a write that ended in this error may still have been carried out.
    pub(crate) fn fate_unknown(&self) -> bool {
        match self {
            Self::Offline(error) => !error.surely_not_sent(),
            // nginx also says 502 when the service dies after reading the request.
            Self::ServiceDown(_)
            | Self::Garbled(_)
            | Self::TooLarge(_)
            | Self::TooManyValues(_)
            | Self::EngineSilent => true,
            _ => false,
        }
    }

    /// Whether another address of the node might do better.
    pub(crate) fn blames_the_address(&self) -> bool {
        match self {
            Self::Offline(why) => !matches!(why, NetError::Blocked(_)),
            _ => matches!(self, Self::CertificateChanged | Self::Moved | Self::Outsider),
        }
    }

    pub(crate) fn link(&self) -> Link {
        match self {
            Self::SignedOut => Link::SignedOut,
            Self::CertificateChanged => Link::CertificateChanged,
            Self::Moved => Link::Moved,
            _ => Link::Offline,
        }
    }
}

impl From<NetError> for NodeError {
    fn from(error: NetError) -> Self {
        match error {
            NetError::CertificateChanged => Self::CertificateChanged,
            NetError::Moved => Self::Moved,
            NetError::TooLarge { .. } => Self::TooLarge(error),
            _ => Self::Offline(error),
        }
    }
}

impl From<NodeError> for Problem {
    fn from(error: NodeError) -> Self {
        Problem::new(error.code(), error.to_string())
    }
}
