//! The `search` category.

register! {
    web,
}
