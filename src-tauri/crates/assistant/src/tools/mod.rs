//! The allowlist. A tool is one module and one line here; the model's catalog, the instant path
//! and the reference page all derive from it.

mod apps;
mod context;
mod definition;
mod groups;
mod reference;
mod result;
mod schema;
mod screen;
mod system;

use std::sync::LazyLock;

pub(crate) use context::Context;
pub(crate) use definition::{About, NoArgs, Serves, Tool};
pub(crate) use groups::offer;
pub use reference::reference;
pub(crate) use result::{Found, Operation, Output, Plan, Show, ToolError};

static REGISTRY: LazyLock<Vec<Tool>> = LazyLock::new(|| {
    vec![
        apps::list::tool(),
        apps::status::tool(),
        apps::logs::tool(),
        apps::open::tool(),
        apps::start::tool(),
        apps::stop::tool(),
        apps::restart::tool(),
        system::status::tool(),
        system::disk::tool(),
        system::processes::tool(),
        system::history::tool(),
        system::updates::tool(),
        screen::navigate::tool(),
        screen::theme::tool(),
    ]
});

pub(crate) fn all() -> &'static [Tool] {
    &REGISTRY
}

pub(crate) fn find(name: &str) -> Option<&'static Tool> {
    all().iter().find(|tool| tool.about.name == name)
}
