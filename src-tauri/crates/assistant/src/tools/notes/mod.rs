//! The `notes` category. Notes are Skerry's own, and hold no secret, because none is ever saved in one.

register! {
    search,
    read,
    save,
}
