//! Indexes of the owner's folders: walking, watching and the music library.
