use skerry_protocol::{Move, NodeDetails, Reply};

use crate::Door;

impl Door {
    pub(crate) async fn change_addresses(
        &self,
        _node: &str,
        _addresses: &[String],
        _proxy: Option<&str>,
        _allow_http: bool,
    ) -> Reply<NodeDetails> {
        unreachable!("SEED")
    }

    pub(crate) async fn find_moves(&self, _node: &str) -> Reply<Vec<Move>> {
        unreachable!("SEED")
    }

    pub(crate) async fn accept_move(&self, _node: &str, _moved: &Move) -> Reply<()> {
        unreachable!("SEED")
    }
}
