//! The record of what left this computer.

use crate::Millis;

pub type DepartureId = i64;

wire! {
    /// A request that was handed to the network, whether or not it arrived, or one that was stopped.
    pub struct Departure {
        pub id: DepartureId,
        pub at: Millis,
        pub to: String,
        pub method: String,
        /// For a blocked request only the server, since the rest may hold the secret.
        pub url: String,
        /// The size of the body that was sent.
        pub bytes: u64,
        /// Why it was not sent.
        pub blocked: Option<String>,
    }

    pub struct PrivacyRecord {
        /// Newest first.
        pub departures: Vec<Departure>,
        /// Whether there are earlier ones.
        pub more: bool,
        /// Sentences on what the record leaves out.
        pub unlisted: Vec<String>,
    }
}
