//! Tools for Skerry's own windows. They touch no node, so they have no category.

register! {
    ask,
    navigate,
    player,
    theme,
}
