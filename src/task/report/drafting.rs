//! What a drafting round returns. None of it is evidence, and none of it is stored.

use schemars::JsonSchema;
use serde::Serialize;

use crate::task::state::{AttemptStatus, DraftPath, Route, Verdict};

keywords!(Criterion {
    ArgumentIntegrity,
    EvidenceFidelity,
    Originality,
    LogicalProgression,
    ClarityCompression,
    CounterargumentHandling,
    ReaderValueSurprise,
    ReasoningNotRestatement,
});

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Variants {
    pub path: DraftPath,
    pub variants: Vec<Variant>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-opaque" = true))]
    pub comparison: Option<Comparison>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub synthesis: Option<CombinedDraft>,
    /// Why no route ran.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unavailable: Option<String>,
    /// Why the drafts were not compared, or not combined.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refinement_unavailable: Option<String>,
    /// Each comparison or synthesis that was rejected, and why.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub failed_attempts: Vec<String>,
    pub usage: Usage,
}

impl Default for Variants {
    fn default() -> Self {
        Self {
            path: DraftPath::MainAgent,
            variants: Vec::new(),
            comparison: None,
            synthesis: None,
            unavailable: None,
            refinement_unavailable: None,
            failed_attempts: Vec::new(),
            usage: Usage::default(),
        }
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Variant {
    #[schemars(extend("x-opaque" = true))]
    pub route: Route,
    pub status: AttemptStatus,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// Why it failed, or that it was cut off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    pub route: Route,
    pub recommendation: Verdict,
    pub reason: String,
    pub criteria: Vec<Assessment>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Assessment {
    pub criterion: Criterion,
    pub assessment: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CombinedDraft {
    #[schemars(extend("x-opaque" = true))]
    pub route: Route,
    #[schemars(extend("x-opaque" = true))]
    pub variant_routes: Vec<Route>,
    #[schemars(extend("x-opaque" = true))]
    pub contributions: Vec<Contribution>,
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Contribution {
    pub route: Route,
    pub strength: String,
    pub candidate_excerpt: String,
    pub synthesis_excerpt: String,
}

/// Tokens as the providers reported them. A call that timed out reports none.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Usage {
    pub calls: usize,
    pub input_tokens: u64,
    pub output_tokens: u64,
}
