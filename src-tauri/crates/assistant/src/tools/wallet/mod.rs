pub mod balance;
pub mod channels;
pub mod history;
