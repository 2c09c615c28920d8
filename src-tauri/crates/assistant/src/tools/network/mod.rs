pub mod mesh;
pub mod messages;
pub mod peers;
pub mod status;
