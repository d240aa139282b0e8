//! The audit of any Markdown report: whether each cited figure and quotation is in the Source cited for it.
//!
//! `references` reads the report's lists and footnotes, `marks` its citations, and `report` gives each sentence its
//! Sources. The caller retrieves them, `judge` compares, and `show` writes the result.

mod judge;
mod marks;
mod references;
mod report;
pub mod show;
mod structure;
mod target;

use regex::Regex;
use schemars::JsonSchema;
use serde::Serialize;

use crate::evidence::figures::{FigureKind, Span};
pub use judge::{Retrieval, judge};
pub use report::Report;
pub use target::Target;

/// The longest report, in UTF-16 code units.
pub const MAX_REPORT: usize = 5_000_000;
/// The most Sources that one audit retrieves.
pub const MAX_SOURCES: usize = 1000;

keywords! {
    /// The gravest first. Only a sentence is `unchecked`: it is cited, and has no figure or quotation to compare.
    AuditStatus { Contradicted, NotFound, Unreachable, Uncited, Found, Unchecked }
}

keywords! {
    /// `incomplete`: nothing failed, but a Source could not be read or no figure was compared.
    AuditOutcome { Passed, Failed, Incomplete }
}

keywords! {
    /// `partial`: only its start was read. `skipped`: no figure or quotation cites it.
    AuditSourceStatus { Read, Partial, Unreachable, Skipped }
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Audit {
    /// The report's path, as it was given.
    pub report: String,
    pub outcome: AuditOutcome,
    pub summary: AuditSummary,
    /// Each sentence or table row with a citation, a figure or a quotation, in order.
    pub sentences: Vec<AuditSentence>,
    pub sources: Vec<AuditSource>,
}

/// Counts of figures and quotations.
#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AuditSummary {
    pub figures: usize,
    pub found: usize,
    pub contradicted: usize,
    pub not_found: usize,
    pub unreachable: usize,
    pub uncited: usize,
    /// Cited sentences with nothing to compare.
    pub unchecked_sentences: usize,
    /// Footnotes and listed references, which are read for their addresses alone.
    pub references: usize,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct AuditSentence {
    /// Counted from 1.
    pub line: usize,
    /// Without markup and citations.
    pub text: String,
    /// For a table row, the headings of its columns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub columns: Option<String>,
    /// The gravest among its figures.
    pub status: AuditStatus,
    /// Indexes into the audit's `sources`.
    pub sources: Vec<usize>,
    pub figures: Vec<AuditFigure>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct AuditFigure {
    pub kind: FigureKind,
    pub text: String,
    /// Where it is in the sentence's `text`, in UTF-16 code units.
    pub span: Span,
    pub status: AuditStatus,
    pub detail: String,
    /// The index of the Source that `passage` is from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passage: Option<String>,
    /// Where the Source's figure is in `passage`, in UTF-16 code units.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub highlight: Option<Span>,
    /// In a PDF.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AuditSource {
    #[serde(flatten)]
    pub target: Target,
    pub status: AuditSourceStatus,
    /// Why it was not read, or not whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub redirected_to: Option<String>,
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}
