//! What comparing the latest Checkpoint's numbers and quotations with its Sources found.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::task::value::{Id, is_default};

keywords!(FigureStatus { Contradicted, NotFound, Uncited });

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "FigureCoverage")]
pub struct Figures {
    /// Those that are in a Source cited for them.
    pub found: usize,
    /// Numbers and quotations. One that a Claim shares with a sentence counts once.
    pub total: usize,
    /// The rest, gravest first, as many as a Task keeps.
    pub open: Vec<OpenFigure>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct OpenFigure {
    pub figure: String,
    pub status: FigureStatus,
    /// The sentence or Claim that has it.
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub claim_id: Option<Id>,
    /// What a Source says instead, or the nearest that one comes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passage: Option<String>,
    /// The Source of `passage`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source_id: Option<Id>,
    /// Whether only part of a cited Source was at hand, so that the figure may be in the rest.
    #[serde(default, skip_serializing_if = "is_default")]
    pub partly_read: bool,
}

impl Figures {
    pub fn coverage(&self) -> String {
        let noun = if self.total == 1 { "figure" } else { "figures" };
        format!("{} of {} {noun} found in the cited Sources", self.found, self.total)
    }

    /// How many open figures `open` has no room for.
    pub fn unlisted(&self) -> usize {
        self.total.saturating_sub(self.found + self.open.len())
    }
}

impl OpenFigure {
    /// What is the matter, to follow the figure.
    pub fn trouble(&self) -> &'static str {
        match self.status {
            FigureStatus::Contradicted => "differs from the Source",
            FigureStatus::NotFound if self.partly_read => {
                "is not confirmed by the part of the cited Sources that was at hand"
            }
            FigureStatus::NotFound => "is not confirmed by the cited Sources",
            FigureStatus::Uncited => "has no citation",
        }
    }
}
