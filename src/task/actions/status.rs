//! `status`: what a model needs to pick a Task up again.

use crate::task::input::{Status, StoredPart};
use crate::task::report::{Report, Shows, Stored};
use crate::task::state::Task;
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

fn stored(task: &Task, parts: &[StoredPart]) -> Stored {
    let mut stored = Stored::default();
    for part in parts {
        match part {
            StoredPart::Artifact => {
                stored.artifact = task.latest_artifact.as_ref().map(ToString::to_string);
                stored.held_artifact = task.held_checkpoint.as_ref().map(|held| held.artifact.to_string());
            }
            StoredPart::Sources => stored.sources.clone_from(&task.sources),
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
