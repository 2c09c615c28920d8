//! The `wallet` category, which only reads.

register! {
    balance,
    history,
    channels,
}
