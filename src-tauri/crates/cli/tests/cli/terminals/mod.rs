//! Terminal chats, with real shells. They are tested here because they need the `skerry` binary.

mod agents;
mod host;
mod sessions;
