//! The owner's data under kills and a failing disk.

mod disk;
mod household;
mod kills;
