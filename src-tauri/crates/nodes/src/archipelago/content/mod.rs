//! What a node holds, shares and has bought, and what its peers share.

mod files;
mod indeehub;
mod items;
mod peers;

pub(super) use peers::PeerHandles;
pub use peers::SharingPeer;
