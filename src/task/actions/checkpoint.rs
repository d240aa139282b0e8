//! `checkpoint`: records evidence, checks it, and publishes the Artifact if it all holds.

use super::artifact::{self, Proposal};
use super::citations::{self, Cited};
use super::{claims, figures, revise, sources};
use crate::task::error::{Causes, Code, Refusal};
use crate::task::input::Publish;
use crate::task::limits;
use crate::task::report::{Report, Shows};
use crate::task::settings::ProseLayout;
use crate::task::state::*;
use crate::task::step::{Context, Pending};
use crate::task::value::fingerprint;
use crate::task::verify::{Freshness, Verifying};
use crate::text::phrase::{count, list};
use crate::text::utf16;

pub fn begin(mut task: Task, input: Publish, context: &Context) -> Result<impl Pending + use<>, Refusal> {
    let mut causes = Causes::default();
    let held = task.held_checkpoint.as_ref();
    let stage = input.stage.or(held.map(|held| held.stage));
    let summary = input.summary.clone().or(held.map(|held| held.summary.clone()));
    match stage {
        None => causes
            .add(Code::InvalidValue, "stage is missing. Give one of: discover, read, analyze, draft, verify, refine."),
        Some(stage) if stage.is_prose() => {
            for gate in task.selection_gate().into_iter().chain(task.recovery_gate()) {
                causes.add(Code::TaskPhase, format!("stage {stage} has to wait. {gate}"));
            }
        }
        Some(_) => {}
    }
    if summary.is_none() {
        causes.add(Code::InvalidValue, "summary is missing. Say in a sentence what this Checkpoint adds.");
    }
    let proposal = causes.keep(artifact::propose(&task, &input, &context.settings));
    let refused = sources::upsert(&mut task, &input.sources, context, &mut causes);
    claims::upsert(&mut task, &input.claims, &refused, &mut causes);
    for (index, failure) in input.failures.iter().enumerate() {
        let unknown = failure.source_id.iter().filter(|id| task.source(id).is_none() && !refused.contains(&&***id));
        claims::unknown(&mut causes, &format!("failures[{index}].sourceId"), "Source", unknown);
    }
    let cited = proposal
        .as_ref()
        .map(|proposal| Cited::read(&task, &proposal.artifact, &refused, &context.settings, &mut causes));
    let (((stage, summary), proposal), cited) = causes.finish(stage.zip(summary).zip(proposal).zip(cited))?;

    revise(&mut task, context);
    let failures = input.failures.iter().map(|failure| LimitationCause {
        kind: failure.kind,
        detail: failure.detail.to_string(),
        source_id: failure.source_id.clone(),
        query: None,
    });
    let issues = Vec::from_iter(task.add_limitations(failures, context.now));
    let relevant = cited.relevant(&task);
    let to_check: Vec<_> = relevant.iter().chain(citations::awaiting_restoration(&task)).cloned().collect();
    let adds_evidence = !input.sources.is_empty() || !input.claims.is_empty() || task.held_checkpoint.is_some();

    Ok(Verifying::new(task, &to_check, Freshness::Recent, context, move |mut task, context| {
        let mut issues = [issues, Vec::from_iter(task.follow_checks(context.now))].concat();
        let (blocked, mut problems) = citations::blockers(&task, &relevant);
        // A check can restore a Claim that the text no longer cites.
        problems.extend(cited.uncited_claims(&task));
        let Proposal { artifact, relaid, edits } = proposal;
        if !problems.is_empty() {
            task.held_checkpoint = Some(HeldCheckpoint { stage, summary, artifact, edits });
            let message = "Not published. The evidence and the text are held: call checkpoint with only the repair \
                           (sourceId and the new excerpt, or edits to the held text).";
            let report = Report::needing_revision(message, [problems, issues].concat());
            return Ok((task, Report { shows: Shows::Misquotes(blocked), ..report }));
        }
        if adds_evidence && matches!(stage, Stage::Read | Stage::Analyze) {
            task.recover(Gap::Research);
        }
        issues.extend(publish(&mut task, stage, summary, artifact, Some(context.settings.prose_layout), context));
        issues.extend(deferred_issue(&task));
        issues.extend(task.figures.iter().flat_map(figures::advice));
        let ordinal = task.checkpoints.last().map_or(0, |latest| latest.ordinal);
        let message = format!(
            "Published Checkpoint {ordinal}, with {} verified.{} Show it to the user and keep working.",
            count(relevant.len(), "excerpt"),
            figures::coverage(&task)
        );
        let mut report = Report { issues, shows: Shows::Publication, ..Report::saying(message) };
        report.payload.relaid_artifact = relaid;
        Ok((task, report))
    }))
}

fn deferred_issue(task: &Task) -> Option<String> {
    let deferred = list(task.claims.iter().filter(|claim| claim.deferred_from.is_some()).map(|claim| &claim.claim_id));
    (!deferred.is_empty())
        .then(|| format!("Deferred for lack of verified support: {deferred}. The Artifact must not assert them."))
}

/// Makes `artifact` the latest Checkpoint, and compares its figures. Returns an issue if an old descriptor had to go.
pub fn publish(
    task: &mut Task,
    stage: Stage,
    summary: Summary,
    artifact: Artifact,
    prose_layout: Option<ProseLayout>,
    context: &Context,
) -> Option<String> {
    task.checkpoints.push(Checkpoint {
        checkpoint_id: format!("{}-cp-r{}", task.task_id, task.revision),
        ordinal: task.checkpoints.last().map_or(1, |latest| latest.ordinal.saturating_add(1)),
        stage,
        summary,
        artifact_sha256: fingerprint(&artifact),
        artifact_chars: utf16::len(&artifact),
        steering_revision: task.steering_revision,
        selected_structure_revision: task.selected_at_revision(),
        created_at: context.now,
        prose_layout,
    });
    task.figures = figures::compare(task, &artifact, context);
    task.latest_artifact = Some(artifact);
    task.held_checkpoint = None;
    // The first descriptor stays, as the record of how early the user saw something.
    let room = limits::CHECKPOINTS - usize::from(!task.phase.is_final());
    let surplus = task.checkpoints.len().saturating_sub(room);
    let dropped = list(task.checkpoints.drain(1..=surplus).map(|dropped| dropped.ordinal));
    (surplus > 0)
        .then(|| format!("The Task keeps {room} Checkpoint descriptors, so that of Checkpoint {dropped} was dropped."))
}
