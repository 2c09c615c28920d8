pub mod list;
pub mod read;
pub mod search;
