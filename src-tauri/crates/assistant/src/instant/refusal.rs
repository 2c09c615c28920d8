//! The plain answer to a request that no tool serves, by the `topic` of `forbidden.phrasings`.

pub(super) fn wording(topic: Option<&str>) -> String {
    let never = match topic {
        Some("secrets") => "reads or shows seed words, keys or passwords",
        Some("passwords") => "changes passwords or keys",
        Some("payments") => "moves money or makes invoices",
        Some("channels") => "opens or closes Lightning channels",
        Some("uninstalling") => "uninstalls apps or deletes their data",
        Some("resets") => "resets or wipes anything",
        Some("power") => "reboots or shuts down a whole machine",
        Some("trust") => "changes whom a node trusts",
        _ => "does that",
    };
    format!("Skerry never {never}. To do it yourself, use the node's own dashboard.")
}
