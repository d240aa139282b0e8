//! One function for each action. Each takes its own copy of the Task, so a refusal has nothing to undo.

mod artifact;
mod checkpoint;
mod citations;
mod claims;
mod complete;
mod discover;
mod draft;
mod export;
mod figures;
mod lifecycle;
mod likeness;
mod seal;
mod sources;
mod status;
mod structure;
mod synthesize;

pub use lifecycle::start;

use super::error::{Code, Refusal};
use super::input::Action;
use super::state::{Phase, Task};
use super::step::{Context, Pending};

pub fn task_id(action: &Action) -> Option<&str> {
    match action {
        Action::Start(_) => None,
        Action::Status(input) => input.task_id.as_deref(),
        Action::Discover(input) => Some(&input.task_id),
        Action::Synthesize(input) => Some(&input.task_id),
        Action::Inspect(input) => Some(&input.task_id),
        Action::Structure(input) => Some(&input.task_id),
        Action::SelectStructure(input) => Some(&input.task_id),
        Action::Draft(input) => Some(&input.task_id),
        Action::Checkpoint(input) => Some(&input.task_id),
        Action::Steer(input) => Some(&input.task_id),
        Action::Complete(input) => Some(&input.task_id),
        Action::Stop(input) => Some(&input.task_id),
        Action::Resume(input) => Some(&input.task_id),
        Action::Export(input) => Some(&input.task_id),
    }
}

/// Whether the action leaves even the book's current Task as it is.
pub fn only_reads(action: &Action) -> bool {
    matches!(action, Action::Status(_) | Action::Inspect(_))
}

pub fn begin(action: Action, task: Task, context: &Context) -> Result<Box<dyn Pending>, Refusal> {
    Ok(match action {
        Action::Start(_) => unreachable!("start has no Task to act on"),
        Action::Discover(input) => discover::begin(active(task)?, input, context)?,
        Action::Synthesize(input) => Box::new(synthesize::synthesize(active(task)?, input, context)?),
        Action::Inspect(input) => Box::new(synthesize::inspect(task, &input)?),
        Action::Structure(input) => Box::new(structure::structure(active(task)?, input, context)?),
        Action::SelectStructure(input) => Box::new(structure::select(active(task)?, input, context)?),
        Action::Draft(input) => draft::begin(active(task)?, input, context)?,
        Action::Checkpoint(input) => Box::new(checkpoint::begin(active(task)?, input, context)?),
        Action::Steer(input) => Box::new(lifecycle::steer(active(task)?, input, context)?),
        Action::Complete(input) => complete::begin(active(task)?, input, context),
        Action::Status(input) => Box::new(status::status(task, &input)),
        Action::Export(input) if input.seal => seal::begin(task, input, context),
        Action::Export(input) => Box::new(export::export(task, input)),
        Action::Stop(_) => Box::new(lifecycle::stop(unfinished(task)?, context)),
        Action::Resume(_) => Box::new(lifecycle::resume(unfinished(task)?, context)),
    })
}

fn unfinished(task: Task) -> Result<Task, Refusal> {
    if task.phase.is_final() {
        let Task { task_id, phase, .. } = task;
        return Err(
            Code::TaskPhase.because(format!("Task {task_id} is {phase}, which is final. Call start for further work."))
        );
    }
    Ok(task)
}

fn active(task: Task) -> Result<Task, Refusal> {
    if task.phase == Phase::Stopped {
        return Err(Code::TaskPhase.because(format!("Task {} is stopped. Call resume first.", task.task_id)));
    }
    unfinished(task)
}

/// Advances a Task whose content changes, which outdates the receipt of an earlier Completion attempt.
fn revise(task: &mut Task, context: &Context) {
    context.advance(task);
    task.verification = None;
}
