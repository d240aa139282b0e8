//! `complete`: checks the latest Checkpoint afresh, and ends the Task on exactly its bytes.

use super::citations::{self, Cited};
use super::{artifact, checkpoint, figures};
use crate::task::error::Causes;
use crate::task::input::Complete;
use crate::task::report::{Report, Shows};
use crate::task::settings::ProseLayout;
use crate::task::state::*;
use crate::task::step::{Context, Pending};
use crate::task::value::{Id, fingerprint, trim};
use crate::task::verify::{Freshness, Verifying};
use crate::text::phrase::count;

const REFUSED: &str = "Not completed. The Task stays active.";

pub fn begin(task: Task, input: Complete, context: &Context) -> Box<dyn Pending> {
    let mut problems: Vec<_> = task.selection_gate().into_iter().chain(task.recovery_gate()).collect();
    let (Some(latest), Some(artifact)) = (task.checkpoints.last().cloned(), task.latest_artifact.clone()) else {
        problems.push("No Checkpoint has been published. Publish the Artifact with checkpoint, then complete.".into());
        return Box::new((task, Report::needing_revision(REFUSED, problems)));
    };
    if task.steered_since_checkpoint() {
        problems.push("The user steered after the latest Checkpoint. Publish one that follows the correction.".into());
    }
    if task.selected_at_revision().is_some_and(|selected| latest.selected_structure_revision != Some(selected)) {
        problems.push("A Skeleton was selected after the latest Checkpoint. Publish one that follows it.".into());
    }
    let differs =
        |given: &str| given != trim(&artifact) && artifact::laid_out(given, &task, &context.settings) != *artifact;
    if input.artifact.as_deref().is_some_and(differs) {
        let (then, now) = (latest.prose_layout.unwrap_or(ProseLayout::AsWritten), context.settings.prose_layout);
        let why = if then == now { String::new() } else { format!(" (proseLayout was {then} then, and is {now} now)") };
        problems.push(format!("artifact differs from the latest Checkpoint{why}. Leave it out to complete that Checkpoint, or publish this text first."));
    }
    let mut causes = Causes::default();
    let cited = Cited::read(&task, &artifact, &[], &context.settings, &mut causes);
    problems.extend(causes.into_messages());
    // A Claim deferred by a passing fault counts here, since the re-check below can restore it.
    let may_ground = |claim: &Claim| {
        grounds(claim)
            || (claim.deferred_from.is_some() && claim.importance == Importance::Material && cited.cites(claim))
    };
    problems.extend(floor(&task, may_ground));
    if !problems.is_empty() {
        return Box::new((task, Report::needing_revision(REFUSED, problems)));
    }

    let relevant = cited.relevant(&task);
    Box::new(Verifying::new(task, &relevant.clone(), Freshness::Now, context, move |mut task, context| {
        context.advance(&mut task);
        let mut issues = Vec::from_iter(task.follow_checks(context.now));
        task.verification = Some(receipt(&task, &relevant, &artifact, context));
        let (blocked, mut problems) = citations::blockers(&task, &relevant);
        if problems.is_empty() {
            problems.extend(cited.uncited_claims(&task).chain(floor(&task, grounds)));
        }
        if !problems.is_empty() {
            let report = Report::needing_revision(REFUSED, [problems, issues].concat());
            return Ok((task, Report { shows: Shows::Misquotes(blocked), ..report }));
        }
        if task.held_checkpoint.is_some() {
            issues
                .push("The held, unpublished Checkpoint was left out: the Task ends on the last published one.".into());
        }
        let deferred = task.claims.iter().filter(|claim| claim.disposition == Disposition::Deferred).count();
        let has_limits = deferred > 0 || !task.limitations.is_empty();
        task.phase = if has_limits { Phase::CompletedWithLimits } else { Phase::Completed };
        task.final_artifact_sha256 = Some(fingerprint(&artifact));
        issues.extend(checkpoint::publish(
            &mut task,
            Stage::Verify,
            latest.summary,
            artifact,
            latest.prose_layout,
            context,
        ));
        let verified = format!("{} verified again.{}", count(relevant.len(), "excerpt"), figures::coverage(&task));
        let message = if has_limits {
            let (limitations, deferred) =
                (count(task.limitations.len(), "Limitation"), count(deferred, "deferred Claim"));
            format!(
                "Completed with {limitations} and {deferred}; {verified} Give the user the rendered Artifact and its limits."
            )
        } else {
            format!("Completed, with {verified} Give the user the rendered Artifact.")
        };
        Ok((task, Report { issues, shows: Shows::Publication, ..Report::saying(message) }))
    }))
}

/// An accepted external Claim always has a reachable Source: without one it is deferred.
fn grounds(claim: &Claim) -> bool {
    claim.is_asserted(ClaimKind::External)
}

fn floor(task: &Task, counts: impl Fn(&Claim) -> bool) -> Option<String> {
    (task.grounding == Grounding::Required && !task.claims.iter().any(counts)).then(|| {
        "Grounding is required, and no material external Claim rests on a verified Source. Record one in a Checkpoint, \
         or stop and tell the user what could not be verified."
            .into()
    })
}

fn receipt(task: &Task, checked: &[Id], artifact: &str, context: &Context) -> Verification {
    let sources = || checked.iter().filter_map(|id| task.source(id));
    let with = |status| sources().filter(|source| source.check.status() == status).count();
    let (reachable, failed, unavailable) =
        (with(CheckStatus::Reachable), with(CheckStatus::Failed), with(CheckStatus::Unavailable));
    let mode = if sources().any(|source| source.resource.origin != Origin::Web) {
        VerificationMode::Source
    } else if reachable + failed > 0 {
        VerificationMode::Remote
    } else {
        VerificationMode::StructuralOnly
    };
    Verification {
        verified_at: context.now,
        mode,
        checked: checked.len(),
        reachable,
        failed,
        unavailable,
        artifact_sha256: fingerprint(artifact),
    }
}
