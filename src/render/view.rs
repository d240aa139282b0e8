//! What a browser needs to show one step. It rides the step's logged result, since the browser cannot replay.

use schemars::JsonSchema;
use serde::Serialize;

use super::artifact::Cited;
use super::link;
use crate::task::Finished;
use crate::task::report::{Shows, Studio};
use crate::task::state::*;
use crate::task::value::{Id, is_default};
use crate::text::lines;
use crate::text::phrase::clip;

const PASSAGE_CHARS: usize = 600;

#[derive(Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[schemars(rename = "StepView")]
pub enum View {
    Checkpoint(Publication),
    Completion(Publication),
    Refused { misquotes: Vec<Misquote> },
    Studio(Studio),
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "PublicationView")]
pub struct Publication {
    ordinal: u32,
    summary: String,
    format: crate::text::layout::ProseFormat,
    /// The Artifact. A citation is a link to `#source:<sourceId>`.
    markdown: String,
    /// Since the Checkpoint before. Absent on the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<Vec<LineChange>>,
    sources: Vec<SourceView>,
    claims: Vec<ClaimView>,
    limitations: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    figures: Option<Figures>,
}

#[derive(Serialize, JsonSchema)]
pub struct LineChange {
    /// The index of the first new line.
    line: u32,
    added: usize,
    /// The lines that stood there, as they were stored.
    #[serde(skip_serializing_if = "is_default")]
    removed: String,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SourceView {
    source_id: Id,
    number: usize,
    title: String,
    locator: String,
    /// Opens the page at the passage. Its scheme tells the origin.
    link: String,
    status: CheckStatus,
    passage: String,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClaimView {
    claim_id: Id,
    text: String,
    /// Absent when supported.
    #[serde(skip_serializing_if = "Option::is_none")]
    disposition: Option<Disposition>,
    #[serde(skip_serializing_if = "is_default")]
    source_ids: Vec<Id>,
    /// Present on Raven's own inferences, and never on what a Source says.
    #[serde(skip_serializing_if = "Option::is_none")]
    inference: Option<Inference>,
    #[serde(skip_serializing_if = "is_default")]
    contested_with: Vec<Id>,
    /// Present when its Sources go back to one record: the family's name, or empty if Raven found it.
    #[serde(skip_serializing_if = "Option::is_none")]
    single_family: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Inference {
    premises: Vec<Id>,
    assumptions: Vec<Summary>,
}

#[derive(Serialize, JsonSchema)]
pub struct Misquote {
    title: String,
    link: String,
    status: CheckStatus,
    excerpt: String,
    detail: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest: Option<String>,
}

pub fn of(step: &Finished, cited: Option<&Cited>) -> Option<View> {
    let task = &*step.task;
    match &step.report.shows {
        Shows::Publication if task.phase.is_final() => publication(step, cited?).map(View::Completion),
        Shows::Publication => publication(step, cited?).map(View::Checkpoint),
        Shows::Misquotes(ids) => {
            Some(View::Refused { misquotes: ids.iter().filter_map(|id| task.source(id)).map(misquote).collect() })
        }
        Shows::Studio => step.report.payload.studio.clone().map(View::Studio),
        Shows::Artifact | Shows::Nothing => None,
    }
}

fn publication(step: &Finished, cited: &Cited) -> Option<Publication> {
    let task = cited.task;
    let latest = task.checkpoints.last()?;
    let before = step.before.as_ref().and_then(|before| before.latest_artifact.as_deref());
    let sources = cited.references.works.iter().flat_map(|work| &work.excerpts).map(|source| SourceView {
        source_id: source.source_id.clone(),
        number: cited.references.number(source),
        title: source.title.to_string(),
        locator: source.place(),
        link: link::to_passage(source),
        status: source.check.status(),
        passage: clip(source.passage(), PASSAGE_CHARS).into(),
    });
    let is_shown = |claim: &&Claim| {
        claim.disposition != Disposition::Rejected
            && (claim.importance == Importance::Material || task.contesting(claim).next().is_some())
    };
    Some(Publication {
        ordinal: latest.ordinal,
        summary: latest.summary.to_string(),
        format: step.settings.prose_format,
        markdown: cited.prose(|source| format!("#source:{}", source.source_id)),
        changes: before.map(|before| line_changes(before, cited.text)),
        sources: sources.collect(),
        claims: task
            .claims
            .iter()
            .filter(is_shown)
            .map(|claim| claim_view(task, &cited.references.kinship, claim))
            .collect(),
        limitations: task.limitations.iter().map(|limitation| limitation.cause.detail.clone()).collect(),
        figures: task.figures.clone(),
    })
}

fn line_changes(before: &str, after: &str) -> Vec<LineChange> {
    let (old, new): (Vec<_>, Vec<_>) = (before.lines().collect(), after.lines().collect());
    let hunks = lines::hunks(&old, &new).into_iter();
    hunks
        .map(|hunk| LineChange {
            line: hunk.after.start,
            added: hunk.after.len(),
            removed: lines::side(&old, &hunk.before).join("\n"),
        })
        .collect()
}

fn claim_view(task: &Task, kinship: &Kinship, claim: &Claim) -> ClaimView {
    ClaimView {
        claim_id: claim.claim_id.clone(),
        text: claim.text.to_string(),
        disposition: Some(claim.disposition).filter(|disposition| *disposition != Disposition::Supported),
        source_ids: claim.source_ids.to_vec(),
        inference: (claim.kind == ClaimKind::Analysis).then(|| Inference {
            premises: claim.derived_from_claim_ids.to_vec(),
            assumptions: claim.assumptions.to_vec(),
        }),
        contested_with: task.contesting(claim).map(|other| other.claim_id.clone()).collect(),
        single_family: match kinship.independence(claim) {
            Independence::OneFamily(Family::Declared(name)) => Some(name.into()),
            Independence::OneFamily(_) => Some(String::new()),
            _ => None,
        },
    }
}

fn misquote(source: &Source) -> Misquote {
    Misquote {
        title: source.title.to_string(),
        link: source.url.to_string(),
        status: source.check.status(),
        excerpt: source.excerpt.to_string(),
        detail: source.check.problem().unwrap_or_default().into(),
        nearest: source.check.nearest().map(str::to_owned),
    }
}
