//! The wallet's way out: through the owner's proxy, and into the privacy record without its ecash.

use std::sync::Arc;

use skerry_net::{Leaving, Outside, Witness};
use skerry_protocol::Reply;
use skerry_store::Preference;

use crate::last_guard::LastGuard;

#[derive(Debug)]
struct ServerOnly(LastGuard);

impl Witness for ServerOnly {
    /// A body holds proofs, and a path may hold the quote that claims a paid invoice.
    fn admit(&self, leaving: Leaving<'_>) -> Reply<()> {
        let mut server = leaving.url.clone();
        server.set_path("");
        self.0.admit(Leaving { url: &server, body: None, ..leaving })
    }
}

pub(super) fn maker(guard: LastGuard) -> impl Fn() -> Reply<Outside> + Send + Sync + 'static {
    let witness = Arc::new(ServerOnly(guard));
    move || {
        Ok(Outside { proxy: witness.0.store.preference(Preference::PROXY)?, witness: Some(witness.clone()) })
    }
}
