//! Programs run in a pseudo-terminal.
