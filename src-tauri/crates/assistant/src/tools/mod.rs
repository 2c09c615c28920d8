//! The allowlist. A tool is one module, and one line in the `register!` of its folder. The model's
//! catalog, the instant path and the reference page all derive from it.

/// Declares each module and lists its `tool()`, so that neither can be done without the other.
/// `cargo fmt` does not look into macros, so the Makefile names these files to rustfmt.
macro_rules! register {
    ($($module:ident,)+) => {
        $(pub mod $module;)+

        pub(super) fn tools() -> Vec<super::Tool> {
            vec![$($module::tool()),+]
        }
    };
}

mod apps;
mod bitcoin;
mod context;
mod definition;
mod files;
mod groups;
mod health;
mod help;
mod local_ai;
mod media;
mod network;
mod notes;
mod operation;
mod reference;
mod result;
mod schema;
mod screen;
mod search;
mod service;
mod settings;
mod system;
mod text_pages;
mod wallet;
#[cfg(test)]
mod worked_example;

use std::sync::LazyLock;

pub(crate) use context::Context;
pub(crate) use definition::{About, NoArgs, Serves, Tool};
pub(crate) use groups::{Group, offer, usable};
pub use health::{Past, Vitals};
pub(crate) use operation::Operation;
pub use reference::reference;
pub(crate) use result::{Found, Output, Plan, Show, ToolError};

/// The order is that of a prompt and of suggestions, and a phrasing may use the terms of earlier tools.
static REGISTRY: LazyLock<Vec<Tool>> = LazyLock::new(|| {
    let families = [
        apps::tools,
        system::tools,
        health::tools,
        network::tools,
        bitcoin::tools,
        wallet::tools,
        files::tools,
        media::tools,
        search::tools,
        notes::tools,
        local_ai::tools,
        settings::tools,
        help::tools,
        screen::tools,
    ];
    families.iter().flat_map(|tools| tools()).collect()
});

pub(crate) fn all() -> &'static [Tool] {
    &REGISTRY
}

pub(crate) fn find(name: &str) -> Option<&'static Tool> {
    all().iter().find(|tool| tool.about.name == name)
}
