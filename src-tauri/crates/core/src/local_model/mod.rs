//! A model on this computer: the catalog, setting one up, and the settings for running it.

mod catalog;
mod install;
mod progress;
mod settings;

pub(crate) use progress::Installing;
