//! The `media` category.

register! {
    search,
    play,
}

mod results;
mod rows;
mod wish;
