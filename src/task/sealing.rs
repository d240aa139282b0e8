//! What passes between a Task and the evidence ledger that seals it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::outside::Retrieved;
use super::state::Claim;
use super::value::Id;

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct SealOrder {
    pub title: String,
    /// The Artifact, with its `[@id]` marks.
    pub markdown: String,
    pub sources: Vec<SealSource>,
    pub claims: Vec<SealClaim>,
    pub documents: Vec<Retrieved>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct SealSource {
    pub id: Id,
    pub title: String,
    pub uri: String,
    pub excerpt: String,
    /// Its place in `documents`. The ledger reads a file itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub document: Option<usize>,
    /// Whether the excerpt is no longer there.
    pub changed: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SealClaim {
    id: Id,
    text: String,
    source_ids: Vec<Id>,
}

impl SealClaim {
    pub fn of(claim: &Claim) -> Self {
        Self { id: claim.claim_id.clone(), text: claim.text.to_string(), source_ids: claim.source_ids.to_vec() }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SealedTask {
    pub report_dir: String,
    pub seal_hash: String,
    /// Sources whose excerpt is gone.
    pub changed: Vec<Id>,
    /// Web Sources whose page has changed elsewhere.
    #[serde(default)]
    pub edited: Vec<Id>,
    /// Sources of which the report has no snapshot.
    pub uncaptured: Vec<Id>,
}
