//! The alerts that the node's own monitoring has raised.

use serde_json::{Value, json};
use skerry_protocol::Millis;

use super::rows;
use crate::{
    NodeError,
    archipelago::{Reads, fields, method::Method},
};

const MOST_ALERTS: usize = 200;

#[derive(Debug, Clone, PartialEq)]
pub struct Alert {
    pub kind: AlertKind,
    pub message: String,
    pub at: Millis,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AlertKind {
    Disk,
    Memory,
    Processor,
    Crash,
    Errors,
    Certificate,
}

impl Reads<'_> {
    /// An alert of an unknown kind is left out, since nothing says which category it tells of.
    pub async fn alerts(self) -> Result<Vec<Alert>, NodeError> {
        let reply = self.0.session.call(Method::Alerts, json!({ "count": MOST_ALERTS })).await?;
        Ok(rows(&reply["alerts"])?.filter_map(|row| self.alert(row)).take(MOST_ALERTS).collect())
    }

    fn alert(self, row: &Value) -> Option<Alert> {
        let kind = match row["kind"].as_str()? {
            "disk_usage" => AlertKind::Disk,
            "ram_usage" => AlertKind::Memory,
            "cpu_load" => AlertKind::Processor,
            "container_crash" => AlertKind::Crash,
            "backend_error_spike" => AlertKind::Errors,
            "ssl_cert_expiry" => AlertKind::Certificate,
            _ => return None,
        };
        Some(Alert { kind, message: self.sentence(&row["message"])?, at: fields::time(&row["timestamp"])? })
    }
}
