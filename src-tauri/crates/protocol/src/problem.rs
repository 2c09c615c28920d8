//! Errors as a front door sees them: a code to branch on, and a message that ends with the next step.

use std::fmt;

pub type Reply<T> = Result<T, Problem>;

wire! {
    #[derive(Eq)]
    pub struct Problem {
        pub code: ErrorCode,
        pub message: String,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum ErrorCode {
        /// The request itself is wrong.
        Invalid,
        NotFound,
        /// A note, or a request about to leave, holds what looks like a secret. A note can be saved with `redact`.
        HoldsSecret,
        /// A stated limit was passed.
        Limit,
        /// Something else must finish first.
        Busy,
        /// The category is not open on that node.
        Closed,
        /// The owner said no, or did not answer.
        Declined,
        Cancelled,
        /// The caller's token is missing, unknown or revoked.
        BadToken,
        /// The caller's token has called too often.
        TooFast,
        WrongPassword,
        /// Send the sign-in again with a TOTP or backup code.
        NeedsCode,
        WrongCode,
        /// Send the sign-in again with `allow_http`, if the owner agrees.
        NeedsHttpConsent,
        /// The device token no longer works; the owner must sign in again.
        SignedOut,
        CertificateChanged,
        /// A plain HTTP address now leads somewhere new, so no credential goes there until `trust_move`.
        Moved,
        NotANode,
        /// The node is down, hangs or cannot be reached from here.
        Offline,
        /// The node answered, but could not do it.
        Node,
        /// The model is dead, or its reply was unusable.
        Model,
        Keyring,
        Storage,
        /// The desktop app is needed and is not running, or the link to it broke.
        Desktop,
    }
}

impl Problem {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}
