//! Whether the numbers and quotations of a Claim are in its evidence, and said there of the same thing.
//!
//! Claims and Sources are read alike: `piece` finds the words, `amount` and `date` make values of them, `clause`
//! gathers a sentence's tokens, and `frame` says what each value is said of. `number` and `quotation` judge.

mod amount;
mod clause;
mod context;
mod date;
mod frame;
mod index;
mod lexicon;
mod number;
mod numeral;
mod opposite;
mod piece;
mod quotation;
mod source;
mod value;

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use index::Index;
pub use source::Evidence;

/// The longest Claim that is checked, in UTF-16 code units.
pub const MAX_CLAIM: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "ClaimVerdict")]
pub enum Verdict {
    /// Every number and quotation was found. The rest of the Claim is not judged.
    Verified,
    /// The evidence gives another value for the same thing.
    Disproven,
    /// A number or quotation was not found, and none was contradicted.
    Insufficient,
    /// There is no evidence, or the Claim has no number or quotation.
    Unverified,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FigureKind {
    Number,
    Quotation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum FindingStatus {
    Found,
    Contradicted,
    NotFound,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct FigureFinding {
    pub kind: FigureKind,
    /// The number or quotation as the Claim writes it.
    pub text: String,
    pub status: FindingStatus,
    /// The index of the document that `passage` is from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<usize>,
    /// The Source's own words, without markup: at most 600 bytes. For `not-found`, the nearest passage, if any is near.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passage: Option<String>,
    /// Where the Source's figure is in `passage`, in UTF-16 code units.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub highlight: Option<Span>,
    /// The page that `passage` is on, in a PDF.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
    /// Where `text` is in the Claim, in UTF-16 code units.
    pub span: Span,
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "FigureSpan")]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ClaimCheck {
    pub verdict: Verdict,
    /// One for each number and quotation, in the Claim's order.
    pub findings: Vec<FigureFinding>,
}

/// What was decided about one number or quotation.
struct Ruling {
    status: FindingStatus,
    place: Option<Place>,
    detail: String,
}

/// Words of a document's reading text, and the sentence around them.
#[derive(Clone)]
struct Place {
    evidence: usize,
    words: Range<usize>,
    around: Range<usize>,
}

/// Compares each number and quotation of `claim` with `evidence`. A Claim longer than [`MAX_CLAIM`] is checked that
/// far, and is never verified.
pub fn check_claim(claim: &str, evidence: &[&Evidence]) -> ClaimCheck {
    let text = crate::text::utf16::prefix(claim, MAX_CLAIM);
    let quotations = quotation::find(text);
    let is_quoted = |range: &Range<usize>| quotations.iter().any(|quotation| quotation.contains(&range.start));
    let numbers = number::judge(&Index::of_claim(text, &[]), evidence).into_iter();
    let numbers = numbers.filter(|(range, _)| !is_quoted(range)).map(|ruled| (FigureKind::Number, ruled));
    let index = if quotations.is_empty() { Index::default() } else { Index::of_claim(text, &quotations) };
    let quoted = quotations
        .iter()
        .map(|range| (FigureKind::Quotation, (range.clone(), quotation::judge(text, range, &index, evidence))));
    let mut findings: Vec<_> =
        numbers.chain(quoted).map(|(kind, (range, ruling))| finding(kind, text, range, ruling, evidence)).collect();
    findings.sort_by_key(|finding| finding.span.start);

    let has = |status| findings.iter().any(|finding| finding.status == status);
    let verdict = if evidence.is_empty() || findings.is_empty() {
        Verdict::Unverified
    } else if has(FindingStatus::Contradicted) {
        Verdict::Disproven
    } else if has(FindingStatus::NotFound) || text.len() < claim.len() {
        Verdict::Insufficient
    } else {
        Verdict::Verified
    };
    ClaimCheck { verdict, findings }
}

/// Whether `text` has a number or a quotation to check. Citation marks, addresses and names such as `p95` are neither.
pub fn has_figure(text: &str) -> bool {
    !quotation::find(text).is_empty()
        || Index::of_claim(text, &[]).sentences.iter().flat_map(|sentence| &sentence.figures).any(|figure| !figure.weak)
}

fn finding(kind: FigureKind, claim: &str, range: Range<usize>, ruling: Ruling, from: &[&Evidence]) -> FigureFinding {
    let Ruling { status, place, detail } = ruling;
    let (passage, highlight) = place.as_ref().map(|place| from[place.evidence].passage(place)).unzip();
    FigureFinding {
        kind,
        text: claim[range.clone()].to_owned(),
        status,
        page: place.as_ref().and_then(|place| from[place.evidence].page(place.words.start)),
        evidence: place.map(|place| place.evidence),
        passage,
        highlight,
        span: Span::of(claim, range),
        detail,
    }
}

impl Span {
    fn of(text: &str, bytes: Range<usize>) -> Self {
        let start = crate::text::utf16::len(&text[..bytes.start]);
        Self { start, end: start + crate::text::utf16::len(&text[bytes]) }
    }
}

#[cfg(test)]
mod tests;
