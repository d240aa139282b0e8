//! A finished step in its three forms: the value for a program, the text for a model, and the entry for the log.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;

use super::artifact::Cited;
use super::text;
use super::view::{self, View};
use crate::task::Finished;
use crate::task::journal::{self, Record};
use crate::task::report::{Payload, Shows};
use crate::task::state::*;
use crate::task::value::Id;
use crate::text::json::inert;

/// Further members of a result, made in a room above this one.
pub trait Attachment: Serialize + JsonSchema {
    fn text(&self) -> Option<String>;
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "StepResult")]
pub struct Reply<'a, A> {
    value: TaskResult<'a, A>,
    /// What a model reads when it called the tool itself.
    text: String,
    /// The start of `text`, without the Artifact or other payload.
    heading: String,
    /// To log as the result's metadata.
    meta: Meta<'a>,
    /// `meta` as a text block, for a nested call. Absent when there is nothing to keep.
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "StepMeta")]
struct Meta<'a> {
    kind: &'static str,
    version: u64,
    #[serde(flatten)]
    #[schemars(skip)]
    record: Option<&'a Record>,
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<View>,
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum ResultStatus {
    Active,
    NeedsRevision,
    Stopped,
    Completed,
    CompletedWithLimits,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "TaskResult")]
pub struct TaskResult<'a, A> {
    #[schemars(extend("const" = "raven-task-result"))]
    kind: &'static str,
    current_task_id: &'a str,
    durable_state: bool,
    status: ResultStatus,
    message: &'a str,
    issues: &'a [String],
    state: TaskSummary<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<std::collections::BTreeMap<String, String>>")]
    verification_scope: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rendered_artifact: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-opaque" = true))]
    figures: Option<&'a Figures>,
    #[serde(flatten)]
    payload: &'a Payload,
    #[serde(flatten)]
    attachment: A,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct TaskSummary<'a> {
    task_id: &'a str,
    outcome: Outcome,
    grounding: Grounding,
    structure_mode: StructureMode,
    phase: Phase,
    revision: u32,
    steering_revision: u32,
    final_artifact_sha256: &'a Option<String>,
    verification: &'a Option<Verification>,
    sources: Vec<SourceResult<'a>>,
    claims: Vec<ClaimResult<'a>>,
    limitation_ids: Vec<&'a str>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct SourceResult<'a> {
    source_id: &'a Id,
    status: CheckStatus,
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest: Option<&'a str>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct ClaimResult<'a> {
    claim_id: &'a Id,
    disposition: Disposition,
}

impl<'a, A: Attachment> Reply<'a, A> {
    pub fn of(step: &'a Finished, attachment: A) -> Self {
        let Finished { task, report, .. } = step;
        let shows_artifact = matches!(report.shows, Shows::Artifact | Shows::Publication);
        let cited = shows_artifact.then(|| Cited::latest(task, step.settings.prose_format)).flatten();
        let rendered_artifact = cited.as_ref().map(Cited::rendered);
        let heading = text::heading(task, report);
        let meta = Meta {
            kind: journal::KIND,
            version: journal::VERSION,
            record: step.record.as_ref(),
            view: view::of(step, cited.as_ref()),
        };
        let json = (meta.record.is_some() || meta.view.is_some()).then(|| serde_json::to_string(&meta).ok()).flatten();
        Self {
            text: text::whole(&heading, report, rendered_artifact.as_deref(), attachment.text()),
            heading,
            comment: json.map(|json| format!("<!-- {} {} -->", journal::KIND, inert(&json))),
            meta,
            value: TaskResult {
                kind: "raven-task-result",
                current_task_id: &step.current_task_id,
                durable_state: step.record.is_some(),
                status: status(task.phase, report.needs_revision),
                message: &report.message,
                issues: &report.issues,
                state: summary(task),
                verification_scope: (cited.is_some() || (report.export.is_some() && task.phase.is_final()))
                    .then(verification_scope),
                rendered_artifact,
                figures: task.figures.as_ref().filter(|_| shows_artifact),
                payload: &report.payload,
                attachment,
            },
        }
    }
}

/// What a check does and does not establish.
fn verification_scope() -> serde_json::Value {
    json!({
        "artifactFingerprint": "verified",
        "registeredArtifactReferences": "checked",
        "undeclaredAssertions": "not-assessed",
        "semanticEntailment": "not-assessed",
    })
}

fn status(phase: Phase, needs_revision: bool) -> ResultStatus {
    match phase {
        _ if needs_revision => ResultStatus::NeedsRevision,
        Phase::Active => ResultStatus::Active,
        Phase::Stopped => ResultStatus::Stopped,
        Phase::Completed => ResultStatus::Completed,
        Phase::CompletedWithLimits => ResultStatus::CompletedWithLimits,
    }
}

fn summary(task: &Task) -> TaskSummary<'_> {
    let sources = task.sources.iter().map(|Source { source_id, check, .. }| SourceResult {
        source_id,
        status: check.status(),
        detail: check.problem(),
        nearest: check.nearest(),
    });
    TaskSummary {
        task_id: &task.task_id,
        outcome: task.outcome,
        grounding: task.grounding,
        structure_mode: task.structure_mode,
        phase: task.phase,
        revision: task.revision,
        steering_revision: task.steering_revision,
        final_artifact_sha256: &task.final_artifact_sha256,
        verification: &task.verification,
        sources: sources.collect(),
        claims: task
            .claims
            .iter()
            .map(|claim| ClaimResult { claim_id: &claim.claim_id, disposition: claim.disposition })
            .collect(),
        limitation_ids: task.limitations.iter().map(|limitation| limitation.limitation_id.as_str()).collect(),
    }
}
