//! Turns documents into clean text.
