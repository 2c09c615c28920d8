//! Exit codes. Scripts depend on them.

use skerry_protocol::{ErrorCode, Outcome};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Ok = 0,
    Failed = 1,
    /// The same code that clap gives a wrong command line.
    Invalid = 2,
    Closed = 3,
    Declined = 4,
    Unverified = 5,
    /// The turn ended in a question that nobody answered.
    Unanswered = 6,
    Cancelled = 130,
}

impl Exit {
    /// The code of the outcome that a script most needs to hear of.
    pub fn of_worst(outcomes: &[Outcome]) -> Self {
        let ranked = [
            (Outcome::Unverified, Self::Unverified),
            (Outcome::Failed, Self::Failed),
            (Outcome::Declined, Self::Declined),
            (Outcome::Closed, Self::Closed),
            (Outcome::Invalid, Self::Invalid),
        ];
        ranked.into_iter().find(|(outcome, _)| outcomes.contains(outcome)).map_or(Self::Ok, |(_, exit)| exit)
    }
}

impl From<ErrorCode> for Exit {
    fn from(code: ErrorCode) -> Self {
        use ErrorCode::*;
        match code {
            Invalid | NotFound | NeedsCode | NeedsHttpConsent | HoldsSecret => Self::Invalid,
            Closed => Self::Closed,
            Declined => Self::Declined,
            Cancelled => Self::Cancelled,
            Limit | Busy | BadToken | TooFast | WrongPassword | WrongCode | SignedOut
            | CertificateChanged | Moved | NotANode | Offline | Node | Model | Keyring | Storage
            | Desktop => Self::Failed,
        }
    }
}
