//! The `ai-local` category.

register! {
    models,
}
