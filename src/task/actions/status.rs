//! `status`: what a model needs to pick a Task up again.

use super::synthesize::debt_issues;
use crate::task::input::{Status, StoredPart};
use crate::task::limits;
use crate::task::report::{Recall, Report, Shows, Stored, Studio};
use crate::task::state::{Source, Task};
use crate::text::phrase::count;

pub fn status(task: Task, input: &Status) -> (Task, Report) {
    let mut report = Report::saying(format!(
        "The Task is {}, with {}, {} and {}.",
        task.phase,
        count(task.checkpoints.last().map_or(0, |latest| latest.ordinal as usize), "Checkpoint"),
        count(task.sources.len(), "Source"),
        count(task.claims.len(), "Claim"),
    ));
    if !task.phase.is_final() {
        report.issues.extend(task.selection_gate().into_iter().chain(task.recovery_gate()));
    }
    report.recalls = true;
    report.issues.extend(debt_issues(&task));
    report.payload.recall = recall(&task, input.insight_offset);
    report.payload.selection.clone_from(&task.selected_skeleton);
    report.payload.studio = task.current_round().filter(|_| task.awaits_selection()).map(Studio::of);
    if task.held_checkpoint.is_some() {
        report.issues.push(
            "An unpublished Checkpoint is held for repair; the next checkpoint call starts from its text.".into(),
        );
    }
    if input.include.is_empty() {
        report.shows = Shows::Artifact;
    } else {
        report.payload.stored = Some(stored(&task, &input.include));
    }
    (task, report)
}

fn recall(task: &Task, insight_offset: usize) -> Option<Recall> {
    let unpromoted: Vec<_> =
        task.insights().map(|insight| &insight.insight_id).filter(|id| !task.is_promoted(id)).collect();
    let next = insight_offset.saturating_add(limits::RECALL);
    (!task.insight_candidates.is_empty()).then(|| Recall {
        unpromoted_insight_ids: unpromoted
            .iter()
            .skip(insight_offset)
            .take(limits::RECALL)
            .map(|&id| id.clone())
            .collect(),
        total_unpromoted: unpromoted.len(),
        insight_offset,
        next_insight_offset: (next < unpromoted.len()).then_some(next),
    })
}

fn stored(task: &Task, parts: &[StoredPart]) -> Stored {
    let mut stored = Stored::default();
    for part in parts {
        match part {
            StoredPart::Artifact => {
                stored.artifact = task.latest_artifact.as_ref().map(ToString::to_string);
                stored.held_artifact = task.held_checkpoint.as_ref().map(|held| held.artifact.to_string());
            }
            StoredPart::Sources => {
                stored.sources = task.sources.iter().map(|source| Source { gist: None, ..source.clone() }).collect()
            }
            StoredPart::Claims => stored.claims.clone_from(&task.claims),
            StoredPart::Steering => {
                stored.request = Some(task.request.to_string());
                stored.steering.clone_from(&task.steering);
            }
            StoredPart::Checkpoints => stored.checkpoints.clone_from(&task.checkpoints),
        }
    }
    stored
}
