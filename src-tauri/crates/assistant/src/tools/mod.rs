//! The allowlist. A tool is one module and one line here; the model's catalog, the instant path
//! and the reference page all derive from it.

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

use std::sync::LazyLock;

pub(crate) use context::Context;
pub(crate) use definition::{About, NoArgs, Serves, Tool};
pub(crate) use groups::{choose_group, offer};
pub use health::{Past, Vitals};
pub(crate) use operation::Operation;
pub use reference::reference;
pub(crate) use result::{Found, Output, Plan, Show, ToolError};

static REGISTRY: LazyLock<Vec<Tool>> = LazyLock::new(|| {
    vec![
        apps::list::tool(),
        apps::status::tool(),
        apps::logs::tool(),
        apps::open::tool(),
        apps::start::tool(),
        apps::stop::tool(),
        apps::restart::tool(),
        apps::diagnose::tool(),
        apps::catalog::tool(),
        apps::install::tool(),
        apps::update::tool(),
        system::status::tool(),
        system::disk::tool(),
        system::processes::tool(),
        system::history::tool(),
        system::updates::tool(),
        health::check::tool(),
        network::status::tool(),
        network::mesh::tool(),
        network::messages::tool(),
        network::peers::tool(),
        bitcoin::status::tool(),
        wallet::balance::tool(),
        wallet::history::tool(),
        wallet::channels::tool(),
        files::list::tool(),
        files::search::tool(),
        files::read::tool(),
        files::collections::tool(),
        media::search::tool(),
        media::play::tool(),
        search::web::tool(),
        notes::search::tool(),
        notes::read::tool(),
        notes::save::tool(),
        local_ai::models::tool(),
        settings::get::tool(),
        settings::set::tool(),
        help::search::tool(),
        help::read::tool(),
        screen::ask::tool(),
        screen::navigate::tool(),
        screen::player::tool(),
        screen::theme::tool(),
    ]
});

pub(crate) fn all() -> &'static [Tool] {
    &REGISTRY
}

pub(crate) fn find(name: &str) -> Option<&'static Tool> {
    all().iter().find(|tool| tool.about.name == name)
}
