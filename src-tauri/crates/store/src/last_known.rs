//! The latest result of a read, to show while its node cannot be reached.

use rusqlite::{OptionalExtension, params};
use skerry_protocol::{Card, Millis};

use crate::{
    NodeId, Sources, Store,
    database::{json_column, to_json},
    error::Result,
    now,
};

pub struct LastKnown {
    pub at: Millis,
    pub sentence: String,
    pub card: Card,
    pub sources: Sources,
}

impl Store {
    pub fn remember(
        &self,
        node: &NodeId,
        tool: &str,
        sentence: &str,
        card: &Card,
        sources: &Sources,
    ) -> Result<()> {
        let values = params![node.0, tool, now(), sentence, to_json(card)?, to_json(sources)?];
        self.connection()
            .prepare_cached("INSERT OR REPLACE INTO last_known VALUES (?, ?, ?, ?, ?, ?)")?
            .execute(values)?;
        Ok(())
    }

    pub fn last_known(&self, node: &NodeId, tool: &str) -> Result<Option<LastKnown>> {
        let sql = "SELECT at, sentence, card, sources FROM last_known WHERE node = ? AND tool = ?";
        let found = self.connection().query_row(sql, [&node.0, tool], |row| {
            Ok(LastKnown {
                at: row.get(0)?,
                sentence: row.get(1)?,
                card: json_column(row, 2)?,
                sources: json_column(row, 3)?,
            })
        });
        Ok(found.optional()?)
    }
}
