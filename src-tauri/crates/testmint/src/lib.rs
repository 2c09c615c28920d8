//! A real mint, relay and paid provider on loopback. Never shipped.
