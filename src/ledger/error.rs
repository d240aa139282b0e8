//! Why the ledger refused a call.

use std::fmt;

use serde::Serialize;

use crate::task::error::Refusal;
use crate::task::value::name_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Code {
    InvalidRequest,
    OriginUnreadable,
    EvidenceTooLarge,
    InvalidDoi,
    MissingJournalMetadata,
    InvalidSessionRef,
    /// An evidence id already stands for other content.
    Ledger,
    JournalCorrupt,
    ManifestCorrupt,
    ClaimUnknown,
}

impl Code {
    /// `message` names the field and the repair.
    pub fn because(self, message: impl Into<String>) -> Fault {
        Fault { code: self, message: message.into() }
    }
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub code: Code,
    pub message: String,
}

impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Self {
        Code::InvalidRequest.because(refusal.to_string())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.code {
            Code::InvalidRequest => f.write_str(&self.message),
            code => write!(f, "[{}] {}", name_of(&code), self.message),
        }
    }
}

impl std::error::Error for Fault {}
