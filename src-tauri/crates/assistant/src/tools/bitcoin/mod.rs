//! The `bitcoin` category.

register! {
    status,
}
